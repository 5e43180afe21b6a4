#include "support.h"

#include <sys/mman.h>
#include <unistd.h>

#include "analysis/findings/growth.h"
#include "analysis/owners/name.h"
#include "analysis/trees/call-graph.h"
#include "model/symbol.h"
#include "model/text.h"
#include "reader/open/reader.h"
#include "writer/massif.h"
#include "writer/ms-print.h"

void
test_add_snapshot (GString *text, guint number, guint64 time, guint64 heap, const char *tree)
{
  g_string_append_printf (
      text,
      "#-----------\nsnapshot=%u\n#-----------\ntime=%" G_GUINT64_FORMAT
      "\nmem_heap_B=%" G_GUINT64_FORMAT "\nmem_heap_extra_B=0\nmem_stacks_B=0\nheap_tree=%s\n%s",
      number, time, heap, tree != NULL ? "detailed" : "empty", tree != NULL ? tree : "");
}

static void
add_node (GString *tree, GRand *random, int depth, guint64 bytes)
{
  static const char *const functions[] = {
    "malloc",          "load(int)",          "a::{lambda()#1}::operator()() const",
    "operator|(A, B)", "x<y>::operator->()", "größe",
    "snapshot=7",      "cmd::desc::time(n1)"
  };
  int n_children = depth > 4 ? 0 : g_rand_int_range (random, depth == 0, depth < 2 ? 4 : 3);

  g_string_append_printf (tree, "%*sn%d: %" G_GUINT64_FORMAT " ", depth, "", n_children, bytes);
  if (depth == 0)
    g_string_append (tree, "(heap allocation functions) malloc/new/new[], --alloc-fns, etc.\n");
  else
    g_string_append_printf (tree, "0x%X: %s (f.cpp:%d)\n", g_rand_int (random),
                            functions[g_rand_int_range (random, 0, G_N_ELEMENTS (functions))],
                            depth);

  for (; n_children > 0; n_children--)
    {
      guint64 part = n_children == 1 ? bytes : (guint64) (g_rand_double (random) * (double) bytes);

      add_node (tree, random, depth + 1, part);
      bytes -= part;
    }
}

char *
test_make_profile (guint32 seed, guint n_snapshots)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  GString *text = g_string_new (TEST_HEADER);
  guint64 time = 0;

  for (guint i = 0; i < n_snapshots; i++)
    {
      guint64 heap = (guint64) g_rand_int (random) << g_rand_int_range (random, 0, 8);
      g_autoptr (GString) tree = g_string_new (NULL);

      add_node (tree, random, 0, heap);
      time += (guint64) g_rand_int_range (random, 0, 3) * g_rand_int (random);
      test_add_snapshot (text, i, time, heap, g_rand_boolean (random) ? tree->str : NULL);
    }
  return g_string_free (text, FALSE);
}

MoraineProfile *
test_open (const char *text, gsize length, const MoraineReadOptions *options, GError **error)
{
  int fd = memfd_create ("profile", 0);
  g_autofree char *path = g_strdup_printf ("/proc/self/fd/%d", fd);
  MoraineProfile *profile;

  g_assert_cmpint (write (fd, text, length), ==, length);
  profile = moraine_reader_open (path, NULL, options != NULL ? options : &(MoraineReadOptions){ 0 },
                                 error);
  close (fd);
  return profile;
}

/* Compiling the rules takes longer than all else that a fuzzer does with an input. */
static MoraineRules *
get_rules (MoraineCharging charging)
{
  static MoraineRules *rules[2];

  if (rules[charging] == NULL)
    rules[charging] = moraine_rules_new (&(MoraineRulesOptions){ charging });
  return rules[charging];
}

MoraineAnalysis *
test_analyse_profile (MoraineProfile *profile, guint n_bands)
{
  g_autoptr (GError) error = NULL;
  MoraineAnalysis *analysis =
      moraine_analysis_new (profile, get_rules (MORAINE_CHARGE_ANY_CODE), n_bands, NULL,
                            &(MoraineReadOptions){ 0 }, &error);

  g_assert_no_error (error);
  return analysis;
}

MoraineAnalysis *
test_analyse (const char *text, guint n_bands)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MoraineProfile) profile = test_open (text, strlen (text), NULL, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (profile->warnings->len, ==, 0);
  return test_analyse_profile (profile, n_bands);
}

MoraineAnalysis *
test_analyse_sample (void)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "..", "data", "sample", "service.massif", NULL), &text,
      NULL, NULL));
  return test_analyse (text, MORAINE_DEFAULT_BANDS);
}

char *
test_dump (const MoraineProfile *profile)
{
  g_auto (MoraineOutput) output = { 0 };

  moraine_output_init (&output, NULL);
  g_assert_true (moraine_massif_write (&output, profile, MORAINE_NONE, NULL));
  return g_strdup (output.text->str);
}

void
test_assert_reads_as (const char *input, const MoraineReadOptions *options, const char *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MoraineProfile) profile = test_open (input, strlen (input), options, &error);
  g_autofree char *dump = NULL;

  g_assert_no_error (error);
  if (profile->warnings->len > 0)
    g_assert_cmpstr (g_array_index (profile->warnings, MoraineWarning, 0).text, ==, NULL);
  dump = test_dump (profile);
  g_assert_cmpstr (dump, ==, expected);
}

char *
test_report (const MoraineProfile *profile)
{
  g_auto (MoraineOutput) output = { 0 };

  moraine_output_init (&output, NULL);
  g_assert_true (moraine_ms_print_write (&output, profile,
                                         &(MoraineMsPrintOptions){ "massif.out", 0, 20, 4 }, NULL));
  return g_strdup (output.text->str);
}

void
test_check_bands (const MoraineBands *bands)
{
  g_autofree guint64 *row = g_new (guint64, bands->n_bands + 1);

  for (guint index = 0; index < bands->timeline->n_snapshots; index++)
    {
      guint64 left = bands->timeline->totals[index];

      moraine_bands_get_row (bands, index, row);
      for (guint band = 0; band < bands->n_bands; band++)
        {
          g_assert_cmpuint (row[band], <=, left);
          left -= row[band];
        }
      g_assert_cmpuint (left, ==, 0);
    }
}

static void
check_views (const MoraineAnalysis *analysis)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  MoraineMoment largest = { analysis->profile, timeline->largest_tree };
  MoraineMoment first = { analysis->profile, timeline->trees[0] };
  MoraineTreeSpec spec = { .rules = analysis->rules };
  g_autoptr (MoraineCallGraph) graph = moraine_call_graph_new (&spec, &largest, &first, NULL, NULL);

  g_assert_nonnull (graph);
  for (spec.kind = MORAINE_TREE_OWNERS; spec.kind <= MORAINE_TREE_TOP_DOWN; spec.kind++)
    {
      g_autoptr (MoraineTree) alone = moraine_derived_tree_new (&spec, &largest, NULL, NULL, NULL);
      g_autoptr (MoraineTree) compared =
          moraine_derived_tree_new (&spec, &largest, &first, NULL, NULL);

      g_assert_cmpuint (alone->nodes[0].bytes, <=, timeline->snapshots[largest.index].heap);
      g_assert_cmpuint (compared->nodes[0].bytes, ==, alone->nodes[0].bytes);
      if (spec.kind == MORAINE_TREE_RECORDED)
        g_assert_true (largest.profile->run.has_every_stack
                           ? alone->n_nodes <= timeline->snapshots[largest.index].n_nodes
                           : alone->n_nodes == timeline->snapshots[largest.index].n_nodes);
    }
}

/* Under My Code too, and a split has just its band's bytes in every tree. */
static void
check_splits (const MoraineAnalysis *any_code)
{
  const MoraineTimeline *timeline = any_code->profile->timeline;
  MoraineRules *rules = get_rules (MORAINE_CHARGE_MY_CODE);
  g_autoptr (MoraineAnalysis) whole =
      moraine_analysis_new (any_code->profile, rules, 3, NULL, &(MoraineReadOptions){ 0 }, NULL);
  guint64 row[3 + MORAINE_N_BAND_KINDS];

  test_check_bands (whole->bands);
  for (MoraineSplitKind kind = 0; kind < MORAINE_SPLIT_OTHER && whole->ranking->len > 0; kind++)
    {
      char *owners[] = { (char *) whole->bands->bands[0].name, NULL };
      g_autoptr (MoraineAnalysis) part = moraine_analysis_split (
          whole, whole->profile, (MoraineSplit){ kind, NULL, g_strdupv (owners) }, NULL,
          &(MoraineReadOptions){ 0 }, NULL);

      for (guint tree = 0; tree < timeline->n_trees; tree++)
        {
          moraine_bands_get_row (whole->bands, timeline->trees[tree], row);
          g_assert_cmpuint (part->bands->outline.totals[timeline->trees[tree]], ==, row[0]);
        }
    }
}

void
test_exercise (const char *bytes, gsize length, gboolean with_views)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (MoraineProfile) profile = test_open (bytes, length, NULL, &error);
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autofree char *dump = NULL;

  if (profile == NULL)
    {
      g_assert_nonnull (error);
      /* That is what the importer's own output gives if it is not sound. */
      g_assert_null (strstr (error->message, "a tree in the file is damaged"));
      return;
    }
  dump = test_dump (profile);
  g_assert_true (g_utf8_validate (dump, -1, NULL));
  analysis = test_analyse_profile (profile, 3);
  test_check_bands (analysis->bands);
  if (!with_views)
    return;
  g_array_unref (moraine_growth_find (analysis));
  if (profile->timeline->n_trees > 0)
    check_views (analysis);
  check_splits (analysis);
}

void
test_exercise_label (const char *bytes, gsize length)
{
  g_autofree char *label = moraine_text_clean (bytes, length);
  g_autofree char *name = moraine_name_display (label, 20);
  g_auto (MoraineFrame) frame = { 0 };
  g_autofree char *identity = NULL;

  moraine_frame_parse (&frame, label);
  identity = moraine_symbol_identity (frame.function);
  g_assert_true (moraine_text_is_clean (name, strlen (name)));
  g_assert_true (moraine_text_is_clean (identity, strlen (identity)));
  g_assert_nonnull (strstr (label, frame.location));
  g_assert_true (g_str_has_prefix (frame.location, frame.file));
  for (MoraineSymbolForm form = 0; form <= MORAINE_SYMBOL_SHORTEST; form++)
    {
      g_autofree char *symbol = moraine_symbol_format (frame.function, form);

      g_assert_cmpstr (symbol, !=, "");
      g_assert_true (g_utf8_validate (symbol, -1, NULL));
    }
}
