#include "analysis/findings/growth.h"

#include <math.h>

#include "support.h"

#define N_TREES 11

/* An owner's bytes at even steps through a run, and what the threshold hides beside it. */
typedef struct
{
  const char *name;
  gboolean growing;
  guint bytes[N_TREES];
  guint hidden[N_TREES];
} Story;

static const Story stories[] = {
  { "/growth/a-steady-rise-is-growing",
    TRUE,
    { 0, 100, 200, 300, 400, 500, 600, 700, 800, 900, 1000 } },
  { "/growth/a-rise-with-a-pause-is-growing",
    TRUE,
    { 0, 100, 200, 200, 200, 200, 200, 200, 400, 600, 800 } },
  { "/growth/long-steps-are-growing",
    TRUE,
    { 0, 100, 100, 200, 200, 300, 300, 400, 400, 500, 500 } },
  { "/growth/teardown-hides-no-rise",
    TRUE,
    { 0, 100, 200, 300, 400, 500, 600, 700, 800, 900, 10 } },
  { "/growth/a-rise-from-below-the-threshold-is-growing",
    TRUE,
    { 0, 0, 0, 300, 400, 500, 600, 700, 800, 900, 1000 },
    { 0, 100, 200 } },
  { "/growth/a-cache-that-levels-off-is-not",
    FALSE,
    { 0, 100, 200, 300, 400, 500, 600, 700, 700, 700, 700 } },
  { "/growth/a-spike-is-not", FALSE, { 100, 200, 400, 800, 1600, 3200, 100, 100, 100, 100, 100 } },
  { "/growth/a-leap-at-the-end-is-not",
    FALSE,
    { 100, 101, 102, 103, 104, 105, 106, 107, 108, 109, 900 } },
  { "/growth/a-sawtooth-is-not", FALSE, { 100, 400, 800, 100, 400, 800, 100, 300, 500, 700, 900 } },
  { "/growth/crossing-the-threshold-is-not",
    FALSE,
    { 0, 0, 0, 0, 0, 0, 500, 500, 500, 500, 500 },
    { 500, 500, 500, 500, 500, 500 } },
  { "/growth/surfacing-site-by-site-is-not",
    FALSE,
    { 100, 200, 300, 400, 500, 600, 700, 800, 900, 950, 1000 },
    { 900, 800, 700, 600, 500, 400, 300, 200, 100, 50, 0 } },
};

static void
test_story (gconstpointer data)
{
  const Story *story = data;
  g_autoptr (GString) text = g_string_new (TEST_HEADER);
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (GArray) growing = NULL;

  for (guint i = 0; i < N_TREES; i++)
    {
      guint heap = story->bytes[i] + story->hidden[i] + 1000;
      g_autofree char *tree = g_strdup_printf (
          "n3: %u root\n n0: %u 0x1: subject (a.c:1)\n n0: 1000 0x2: constant (a.c:2)\n"
          " n0: %u in 9 places, all below massif's threshold (1.00%%)\n",
          heap, story->bytes[i], story->hidden[i]);

      test_add_snapshot (text, i, 1000ULL * i, heap, tree);
    }
  analysis = test_analyse (text->str, 10);
  growing = moraine_growth_find (analysis);

  g_assert_cmpuint (moraine_growth_count (growing, MORAINE_TREND_GROWING), ==, story->growing);
  if (story->growing)
    g_assert_cmpstr (g_array_index (growing, MoraineGrowth, 0).name, ==, "subject");
}

/* The verdict as a user gets it, on an owner with these @n heights at even steps through a run. */
static MoraineTrend
judge (const double *heights, guint n)
{
  g_autoptr (GString) text = g_string_new (TEST_HEADER);
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (GArray) growth = NULL;

  for (guint i = 0; i < n; i++)
    {
      guint bytes = (guint) (1e6 * heights[i]);
      g_autofree char *tree =
          g_strdup_printf ("n1: %u root\n n0: %u 0x1: subject (a.c:1)\n", bytes, bytes);

      test_add_snapshot (text, i, i, bytes, tree);
    }
  analysis = test_analyse (text->str, 1);
  growth = moraine_growth_find (analysis);
  return g_array_index (growth, MoraineGrowth, 0).trend;
}

/* The array is full at @stop, a share of the run, and then grows no more. */
static MoraineTrend
judge_doubling (double pace, double stop)
{
  double heights[100];

  for (guint i = 0; i < G_N_ELEMENTS (heights); i++)
    heights[i] = exp2 (ceil (log2 (pace * MIN (i / 99.0, stop) + 1e-6)));
  return judge (heights, G_N_ELEMENTS (heights));
}

static void
test_an_array_that_keeps_doubling_is_growing (void)
{
  for (guint step = 1; step < 20; step++)
    {
      g_assert_cmpint (judge_doubling (1 + step / 20.0, 1), ==, MORAINE_TREND_GROWING);
      g_assert_cmpint (judge_doubling (1 + step / 20.0, 0.3), ==, MORAINE_TREND_LEVEL);
    }
}

/* Each level is lowest late, so that the array is long above its floor, if only by a ripple. */
static void
test_ripples_hide_no_doubling (void)
{
  double heights[100];

  for (guint i = 0; i < G_N_ELEMENTS (heights); i++)
    heights[i] =
        exp2 (ceil (log2 ((i + 1) / 78.0))) + 0.002 * (i != 18 && i != 38 && i != 77 && i != 98);
  g_assert_cmpint (judge (heights, G_N_ELEMENTS (heights)), ==, MORAINE_TREND_GROWING);
}

#define N_STEPS 100
#define N_SEEDS 60

/* What happens to a run by accident. */
typedef enum
{
  NOTHING,
  LOWER_END,
  STALL,
  IDLE_TAIL,
  LAST_BLOCK,
  SCALE,
  HAND_OVER,
  N_ACCIDENTS
} Accident;

/* On the clock: a table, some noise, and memory that rises to the end or only for a while. */
static MoraineTrend
judge_with (Accident accident, guint32 seed, gboolean leaks, guint tree_step)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) text = g_string_new ("desc: (none)\ncmd: ./demo\ntime_unit: ms\n");
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (GArray) growth = NULL;
  double full = leaks ? 1 : g_rand_double_range (random, 0.1, 0.45);
  double size = g_rand_double_range (random, 1e6, 9e6);
  double drop = g_rand_double_range (random, 0.01, 0.15);
  guint stall = g_rand_int_range (random, 10, N_STEPS);
  guint step = g_rand_int_range (random, 1, 9);
  guint start = leaks && tree_step == 1 && step < 3 && accident != HAND_OVER
                    ? g_rand_int_range (random, 0, 60)
                    : 0;

  for (guint i = 0; i < N_STEPS + (accident == IDLE_TAIL || accident == LAST_BLOCK); i++)
    {
      guint at = CLAMP (i, start, N_STEPS - 1) - start;
      double scale = accident == SCALE                           ? 1000
                     : accident == LOWER_END && i == N_STEPS - 1 ? 1 - drop
                                                                 : 1;
      guint64 held = (guint64) (scale * size * MIN ((at - at % step) / (double) N_STEPS, full));
      guint64 earlier = accident == HAND_OVER ? held - held % (guint64) (size / 5) : 0;
      guint64 rest = (guint64) (scale * (2e6 + g_rand_double (random) * size / 20)) +
                     (i == N_STEPS && accident == LAST_BLOCK ? 4096 : 0);
      g_autoptr (GString) tree = g_string_new (NULL);
      guint n_earlier = (guint) (earlier / (guint64) (size / 5));

      g_string_printf (tree,
                       "n%u: %" G_GUINT64_FORMAT " root\n n0: %" G_GUINT64_FORMAT
                       " 0x1: f%u (a.c:1)\n n0: %" G_GUINT64_FORMAT " 0x2: rest (a.c:2)\n",
                       n_earlier + 2, held + rest, held - earlier, n_earlier, rest);
      for (guint k = 0; k < n_earlier; k++)
        g_string_append_printf (tree, " n0: %" G_GUINT64_FORMAT " 0x1: f%u (a.c:1)\n",
                                earlier / n_earlier, k);
      test_add_snapshot (
          text, i,
          10 * i + ((accident == STALL && i >= stall) || (accident == IDLE_TAIL && i == N_STEPS)
                        ? 5000
                        : 0),
          held + rest, (i + 1) % tree_step == 0 ? tree->str : NULL);
    }
  analysis = test_analyse (text->str, 1);
  growth = moraine_growth_find (analysis);
  return g_array_index (growth, MoraineGrowth, 0).trend;
}

static void
test_no_accident_changes_a_verdict (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    for (Accident accident = NOTHING; accident < N_ACCIDENTS; accident++)
      {
        g_test_message ("seed %u, accident %u", seed, accident);
        g_assert_cmpint (judge_with (accident, seed, TRUE, 1), ==, MORAINE_TREND_GROWING);
        g_assert_cmpint (judge_with (accident, seed, FALSE, 1), ==, MORAINE_TREND_LEVEL);
        g_assert_cmpint (judge_with (accident, seed, TRUE, 10), !=, MORAINE_TREND_LEVEL);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  for (gsize i = 0; i < G_N_ELEMENTS (stories); i++)
    g_test_add_data_func (stories[i].name, &stories[i], test_story);
  g_test_add_func ("/growth/an-array-that-keeps-doubling-is-growing",
                   test_an_array_that_keeps_doubling_is_growing);
  g_test_add_func ("/growth/ripples-hide-no-doubling", test_ripples_hide_no_doubling);
  g_test_add_func ("/growth/no-accident-changes-a-verdict", test_no_accident_changes_a_verdict);
  return g_test_run ();
}
