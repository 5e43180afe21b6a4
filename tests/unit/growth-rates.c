/* Makes up runs whose truth is known, and counts how often the verdict on growth is right. With
 * --verbose it prints the rates; MORAINE_RUNS and MORAINE_SEED choose other runs. */
#include <math.h>

#include "analysis/findings/growth.h"
#include "support.h"

#define KIB 1024.0
#define MIB (1024 * KIB)

typedef enum
{
  /* These do not grow. */
  STEADY,
  NOISE,
  BELL_NOISE,
  QUEUE,
  SAWTOOTH,
  SPIKE,
  CACHE,
  RANDOM_CACHE,
  ONE_STEP,
  PHASE,
  WAVE,
  DRAINING,
  SPIKES,
  N_LEVEL_SHAPES,

  /* These do. */
  RAMP = N_LEVEL_SHAPES,
  LATE_RAMP,
  STEPS,
  BURSTS,
  DOUBLING,
  SPEEDING,
  SLOWING,
} Shape;

/* Parts with the same owner add up. */
typedef struct
{
  Shape shape;
  double size;
  guint owner;
  double a, b; /* from 0 to 1: when, and for how long */
  double state;
} Part;

typedef struct
{
  GRand *random;
  Part parts[120];
  guint n_parts;
  guint n_owners;
  double threshold;
  guint tree_step;
} Run;

static double
between (Run *run, double from, double to)
{
  return from * pow (to / from, g_rand_double (run->random));
}

static double
get_height (Part *part, double time, double step, GRand *random)
{
  double period = 0.02 + 0.2 * part->a;
  double dice = g_rand_double (random);

  switch (part->shape)
    {
    case NOISE:
      return dice;
    case BELL_NOISE:
      return (dice + g_rand_double (random) + g_rand_double (random) + g_rand_double (random)) / 4;
    case QUEUE:
      return part->state += (dice - part->state) * MIN (step / (0.01 + 0.03 * part->a), 1);
    case SAWTOOTH:
      return fmod (time / period + part->b, 1);
    case SPIKE:
      return time < 0.02 + 0.1 * part->a;
    case CACHE:
      return MIN (time / (0.05 + 0.65 * part->a), 1);
    case RANDOM_CACHE:
      return 1 - exp (-time / (0.03 + 0.17 * part->a));
    case ONE_STEP:
      return time > 0.1 + 0.85 * part->a;
    case PHASE:
      return time > 0.5 * part->a && time < 0.5 * part->a + 0.3
                 ? MIN ((time - 0.5 * part->a) / (0.01 + 0.3 * part->b), 1)
                 : 0;
    case WAVE:
      return (1 + sin (2 * G_PI * (time / (1.5 * period) + part->b))) / 2;
    case DRAINING:
      return 1 - part->a * time;
    case SPIKES:
      return dice < 0.2 * part->a;
    case SPEEDING:
      return time * time;
    case SLOWING:
      return sqrt (time);
    case RAMP:
      return time;
    case LATE_RAMP:
      return MAX (time - 0.3 - 0.4 * part->a, 0) / (0.7 - 0.4 * part->a);
    case STEPS:
      return floor (time / period + part->b) * period;
    case BURSTS:
      return part->state += dice < step * (12 + 40 * part->a) ? 1 / (12 + 40 * part->a) : 0;
    case DOUBLING:
      return exp2 (ceil (log2 ((1 + part->a) * time + 1e-6))) / 2;
    default:
      return 1;
    }
}

static void
add_to_last (Run *run, Shape shape, double size)
{
  run->parts[run->n_parts++] = (Part){ shape,
                                       size,
                                       run->n_owners - 1,
                                       g_rand_double (run->random),
                                       g_rand_double (run->random),
                                       shape == QUEUE ? 0.5 : 0 };
}

static void
add_owner (Run *run, Shape shape, double size)
{
  run->n_owners++;
  add_to_last (run, shape, size);
}

/* Returns the heap. Two owners in three clean up, and have the share @left of their bytes. */
static guint64
write_tree (Run *run, double time, double step, double left, GString *tree)
{
  double *sizes = g_newa0 (double, run->n_owners);
  g_autoptr (GString) rows = g_string_new (NULL);
  guint64 heap = 0;
  guint64 hidden = 0;
  guint n_rows = 0;

  for (Part *part = run->parts; part < run->parts + run->n_parts; part++)
    sizes[part->owner] +=
        part->size * get_height (part, time, step, run->random) * (part->owner % 3 == 0 ? 1 : left);
  for (guint i = 0; i < run->n_owners; i++)
    heap += (guint64) sizes[i];
  for (guint i = 0; i < run->n_owners; i++)
    if (sizes[i] < run->threshold / 100 * (double) heap)
      hidden += (guint64) sizes[i];
    else if (++n_rows > 0)
      g_string_append_printf (rows, " n0: %.0f 0x%X: f%u (a.c:1)\n", floor (sizes[i]), i + 1, i);
  g_string_printf (tree,
                   "n%u: %" G_GUINT64_FORMAT " root\n%s n0: %" G_GUINT64_FORMAT
                   " in 9 places, all below massif's threshold (1.00%%)\n",
                   n_rows + 1, heap, rows->str, hidden);
  return heap;
}

/* Snapshots lie up to four times as far apart as others, and half of the runs clean up. */
static char *
write_run (Run *run)
{
  GString *text = g_string_new (NULL);
  g_autoptr (GString) tree = g_string_new (NULL);
  double mean_step = 1 / between (run, 50, 150);
  double end = g_rand_boolean (run->random) ? 1 : 1 + between (run, 0.01, 0.1);
  double step = 0;
  double time = 0;

  g_string_printf (text, "desc: --threshold=%s --detailed-freq=%u\ncmd: ./demo\ntime_unit: i\n",
                   run->threshold < 1 ? "0.1" : "1", run->tree_step);
  for (guint i = 0; time <= end; i++)
    {
      guint64 heap =
          write_tree (run, MIN (time, 1), step, time > 1 ? (end - time) / (end - 1) : 1, tree);

      test_add_snapshot (text, i, (guint64) (1e9 * time), heap,
                         (i + 1) % run->tree_step == 0 ? tree->str : NULL);
      step = mean_step * between (run, 0.46, 1.85);
      time += step;
    }
  return g_string_free (text, FALSE);
}

/* What every program has: a table, requests in flight, and perhaps more that does not grow. */
static void
add_background (Run *run)
{
  add_owner (run, STEADY, between (run, MIB, 16 * MIB));
  add_owner (run, BELL_NOISE, between (run, 16 * KIB, 512 * KIB));
  for (Shape shape = NOISE; shape < N_LEVEL_SHAPES; shape++)
    if (g_rand_double (run->random) < 0.2)
      add_owner (run, shape, between (run, 64 * KIB, 4 * MIB));
}

typedef struct
{
  const char *name;
  Shape shape;
  Shape mixed;  /* with this in the same function, */
  Shape beside; /* and this in another, */
  float factor; /* each up to so many times its size */
  guint n_owners;
} Setting;

static const Setting settings[] = {
  { "steady leak", RAMP },
  { "beside a giant", RAMP, .factor = 400 },
  { "after a spike", RAMP, .beside = SPIKE, .factor = 400 },
  { "after a warm-up", RAMP, CACHE, .factor = 10 },
  { "under noise", RAMP, NOISE, .factor = 2 },
  { "under a sawtooth", RAMP, SAWTOOTH, .factor = 2 },
  { "spread", RAMP, .n_owners = 100 },
  { "starting late", LATE_RAMP },
  { "in steps", STEPS },
  { "in bursts", BURSTS },
  { "doubling", DOUBLING },
  { "speeding up", SPEEDING },
  { "slowing down", SLOWING },
  { "with spikes", RAMP, SPIKES, .factor = 10 },

  { "noise", NOISE },
  { "bell-shaped noise", BELL_NOISE },
  { "a queue", QUEUE },
  { "a sawtooth", SAWTOOTH },
  { "a cache", CACHE },
  { "a noisy cache", CACHE, NOISE, .factor = 1 },
  { "a cache of random keys", RANDOM_CACHE },
  { "many caches", CACHE, .n_owners = 100 },
  { "one step", ONE_STEP },
  { "a cache and a step", CACHE, ONE_STEP, .factor = 2 },
  { "a phase", PHASE },
  { "a wave", WAVE },
  { "draining", DRAINING },
  { "spikes", SPIKES },
};
static const guint n_settings = G_N_ELEMENTS (settings);

static MoraineTrend
judge_run (const Setting *setting, guint tree_step, GRand *random)
{
  Run run = { random, .threshold = tree_step > 1 || g_rand_boolean (random) ? 1 : 0.1,
              .tree_step = tree_step };
  double size = between (&run, 256 * KIB, 8 * MIB);
  double other = size * between (&run, 0.2, 1) * setting->factor;
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (GArray) growth = NULL;
  g_autofree char *text = NULL;

  add_background (&run);
  for (guint i = 0; i < MAX (setting->n_owners, 1); i++)
    add_owner (&run, setting->shape, size / MAX (setting->n_owners, 1));
  if (setting->mixed != STEADY)
    add_to_last (&run, setting->mixed, other);
  else if (other > 0)
    add_owner (&run, setting->beside, other);

  text = write_run (&run);
  analysis = test_analyse (text, 1);
  growth = moraine_growth_find (analysis);
  if (moraine_growth_count (growth, MORAINE_TREND_GROWING) > 0)
    return MORAINE_TREND_GROWING;
  return moraine_growth_is_uncertain (growth) ? MORAINE_TREND_UNKNOWN : MORAINE_TREND_LEVEL;
}

static guint
get_setting (const char *variable, guint usual)
{
  return g_getenv (variable) != NULL ? (guint) g_ascii_strtoull (g_getenv (variable), NULL, 10)
                                     : usual;
}

typedef struct
{
  guint tree_step;
  double least_found;
  double most_passed; /* of the leaks, without a word */
  double most_alarms;
  double most_doubted; /* of the sound runs */
} Goal;

static void
test_rates (gconstpointer data)
{
  const Goal *goal = data;
  guint n_runs = get_setting ("MORAINE_RUNS", 40);
  g_autoptr (GRand) random = g_rand_new_with_seed (get_setting ("MORAINE_SEED", 1));
  double shares[2][3] = { 0 }; /* by whether it leaks, and by trend */

  for (const Setting *setting = settings; setting < settings + G_N_ELEMENTS (settings); setting++)
    {
      guint counts[3] = { 0 };

      for (guint i = 0; i < n_runs; i++)
        counts[judge_run (setting, goal->tree_step, random)]++;
      g_test_message ("%-24s growing %4u, cannot tell %4u, level %4u", setting->name, counts[2],
                      counts[1], counts[0]);
      for (guint i = 0; i < 3; i++)
        shares[setting->shape >= RAMP][i] += 200.0 * counts[i] / n_runs / n_settings;
    }
  for (guint leaks = 0; leaks < 2; leaks++)
    g_test_message ("%-24s growing %.1f%%, cannot tell %.1f%%, level %.1f%%",
                    leaks ? "all leaks" : "all sound runs", shares[leaks][2], shares[leaks][1],
                    shares[leaks][0]);
  g_assert_cmpfloat (shares[TRUE][MORAINE_TREND_GROWING], >=, goal->least_found);
  g_assert_cmpfloat (shares[TRUE][MORAINE_TREND_LEVEL], <=, goal->most_passed);
  g_assert_cmpfloat (shares[FALSE][MORAINE_TREND_GROWING], <=, goal->most_alarms);
  g_assert_cmpfloat (shares[FALSE][MORAINE_TREND_UNKNOWN], <=, goal->most_doubted);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_set_nonfatal_assertions ();
  g_test_add_data_func ("/growth/with-every-tree", &(Goal){ 1, 90, 6, 4, 4 }, test_rates);
  g_test_add_data_func ("/growth/with-one-tree-in-ten", &(Goal){ 10, 75, 13, 7, 15 }, test_rates);
  return g_test_run ();
}
