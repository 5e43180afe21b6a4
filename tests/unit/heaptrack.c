/* The reader of heaptrack's files, against a plain count of random runs. */
#include "support.h"

#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <unistd.h>

#include "analysis/bands/series.h"
#include "analysis/loading.h"
#include "reader/open/reader.h"

#define N_FUNCTIONS 6
#define N_NODES 40
#define N_SORTS 60

/* Under each measure: in all, and by the function that allocates. */
typedef struct
{
  guint64 totals[MORAINE_N_MEASURES];
  guint64 own[MORAINE_N_MEASURES][N_FUNCTIONS];
} Counts;

typedef struct
{
  GString *text;
  Counts at_peak;
  Counts at_end;
} Run;

static void
count (Counts *counts, MoraineMeasure measure, guint function, gint64 change)
{
  counts->totals[measure] += change;
  counts->own[measure][function] += change;
}

/* Sets the function of each node. Every other address has a function inlined into it. */
static void
define_stacks (GString *text, GRand *dice, guint *functions)
{
  g_string_append (text, "v 10400 3\nX ./demo\nI 1000 100\ns 5 /demo\ns 3 a.c\n");
  for (guint i = 0; i < N_FUNCTIONS; i++)
    g_string_append_printf (text, "s 2 f%u\n", i);
  for (guint i = 0; i < N_FUNCTIONS; i++)
    g_string_append_printf (text, "i %x 1 %x 2 %x%s\n", 0x401000 + i, 3 + i, 1 + i,
                            i % 2 == 1 ? " 3 2 63" : "");
  for (guint node = 1; node <= N_NODES; node++)
    {
      functions[node] = g_rand_int_range (dice, 0, N_FUNCTIONS);
      g_string_append_printf (text, "t %x %x\n", functions[node] + 1,
                              g_rand_int_range (dice, 0, (int) node));
    }
}

static Run
make_run (guint32 seed, guint n_events)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  Run run = { g_string_new (NULL) };
  guint functions[N_NODES + 1];
  guint function_of[N_SORTS];
  gint64 sizes[N_SORTS];
  guint n_live[N_SORTS] = { 0 };
  guint newest = N_SORTS;
  guint time = 0;

  define_stacks (run.text, dice, functions);
  for (guint sort = 0; sort < N_SORTS; sort++)
    {
      guint node = g_rand_int_range (dice, 1, N_NODES + 1);

      function_of[sort] = functions[node];
      sizes[sort] = (gint64) g_rand_int_range (dice, 0, 16) << g_rand_int_range (dice, 0, 36);
      g_string_append_printf (run.text, "a %" G_GINT64_MODIFIER "x %x\n", sizes[sort], node);
    }
  for (guint i = 0; i < n_events; i++)
    {
      guint sort = newest < N_SORTS && g_rand_int_range (dice, 0, 4) == 0
                       ? newest
                       : (guint) g_rand_int_range (dice, 0, N_SORTS);
      gboolean frees = n_live[sort] > 0 && g_rand_int_range (dice, 0, 5) < 3;
      guint function = function_of[sort];

      n_live[sort] += frees ? -1 : 1;
      count (&run.at_end, MORAINE_MEASURE_BYTES, function, frees ? -sizes[sort] : sizes[sort]);
      count (&run.at_end, MORAINE_MEASURE_BLOCKS, function, frees ? -1 : 1);
      count (&run.at_end, MORAINE_MEASURE_ALLOCATIONS, function, !frees);
      count (&run.at_end, MORAINE_MEASURE_TEMPORARY, function, frees && sort == newest);
      count (&run.at_end, MORAINE_MEASURE_ALLOCATED, function, frees ? 0 : sizes[sort]);
      if (run.at_end.totals[MORAINE_MEASURE_BYTES] > run.at_peak.totals[MORAINE_MEASURE_BYTES])
        run.at_peak = run.at_end;
      newest = frees ? N_SORTS : sort;
      g_string_append_printf (run.text, "%c %x\n", frees ? '-' : '+', sort);
      if (g_rand_int_range (dice, 0, 3) == 0)
        g_string_append_printf (run.text, "c %x\n", time += g_rand_int_range (dice, 0, 20));
    }
  g_string_append_printf (run.text, "c %x\nR 10\n\n# strings: 8\n# ips: 6\n", time + 1);
  return run;
}

/* The band comes from the survey, and the row from a walk. */
static void
assert_owners (const MoraineAnalysis *analysis, guint index, const Counts *counts)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  guint64 row[N_FUNCTIONS + MORAINE_N_BAND_KINDS];
  g_autoptr (MoraineTree) tree =
      moraine_derived_tree_new (&(MoraineTreeSpec){ .rules = analysis->rules },
                                &(MoraineMoment){ analysis->profile, index }, NULL, NULL, NULL);

  g_assert_cmpuint (timeline->totals[index], ==, counts->totals[timeline->measure]);
  moraine_bands_get_row (analysis->bands, index, row);
  for (guint function = 0; function < N_FUNCTIONS; function++)
    {
      g_autofree char *name = g_strdup_printf ("f%u", function);
      guint band = moraine_bands_find_name (analysis->bands, name);
      guint node = moraine_tree_find_path (tree, (const char *[]){ name, NULL });
      guint64 expected = counts->own[timeline->measure][function];

      g_assert_cmpuint (band != MORAINE_NONE ? row[band] : 0, ==, expected);
      g_assert_cmpuint (node != MORAINE_NONE ? tree->nodes[node].bytes : 0, ==, expected);
    }
}

static void
test_every_measure_is_right_at_the_peak_and_the_end (void)
{
  g_autoptr (MoraineRules) any_code = moraine_rules_new (&(MoraineRulesOptions){ 0 });

  for (guint32 seed = 1; seed <= 12; seed++)
    {
      Run run = make_run (seed, seed <= 10 ? seed * seed * 5 : 25000);
      g_autoptr (MoraineProfile) profile = test_open (run.text->str, run.text->len, NULL, NULL);
      guint n = profile->timeline->n_snapshots;

      g_assert_cmpuint (profile->warnings->len, ==, 0);
      g_assert_true (seed <= 10 || (n > 650 && n < 1410));
      for (MoraineMeasure measure = 0; measure < MORAINE_N_MEASURES; measure++)
        {
          g_autoptr (MoraineRules) rules = moraine_rules_new_measuring (any_code, measure);
          g_autoptr (MoraineAnalysis) analysis = moraine_analysis_new (
              profile, rules, N_FUNCTIONS, NULL, &(MoraineReadOptions){ 0 }, NULL);

          test_check_bands (analysis->bands);
          assert_owners (analysis, 0, &(Counts){ 0 });
          assert_owners (analysis, profile->timeline->peak, &run.at_peak);
          assert_owners (analysis, n - 1, &run.at_end);
        }
      g_string_free (run.text, TRUE);
    }
}

static void
test_a_search_agrees_with_each_tree (void)
{
  Run run = make_run (1, 300);
  g_autoptr (GString) text = run.text;
  g_autoptr (MoraineAnalysis) analysis = test_analyse (text->str, 3);
  g_autoptr (MoraineSeries) series = moraine_series_search (analysis->profile, analysis->rules,
                                                            "f3", &(MoraineReadOptions){ 0 }, NULL);
  guint64 sum = 0;

  for (guint i = 0; i < analysis->profile->timeline->n_snapshots; i++)
    {
      g_autoptr (MoraineTree) tree =
          moraine_derived_tree_new (&(MoraineTreeSpec){ .rules = analysis->rules, .search = "f3" },
                                    &(MoraineMoment){ analysis->profile, i }, NULL, NULL, NULL);

      g_assert_cmpuint (moraine_series_get (series, i), ==, tree->nodes[0].bytes);
      sum += tree->nodes[0].bytes;
    }
  g_assert_cmpuint (sum, >, 0);
}

static void
test_a_file_cut_anywhere_keeps_its_whole_lines_and_warns (void)
{
  Run run = make_run (2, 30);
  g_autoptr (GString) text = run.text;
  gsize end = strstr (text->str, "# ips") + strlen ("# ips") - text->str;
  guint64 n_allocations = 0;

  for (gsize size = strchr (text->str, '+') - text->str; size <= end; size++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (MoraineProfile) profile = test_open (text->str, size, NULL, &error);

      if (text->str[size - 1] == '\n')
        n_allocations += ((char *) memrchr (text->str, '\n', size - 1))[1] == '+';
      g_assert_cmpuint (
          profile != NULL ? moraine_profile_get_total (profile, MORAINE_MEASURE_ALLOCATIONS) : 0,
          ==, n_allocations);
      g_assert_true (profile == NULL ||
                     g_array_index (profile->warnings, MoraineWarning, 0).data_lost);
    }
  g_assert_cmpuint (n_allocations, ==, run.at_end.totals[MORAINE_MEASURE_ALLOCATIONS]);
}

static void
test_garbled_files_are_sound_or_refused (void)
{
  static const char bytes[] = "0123456789abcdef+-stiacRXI# \n\r\xFF";
  g_autoptr (GRand) dice = g_rand_new_with_seed (3);

  for (guint32 seed = 0; seed < 150; seed++)
    {
      g_autoptr (GString) text = make_run (seed, 40).text;

      for (guint i = 0; i <= seed % 4; i++)
        text->str[g_rand_int_range (dice, 0, (int) text->len)] =
            bytes[g_rand_int_range (dice, 0, sizeof bytes)];
      test_exercise (text->str, text->len, seed % 25 == 0);
    }
}

static void
on_update (gpointer seen, MoraineAnalysis *analysis)
{
  g_assert_cmpint (analysis->profile->timeline->coverage, ==, MORAINE_TIMELINE_PARTIAL);
  test_check_bands (analysis->bands);
  g_async_queue_push (seen, seen);
}

typedef struct
{
  GString *text;
  int fd;
  GAsyncQueue *seen;
} Writer;

/* The second half waits until the first has been shown. */
static gpointer
write_in_halves (gpointer data)
{
  const Writer *self = data;
  g_autoptr (GOutputStream) pipe = g_unix_output_stream_new (self->fd, TRUE);
  gsize half = self->text->len / 2;

  g_output_stream_write_all (pipe, self->text->str, half, NULL, NULL, NULL);
  g_async_queue_pop (self->seen);
  g_output_stream_write_all (pipe, self->text->str + half, self->text->len - half, NULL, NULL,
                             NULL);
  return NULL;
}

static void
test_a_pipe_is_shown_while_it_is_read (void)
{
  Run run = make_run (4, 5000);
  g_autoptr (GString) text = run.text;
  g_autoptr (GAsyncQueue) seen = g_async_queue_new ();
  g_autoptr (MoraineRules) rules =
      moraine_rules_new (&(MoraineRulesOptions){ .measure = MORAINE_MEASURE_TEMPORARY });
  g_autoptr (GInputStream) stream = NULL;
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (MoraineReader) reader = NULL;
  Writer writer = { text, .seen = seen };
  GThread *thread;
  int ends[2];

  g_assert_no_errno (pipe (ends));
  writer.fd = ends[1];
  thread = g_thread_new ("writer", write_in_halves, &writer);
  stream = g_unix_input_stream_new (ends[0], TRUE);
  reader = moraine_reader_new ("pipe", stream, TRUE);
  analysis = moraine_loading_run (
      &(MoraineLoading){ rules, N_FUNCTIONS, .update = on_update, seen }, reader, NULL, NULL);
  g_thread_join (thread);
  g_assert_cmpint (analysis->profile->timeline->measure, ==, MORAINE_MEASURE_TEMPORARY);
  assert_owners (analysis, analysis->profile->timeline->n_snapshots - 1, &run.at_end);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/heaptrack/measures", test_every_measure_is_right_at_the_peak_and_the_end);
  g_test_add_func ("/heaptrack/search", test_a_search_agrees_with_each_tree);
  g_test_add_func ("/heaptrack/cut", test_a_file_cut_anywhere_keeps_its_whole_lines_and_warns);
  g_test_add_func ("/heaptrack/garbled", test_garbled_files_are_sound_or_refused);
  g_test_add_func ("/heaptrack/pipe", test_a_pipe_is_shown_while_it_is_read);
  return g_test_run ();
}
