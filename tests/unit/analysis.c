#include "analysis/bands/band-choice.h"
#include "analysis/bands/series.h"
#include "analysis/trees/call-graph.h"
#include "analysis/trees/line-table.h"
#include "model/fold.h"
#include "support.h"

/* parse() is recursive, and on the path of 70 of the 100 bytes. */
static const char recursive[] = "n3: 100 root\n"
                                " n2: 70 0x1: xmalloc (a.c:1)\n"
                                "  n1: 40 0x2: parse (a.c:2)\n"
                                "   n1: 40 0x3: parse (a.c:3)\n"
                                "    n0: 40 0x4: main (a.c:4)\n"
                                "  n1: 30 0x5: lex (a.c:5)\n"
                                "   n1: 30 0x3: parse (a.c:3)\n"
                                "    n0: 30 in 2 places, all below massif's threshold (1.00%)\n"
                                " n0: 20 0x6: xmalloc (a.c:1)\n"
                                " n0: 6 in 1 place, below massif's threshold (1.00%)\n";

static MoraineAnalysis *
analyse_recursive (void)
{
  g_autoptr (GString) text = g_string_new (TEST_HEADER);

  test_add_snapshot (text, 0, 0, 100, recursive);
  return test_analyse (text->str, 10);
}

static guint64
get_band (const MoraineAnalysis *analysis, guint index, const char *name)
{
  guint64 row[16];
  guint band = moraine_bands_find (analysis->bands, name);

  g_assert_cmpstr (analysis->bands->bands[band].name, ==, name);
  moraine_bands_get_row (analysis->bands, index, row);
  return row[band];
}

static const MoraineNode *
find_row (const MoraineTree *tree, const char *const *path)
{
  guint node = moraine_tree_find_path (tree, path);

  g_assert_cmpuint (node, !=, MORAINE_NONE);
  return &tree->nodes[node];
}

static void
test_each_byte_is_charged_once (void)
{
  g_autoptr (MoraineAnalysis) analysis = analyse_recursive ();

  g_assert_cmpuint (get_band (analysis, 0, "parse"), ==, 40);
  g_assert_cmpuint (get_band (analysis, 0, "lex"), ==, 30);
  g_assert_cmpuint (get_band (analysis, 0, "xmalloc"), ==, 20);
  g_assert_cmpuint (get_band (analysis, 0, "Below threshold"), ==, 6);
  g_assert_cmpuint (get_band (analysis, 0, "Unknown"), ==, 4);
}

static void
test_estimates_stay_between_the_trees (void)
{
  static const guint64 expected[][4] = {
    /* heap, level, rising, not sampled */
    { 300, 100, 200, 0 },
    { 450, 100, 350, 0 },
    { 900, 100, 500, 300 },
    { 100, 100, 0, 0 },
  };
  g_autoptr (GString) text = g_string_new (TEST_HEADER);
  g_autoptr (MoraineAnalysis) analysis = NULL;

  test_add_snapshot (text, 0, 0, 200,
                     "n2: 200 root\n n0: 100 0x1: level (a.c:1)\n n0: 100 0x2: rising (a.c:2)\n");
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    test_add_snapshot (text, i + 1, 10 + i, expected[i][0], NULL);
  test_add_snapshot (text, 5, 40, 600,
                     "n2: 600 root\n n0: 100 0x1: level (a.c:1)\n n0: 500 0x2: rising (a.c:2)\n");
  analysis = test_analyse (text->str, 10);

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_assert_cmpuint (get_band (analysis, i + 1, "level"), ==, expected[i][1]);
      g_assert_cmpuint (get_band (analysis, i + 1, "rising"), ==, expected[i][2]);
      g_assert_cmpuint (get_band (analysis, i + 1, "Not sampled"), ==, expected[i][3]);
    }
}

static void
test_a_band_is_exact_among_thousands_of_larger_owners (void)
{
  const guint n_others = 3000;
  g_autoptr (GString) text = g_string_new (TEST_HEADER);
  g_autoptr (GString) crowd = g_string_new (NULL);
  g_autoptr (MoraineAnalysis) analysis = NULL;

  g_string_printf (crowd, "n%u: %u root\n n0: 1 0x1: late (a.c:1)\n", n_others + 1,
                   2 * n_others + 1);
  for (guint i = 0; i < n_others; i++)
    g_string_append_printf (crowd, " n0: 2 0x2: f%u (a.c:2)\n", i);
  test_add_snapshot (text, 0, 0, 2 * n_others + 1, crowd->str);
  test_add_snapshot (text, 1, 1, 99999, "n1: 99999 root\n n0: 99999 0x1: late (a.c:1)\n");
  analysis = test_analyse (text->str, 1);

  g_assert_cmpuint (get_band (analysis, 0, "late"), ==, 1);
  g_assert_cmpuint (get_band (analysis, 0, "Other"), ==, 2ULL * n_others);
}

static void
test_recursion_counts_once (void)
{
  g_autoptr (MoraineAnalysis) analysis = analyse_recursive ();
  g_autoptr (MoraineSeries) matches = moraine_series_search (
      analysis->profile, analysis->rules, "PARSE", &(MoraineReadOptions){ 0 }, NULL);
  MoraineMoment moment = { analysis->profile, 0 };
  g_autoptr (MoraineCallGraph) graph = moraine_call_graph_new (
      &(MoraineTreeSpec){ .rules = analysis->rules }, &moment, NULL, NULL, NULL);
  const MoraineFunction *parse = moraine_call_graph_get (graph, 1);

  g_assert_cmpuint (moraine_series_get (matches, 0), ==, 70);
  g_assert_cmpstr (moraine_strings_get (graph->strings, parse->name), ==, "parse");
  g_assert_cmpuint (parse->inclusive[MORAINE_NOW], ==, 70);
  g_assert_cmpuint (parse->own[MORAINE_NOW], ==, 40);

  for (MoraineTreeKind kind = MORAINE_TREE_OWNERS; kind <= MORAINE_TREE_TOP_DOWN; kind++)
    {
      g_autoptr (MoraineTree) tree = moraine_derived_tree_new (
          &(MoraineTreeSpec){ kind, analysis->rules, "parse" }, &moment, NULL, NULL, NULL);

      g_assert_cmpuint (tree->nodes[0].bytes, ==, 70);
    }
}

static void
test_top_down_gathers_cut_paths (void)
{
  g_autoptr (GString) text = g_string_new ("desc: --depth=2\ncmd: x\ntime_unit: i\n");
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (MoraineTree) tree = NULL;

  test_add_snapshot (text, 0, 0, 60,
                     "n1: 60 root\n n3: 60 0x1: f (a.c:1)\n  n0: 30 0x2: main (a.c:2)\n  n0: 20 "
                     "0x3: g (a.c:3)\n  n0: 10 in 1 place, below massif's threshold (1.00%)\n");
  analysis = test_analyse (text->str, 10);
  tree = moraine_derived_tree_new (&(MoraineTreeSpec){ MORAINE_TREE_TOP_DOWN, analysis->rules },
                                   &(MoraineMoment){ analysis->profile, 0 }, NULL, NULL, NULL);

  g_assert_cmpuint (
      tree->nodes[moraine_tree_find_path (tree, (const char *[]){ "main", "f", NULL })].bytes, ==,
      30);
  g_assert_cmpuint (tree->nodes[moraine_tree_find_path (
                                    tree, (const char *[]){ "Cut off by --depth", "g", "f", NULL })]
                        .bytes,
                    ==, 20);
  g_assert_cmpuint (
      tree->nodes[moraine_tree_find_path (tree, (const char *[]){ "Below threshold", "f", NULL })]
          .bytes,
      ==, 10);
}

static void
test_a_history_is_its_row_in_every_tree (void)
{
  g_autoptr (MoraineAnalysis) analysis = test_analyse_sample ();
  const MoraineTimeline *timeline = analysis->profile->timeline;

  for (MoraineTreeKind kind = MORAINE_TREE_OWNERS; kind <= MORAINE_TREE_TOP_DOWN; kind++)
    {
      MoraineTreeSpec spec = { kind, analysis->rules };
      g_autoptr (MoraineTree) peak = moraine_derived_tree_new (
          &spec, &(MoraineMoment){ analysis->profile, timeline->peak }, NULL, NULL, NULL);

      for (guint node = 1; node < peak->n_nodes; node++)
        {
          g_auto (GStrv) path = moraine_tree_get_path (peak, node);
          g_autoptr (MoraineSeries) history =
              moraine_series_history (analysis->profile, &spec, (const char *const *) path,
                                      &(MoraineReadOptions){ 0 }, NULL);

          for (guint i = 0; i < timeline->n_trees; i += 3)
            {
              g_autoptr (MoraineTree) tree = moraine_derived_tree_new (
                  &spec, &(MoraineMoment){ analysis->profile, timeline->trees[i] }, NULL, NULL,
                  NULL);
              guint row = moraine_tree_find_path (tree, (const char *const *) path);

              g_assert_cmpuint (moraine_series_get (history, timeline->trees[i]), ==,
                                row != MORAINE_NONE ? tree->nodes[row].bytes : 0);
            }
        }
    }
}

static void
test_a_search_in_a_real_report_is_a_sawtooth_within_the_heap (void)
{
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (MoraineSeries) matches = NULL;
  g_autofree char *path = NULL;
  g_autofree char *text = NULL;
  const MoraineTimeline *timeline;

  if (g_getenv ("MORAINE_PROFILES") == NULL)
    {
      g_test_skip ("needs MORAINE_PROFILES");
      return;
    }
  path = g_build_filename (g_getenv ("MORAINE_PROFILES"), "pasted", "rapidxml.report.txt", NULL);
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  analysis = test_analyse (text, 10);
  timeline = analysis->profile->timeline;
  matches = moraine_series_search (analysis->profile, analysis->rules, "parse_element",
                                   &(MoraineReadOptions){ 0 }, NULL);

  for (guint i = 0; i < timeline->n_snapshots; i++)
    g_assert_cmpuint (moraine_series_get (matches, i), <=, timeline->snapshots[i].heap);
  g_assert_cmpuint (moraine_series_get (matches, timeline->peak), >,
                    3 * moraine_series_get (matches, timeline->peak + 2));
  g_assert_cmpuint (moraine_series_get (matches, timeline->n_snapshots - 1), >,
                    3 * moraine_series_get (matches, timeline->peak + 2));
}

static void
test_a_function_has_its_inclusive_bytes_as_history (void)
{
  g_autoptr (MoraineAnalysis) analysis = analyse_recursive ();
  static const struct
  {
    const char *function;
    const char *search;
    guint64 bytes;
  } cases[] = { { "parse", NULL, 70 },
                { "lex", NULL, 30 },
                { "pars", NULL, 0 },
                { "parse", "main", 40 },
                { "main", "lex", 0 } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      MoraineTreeSpec spec = { .rules = analysis->rules, .search = cases[i].search };
      g_autoptr (MoraineSeries) series = moraine_series_frames (
          analysis->profile, &spec, &(MoraineFrameFilter){ cases[i].function },
          &(MoraineReadOptions){ 0 }, NULL);

      g_assert_cmpuint (moraine_series_get (series, 0), ==, cases[i].bytes);
    }
}

static void
test_frames_without_a_symbol_fold_within_their_library (void)
{
  g_autoptr (GString) text = g_string_new (TEST_HEADER);
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (MoraineTree) owners = NULL;
  g_autoptr (MoraineTree) top_down = NULL;
  MoraineMoment moment;

  test_add_snapshot (text, 0, 0, 30,
                     "n1: 30 root\n"
                     " n2: 30 0x1: ??? (in /bin/a)\n"
                     "  n1: 20 0x2: ??? (in /bin/a)\n"
                     "   n1: 20 0x3: ??? (in /lib/b)\n"
                     "    n0: 20 0x4: main (a.c:1)\n"
                     "  n1: 10 0x3: ??? (in /lib/b)\n"
                     "   n0: 10 0x4: main (a.c:1)\n");
  analysis = test_analyse (text->str, 10);
  moment = (MoraineMoment){ analysis->profile, 0 };
  owners = moraine_derived_tree_new (
      &(MoraineTreeSpec){ MORAINE_TREE_OWNERS, analysis->rules, .is_for_display = TRUE }, &moment,
      NULL, NULL, NULL);
  top_down = moraine_derived_tree_new (
      &(MoraineTreeSpec){ MORAINE_TREE_TOP_DOWN, analysis->rules, .is_for_display = TRUE }, &moment,
      NULL, NULL, NULL);

  g_assert_cmpuint (owners->n_nodes, ==, 4);
  g_assert_cmpuint (
      find_row (owners, (const char *[]){ "??? (a)", "??? (b)", "main", NULL })->bytes, ==, 30);
  g_assert_cmpuint (top_down->n_nodes, ==, 4);
  g_assert_cmpuint (
      find_row (top_down, (const char *[]){ "main", "??? (b)", "??? (a)", NULL })->flags, ==,
      MORAINE_NODE_OWNER);
}

static void
test_what_the_threshold_may_hide_is_uncertain_in_every_view (void)
{
  g_autoptr (GString) text = g_string_new (TEST_HEADER);
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (MoraineTree) searched = NULL;
  g_autoptr (MoraineCallGraph) graph = NULL;
  MoraineMoment before;
  MoraineMoment after;
  MoraineTreeSpec spec;

  test_add_snapshot (text, 0, 0, 12,
                     "n2: 12 root\n n0: 7 0x1: gone (a.c:1)\n n0: 5 in 1 place, below massif's "
                     "threshold (1.00%)\n");
  test_add_snapshot (text, 1, 1, 9, "n1: 9 root\n n0: 9 0x2: grown (a.c:2)\n");
  analysis = test_analyse (text->str, 10);
  before = (MoraineMoment){ analysis->profile, 0 };
  after = (MoraineMoment){ analysis->profile, 1 };
  spec = (MoraineTreeSpec){ .rules = analysis->rules, .search = "a.c" };
  searched = moraine_derived_tree_new (&spec, &after, &before, NULL, NULL);
  graph = moraine_call_graph_new (&spec, &after, &before, NULL, NULL);

  g_assert_true (find_row (searched, (const char *[]){ "grown", NULL })->flags &
                 MORAINE_NODE_UNCERTAIN);
  g_assert_false (find_row (searched, (const char *[]){ "gone", NULL })->flags &
                  MORAINE_NODE_UNCERTAIN);
  g_assert_true (moraine_call_graph_is_uncertain (graph, moraine_call_graph_get (graph, 0)->own));
  g_assert_false (moraine_call_graph_is_uncertain (graph, moraine_call_graph_get (graph, 1)->own));
}

static void
test_a_function_finds_the_band_of_its_line (void)
{
  static const char *const expected[][2] = {
    { "parse()", "parse() (a.c:1)" }, { "lex", "lex.isra.0 (a.c:2)" },
    { "new (b.rs)", "new (b.rs:3)" }, { "parse", "Other" },
    { "new (c.rs)", "Other" },
  };
  g_autoptr (GString) text = g_string_new (TEST_HEADER);
  g_autoptr (MoraineRules) rules =
      moraine_rules_new (&(MoraineRulesOptions){ .grouping = MORAINE_GROUP_BY_LINE });
  g_autoptr (MoraineAnalysis) by_function = NULL;
  g_autoptr (MoraineAnalysis) by_line = NULL;

  test_add_snapshot (text, 0, 0, 100,
                     "n4: 100 root\n"
                     " n0: 40 0x1: parse() (a.c:1)\n"
                     " n0: 30 0x2: lex.isra.0 (a.c:2)\n"
                     " n0: 20 0x3: new (b.rs:3)\n"
                     " n0: 10 0x4: new (c.rs:3)\n");
  by_function = test_analyse (text->str, 3);
  by_line =
      moraine_analysis_new (by_function->profile, rules, 3, NULL, &(MoraineReadOptions){ 0 }, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpstr (
        by_line->bands->bands[moraine_bands_find (by_line->bands, expected[i][0])].name, ==,
        expected[i][1]);
}

static MoraineAnalysis *
analyse_four_owners (guint n_bands)
{
  g_autoptr (GString) text = g_string_new (TEST_HEADER);

  for (guint i = 0; i < 20; i++)
    {
      guint sizes[] = { i < 15 ? i % 2 * 9000 : 0, 3000 + i * 100, 2000, i > 15 ? 500 : 0 };
      guint heap = sizes[0] + sizes[1] + sizes[2] + sizes[3];
      g_autofree char *tree =
          g_strdup_printf ("n4: %u root\n n0: %u 0x1: spiky (a.c:1)\n n0: %u 0x2: rising (a.c:2)\n"
                           " n0: %u 0x3: level (a.c:3)\n n0: %u 0x4: late (a.c:4)\n",
                           heap, sizes[0], sizes[1], sizes[2], sizes[3]);

      test_add_snapshot (text, i, i, heap, tree);
    }
  return test_analyse (text->str, n_bands);
}

static void
test_steady_owners_are_stacked_lowest_and_keep_their_colours (void)
{
  g_autoptr (MoraineAnalysis) analysis = analyse_four_owners (10);
  const MoraineBands *stacked = analysis->stacked;

  g_assert_cmpstr (analysis->bands->bands[0].name, ==, "spiky");
  g_assert_cmpstr (stacked->bands[0].name, ==, "level");
  g_assert_cmpstr (stacked->bands[1].name, ==, "rising");
  g_assert_cmpuint (moraine_bands_find_name (stacked, "spiky"), >, 2);
  g_assert_cmpuint (stacked->bands[moraine_bands_find_name (stacked, "spiky")].colour, ==, 0);
}

static void
test_a_range_names_the_owners_that_matter_in_it (void)
{
  g_autoptr (MoraineAnalysis) analysis = analyse_four_owners (3);
  g_autoptr (MoraineBands) late =
      moraine_band_choice_apply (&(MoraineBandChoice){ { 16, 19 } }, analysis);
  guint rising = moraine_bands_find_name (late, "rising");

  g_assert_cmpuint (moraine_bands_find_name (analysis->bands, "late"), ==, MORAINE_NONE);
  g_assert_true (late->bands[moraine_bands_find_name (late, "late")].is_visible);
  g_assert_cmpuint (late->bands[rising].colour, ==,
                    moraine_bands_find_name (analysis->bands, "rising"));
  g_assert_false (late->is_partial);
}

static MoraineAnalysis *
analyse_tree (guint64 heap, const char *tree)
{
  g_autoptr (GString) text = g_string_new (TEST_HEADER);

  test_add_snapshot (text, 0, 0, heap, tree);
  return test_analyse (text->str, 10);
}

static void
test_lines_that_have_moved_are_compared_with_their_own (void)
{
  /* Either of g's lines may be the one that is left, and nothing says where h has gone. */
  g_autoptr (MoraineAnalysis) old = analyse_tree (
      1040, "n5: 1040 root\n n0: 30 0x1: f (a.c:10)\n n0: 10 0x3: f (a.c:15)\n"
            " n0: 400 0x4: g (a.c:20)\n n0: 100 0x5: g (a.c:21)\n n0: 500 0x6: h (a.c:17)\n");
  g_autoptr (MoraineAnalysis) new = analyse_tree (
      141,
      "n3: 141 root\n n0: 30 0x1: f (a.c:12)\n n0: 11 0x3: f (a.c:17)\n n0: 100 0x5: g (a.c:20)\n");
  g_autoptr (MoraineLineTable) table = moraine_line_table_new (
      &(MoraineTreeSpec){ .rules = new->rules }, MORAINE_LINES_OF_FILES,
      &(MoraineMoment){ new->profile, 0 }, &(MoraineMoment){ old->profile, 0 }, NULL, NULL);
  static const guint expected[][3] = {
    { 0, 500, 0 }, { 0, 500, 100 }, { 17, 10, 11 }, { 12, 30, 30 }
  };

  g_assert_cmpuint (table->lines->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_assert_cmpuint (moraine_line_table_get (table, i)->line, ==, expected[i][0]);
      g_assert_cmpuint (moraine_line_table_get (table, i)->own[MORAINE_BEFORE], ==, expected[i][1]);
      g_assert_cmpuint (moraine_line_table_get (table, i)->own[MORAINE_NOW], ==, expected[i][2]);
    }
}

static void
test_runtime_frames_and_recursion_fold_but_as_recorded (void)
{
  g_autoptr (MoraineAnalysis) analysis = analyse_tree (
      9, "n1: 9 root\nn1: 9 0x1: f (a.c:1)\nn1: 9 0x2: f (a.c:2)\nn1: 9 0x2: f (a.c:2)\n"
         "n1: 9 0x3: g (a.c:3)\nn1: 9 0x4: std::thread::run() (thread:1)\n"
         "n1: 9 0x4B00005: start_thread (pthread_create.c:1)\nn0: 9 0x6: clone (clone.S:1)\n");
  MoraineTreeSpec spec = { .rules = analysis->rules, .is_for_display = TRUE };
  MoraineMoment moment = { analysis->profile, 0 };
  g_autoptr (MoraineTree) owners = moraine_derived_tree_new (&spec, &moment, NULL, NULL, NULL);
  g_autoptr (MoraineTree) recorded = NULL;

  g_assert_cmpuint (moraine_fold_find (owners, 1).length, ==, 1);
  g_assert_cmpuint (moraine_fold_find (owners, 2).length, ==, 2);
  g_assert_cmpint (moraine_fold_find (owners, 2).kind, ==, MORAINE_FOLD_RECURSION);
  g_assert_cmpuint (moraine_fold_find (owners, 5).length, ==, 3);
  g_assert_cmpint (moraine_fold_find (owners, 5).kind, ==, MORAINE_FOLD_RUNTIME);
  spec.kind = MORAINE_TREE_RECORDED;
  recorded = moraine_derived_tree_new (&spec, &moment, NULL, NULL, NULL);
  g_assert_cmpuint (moraine_fold_find (recorded, 5).length, ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/analysis/each-byte-is-charged-once", test_each_byte_is_charged_once);
  g_test_add_func ("/analysis/estimates-stay-between-the-trees",
                   test_estimates_stay_between_the_trees);
  g_test_add_func ("/analysis/a-band-is-exact-among-thousands-of-larger-owners",
                   test_a_band_is_exact_among_thousands_of_larger_owners);
  g_test_add_func ("/analysis/recursion-counts-once", test_recursion_counts_once);
  g_test_add_func ("/analysis/top-down-gathers-cut-paths", test_top_down_gathers_cut_paths);
  g_test_add_func ("/analysis/a-history-is-its-row-in-every-tree",
                   test_a_history_is_its_row_in_every_tree);
  g_test_add_func ("/analysis/a-search-in-a-real-report-is-a-sawtooth-within-the-heap",
                   test_a_search_in_a_real_report_is_a_sawtooth_within_the_heap);
  g_test_add_func ("/analysis/a-function-has-its-inclusive-bytes-as-history",
                   test_a_function_has_its_inclusive_bytes_as_history);
  g_test_add_func ("/analysis/frames-without-a-symbol-fold-within-their-library",
                   test_frames_without_a_symbol_fold_within_their_library);
  g_test_add_func ("/analysis/what-the-threshold-may-hide-is-uncertain-in-every-spec",
                   test_what_the_threshold_may_hide_is_uncertain_in_every_view);
  g_test_add_func ("/analysis/a-function-finds-the-band-of-its-line",
                   test_a_function_finds_the_band_of_its_line);
  g_test_add_func ("/analysis/steady-owners-are-stacked-lowest-and-keep-their-colours",
                   test_steady_owners_are_stacked_lowest_and_keep_their_colours);
  g_test_add_func ("/analysis/a-range-names-the-owners-that-matter-in-it",
                   test_a_range_names_the_owners_that_matter_in_it);
  g_test_add_func ("/analysis/lines-that-have-moved-are-compared-with-their-own",
                   test_lines_that_have_moved_are_compared_with_their_own);
  g_test_add_func ("/analysis/runtime-frames-and-recursion-fold-but-as-recorded",
                   test_runtime_frames_and_recursion_fold_but_as_recorded);
  return g_test_run ();
}
