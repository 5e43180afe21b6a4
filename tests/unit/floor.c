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

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  for (gsize i = 0; i < G_N_ELEMENTS (stories); i++)
    g_test_add_data_func (stories[i].name, &stories[i], test_story);
  g_test_add_func ("/growth/an-array-that-keeps-doubling-is-growing",
                   test_an_array_that_keeps_doubling_is_growing);
  return g_test_run ();
}
