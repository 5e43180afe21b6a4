#include "analysis/findings/growth.h"

#include "analysis/findings/clean-up.h"
#include "analysis/owners/name.h"
#include "model/maths.h"

/* Growth is worth saying from this size on, or in a small program from this share of the peak. */
#define LEAST_GAIN (64.0 * 1024)
#define LEAST_SHARE_OF_PEAK 0.01

#define LATE 0.7 /* of the run */
#define FEW_TREES 4
#define MANY_OWNERS 3

/* Each owner is followed through every tree. So many steps are taken in all, but never for fewer
 * owners than the second, who are tabulated together. */
#define MAX_STEPS 400000
#define OWNERS_AT_ONCE 64
#define LEAST_OWNERS 128

/* A server that waits to be stopped has not stopped leaking. */
static double
get_share (const MoraineTimeline *timeline, guint index)
{
  MoraineRange run = moraine_timeline_get_extent (timeline);
  const double *working = timeline->working_times;

  if (working != NULL && working[timeline->n_snapshots - 1] > 0)
    return working[index] / working[timeline->n_snapshots - 1];
  return (timeline->positions[index] - run.from) / (run.to - run.from);
}

double
moraine_growth_get_least_gain (const MoraineTimeline *timeline)
{
  return CLAMP (LEAST_SHARE_OF_PEAK * (double) timeline->totals[timeline->peak], 1, LEAST_GAIN);
}

static GArray *
levels_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (MoraineLevel));
}

static void
add_level (GArray *levels, const MoraineTimeline *timeline, guint index, guint64 bytes)
{
  g_array_append_vals (
      levels, &(MoraineLevel){ get_share (timeline, index), (double) bytes, .index = index }, 1);
}

/* The owner's bytes where they are known. Missing from a tree, it may be in what the threshold
 * hides; only if that is too small to hold it is it known to have fallen. */
static GArray *
collect_levels (const MoraineAnalysis *analysis, const guint64 *column)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  GArray *levels = levels_new ();
  double previous = 0;

  for (gsize tree = 0; tree < timeline->n_trees; tree++)
    {
      MoraineLevel level = { get_share (timeline, timeline->trees[tree]), (double) column[tree],
                             (double) analysis->owner_table->rows[tree].below_threshold,
                             timeline->trees[tree] };

      /* The tree before it first shows gives a start: at most what that tree hides. */
      if (levels->len == 0 && tree + 1 < timeline->n_trees && level.bytes == 0 &&
          level.hidden >= (double) column[tree + 1])
        continue;
      if (levels->len > 0 && level.bytes == 0 && level.hidden >= previous)
        continue;
      level.is_bound = level.bytes == 0 && level.hidden > 0;
      if (level.is_bound)
        level.bytes = level.hidden;
      previous = level.bytes;
      g_array_append_val (levels, level);
    }
  return levels;
}

static GArray *
collect_sums (const MoraineTimeline *timeline, const guint64 *column)
{
  GArray *levels = levels_new ();

  for (guint tree = 0; tree < timeline->n_trees; tree++)
    add_level (levels, timeline, timeline->trees[tree], column[tree]);
  return levels;
}

static GArray *
collect_totals (const MoraineTimeline *timeline)
{
  GArray *levels = levels_new ();

  for (guint i = 0; i < timeline->n_snapshots; i++)
    add_level (levels, timeline, i, timeline->totals[i]);
  return levels;
}

static void
trace_shape (const MoraineLevel *levels, guint n, float *shape)
{
  const MoraineLevel *next = levels;

  for (guint i = 0; i < MORAINE_SHAPE_LENGTH; i++)
    {
      double time = (double) i / (MORAINE_SHAPE_LENGTH - 1);
      const MoraineLevel *before;
      double way = 1;

      while (next + 1 < levels + n && next->time < time)
        next++;
      before = next - (next > levels);
      if (next->time > before->time)
        way = CLAMP ((time - before->time) / (next->time - before->time), 0, 1);
      shape[i] = (float) (before->bytes + (next->bytes - before->bytes) * way);
    }
}

typedef struct
{
  const MoraineAnalysis *analysis;
  const MoraineTimeline *timeline;
  guint n_working; /* the snapshots before the program as a whole cleans up */
  GArray *found;
  double rise;       /* of the floor that was last judged */
  double most_level; /* the largest rise of an owner that is level */

  /* In each tree: all but the growers, and of that only the small owners and what has no name. */
  guint64 *rest;
  guint64 *small;
} Search;

/* Takes @levels. */
static MoraineGrowth
judge (Search *self, const char *name, MoraineGrowthKind kind, GArray *levels)
{
  const MoraineTimeline *timeline = self->timeline;
  const MoraineLevel *all = (const MoraineLevel *) levels->data;
  double left =
      MIN (all[levels->len - 1].bytes, (double) timeline->totals[timeline->n_snapshots - 1]);
  guint n = levels->len;
  MoraineFloor floor;
  MoraineGrowth growth;

  while (n > 1 && all[n - 1].index >= self->n_working)
    n--;
  floor = moraine_floor_judge (all, n, moraine_growth_get_least_gain (timeline));
  growth = (MoraineGrowth){
    name,
    kind,
    floor.trend,
    floor.is_slight,
    floor.early.is_bound ? 0 : (guint64) floor.early.bytes,
    floor.late.is_bound ? 0 : (guint64) floor.late.bytes,
    timeline->snapshots[floor.late.index].number,
    { floor.early.time, floor.late.time },
    timeline->positions[floor.late.index] - timeline->positions[floor.early.index],
    floor.trend == MORAINE_TREND_GROWING && 2 * left < floor.early.bytes + floor.late.bytes,
  };
  trace_shape (all, levels->len, growth.shape);
  self->rise = floor.rise;
  g_array_unref (levels);
  return growth;
}

static int
compare_late_bytes (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *late_bytes = data;

  return MORAINE_COMPARE (late_bytes[*(const guint32 *) b], late_bytes[*(const guint32 *) a]);
}

/* Those that hold most near the end come first. */
static GArray *
choose_owners (const MoraineAnalysis *analysis)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  g_autofree double *late_bytes =
      g_new0 (double, moraine_strings_count (analysis->owner_table->owners) + 1);
  GArray *owners = g_array_copy (analysis->ranking);

  for (guint tree = timeline->n_trees;
       tree > 0 && get_share (timeline, timeline->trees[tree - 1]) >= LATE; tree--)
    {
      const MoraineOwnerTableRow *row = &analysis->owner_table->rows[tree - 1];

      for (guint i = 0; i < row->n_entries; i++)
        late_bytes[row->entries[i].owner] += (double) row->entries[i].bytes;
    }
  g_array_sort_with_data (owners, compare_late_bytes, late_bytes);
  return g_array_set_size (
      owners, MIN (owners->len, MAX (MAX_STEPS / (timeline->n_trees + MORAINE_SHAPE_LENGTH * 10),
                                     LEAST_OWNERS)));
}

static int
compare_growth (gconstpointer a, gconstpointer b)
{
  const MoraineGrowth *first = a;
  const MoraineGrowth *second = b;
  int order = MORAINE_COMPARE (second->trend, first->trend);

  if (order == 0)
    order = MORAINE_COMPARE (moraine_growth_get_gain (second), moraine_growth_get_gain (first));
  if (order == 0)
    order = MORAINE_COMPARE (second->to_bytes, first->to_bytes);
  return order != 0 ? order : strcmp (first->name, second->name);
}

/* An owner is small if it can slip below the threshold, or grows by too little to count alone. */
static gboolean
is_small (const MoraineAnalysis *analysis, const MoraineGrowth *growth, const guint64 *column)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  double least = moraine_growth_get_least_gain (timeline);

  if (growth->is_slight && moraine_growth_get_gain (growth) >= (double) growth->from_bytes)
    return TRUE;
  for (guint tree = 0; tree < timeline->n_trees; tree++)
    if ((double) column[tree] > MAX (least, 3 * analysis->profile->run.threshold / 100 *
                                                (double) timeline->totals[timeline->trees[tree]]))
      return FALSE;
  return TRUE;
}

static void
judge_owner (Search *self, guint32 id, const guint64 *column)
{
  const MoraineAnalysis *analysis = self->analysis;
  MoraineGrowth growth = judge (self, moraine_strings_get (analysis->owner_table->owners, id),
                                MORAINE_GROWTH_OF_OWNER, collect_levels (analysis, column));
  g_autoptr (GArray) drawn = collect_sums (self->timeline, column);
  gboolean grows = growth.trend == MORAINE_TREND_GROWING;
  gboolean is_large = grows || !is_small (analysis, &growth, column);

  trace_shape ((const MoraineLevel *) drawn->data, drawn->len, growth.shape);
  g_array_append_val (self->found, growth);
  if (growth.trend == MORAINE_TREND_LEVEL)
    self->most_level = MAX (self->most_level, self->rise);
  for (guint tree = 0; is_large && tree < self->timeline->n_trees; tree++)
    {
      self->small[tree] -= column[tree];
      self->rest[tree] -= grows ? column[tree] : 0;
    }
}

static void
judge_owners (Search *self)
{
  g_autoptr (GArray) owners = choose_owners (self->analysis);

  for (guint first = 0; first < owners->len; first += OWNERS_AT_ONCE)
    {
      const guint32 *ids = &g_array_index (owners, guint32, first);
      guint n = MIN (owners->len - first, OWNERS_AT_ONCE);
      g_autofree guint64 *columns =
          moraine_owner_table_tabulate (self->analysis->owner_table, ids, n);

      for (gsize i = 0; i < n; i++)
        judge_owner (self, ids[i], columns + i * self->timeline->n_trees);
    }
}

/* Where nothing else grows, the total can be judged at every snapshot, with or without a tree. */
static MoraineGrowth
judge_total (Search *self)
{
  if (self->timeline->n_trees > 0 &&
      (moraine_growth_count (self->found, MORAINE_TREND_GROWING) > 0 ||
       moraine_rules_count_splits (self->analysis->rules) > 0))
    return judge (self, MORAINE_NAME_REST, MORAINE_GROWTH_OF_TOTAL,
                  collect_sums (self->timeline, self->rest));
  return judge (self, MORAINE_NAME_TOTAL, MORAINE_GROWTH_OF_TOTAL, collect_totals (self->timeline));
}

/* As the total rises, so does the threshold, and hides more of what was there all along. That is no
 * growth: the small owners count only with what they add to the rest. */
static void
judge_small (Search *self)
{
  MoraineGrowth growth = judge (self, MORAINE_NAME_SMALL_OWNERS, MORAINE_GROWTH_OF_SMALL_OWNERS,
                                collect_sums (self->timeline, self->small));
  guint tree = moraine_timeline_find_tree (self->timeline, growth.snapshot);
  double rise = self->rise;

  judge_total (self);
  if (growth.trend != MORAINE_TREND_GROWING ||
      (moraine_growth_count (self->found, MORAINE_TREND_GROWING) > 0 && 2 * self->rise < rise))
    return;
  if (2 * self->analysis->owner_table->rows[tree].below_threshold > growth.to_bytes)
    {
      growth.name = MORAINE_NAME_BELOW_THRESHOLD;
      growth.kind = MORAINE_GROWTH_BELOW_THRESHOLD;
    }
  g_array_append_val (self->found, growth);
  for (guint i = 0; i < self->timeline->n_trees; i++)
    self->rest[i] -= self->small[i];
}

GArray *
moraine_growth_find (const MoraineAnalysis *analysis)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  g_autoptr (GArray) totals = collect_totals (timeline);
  g_autofree guint64 *rest = g_new (guint64, timeline->n_trees + 1);
  g_autofree guint64 *small = g_new (guint64, timeline->n_trees + 1);
  Search search = {
    analysis,
    timeline,
    moraine_clean_up_find_above ((MoraineLevel *) totals->data, totals->len, MORAINE_WARM_UP),
    g_array_new (FALSE, FALSE, sizeof (MoraineGrowth)),
    .rest = rest,
    .small = small,
  };
  MoraineGrowth total;

  if (timeline->measure != MORAINE_MEASURE_BYTES)
    return search.found;
  for (guint tree = 0; tree < timeline->n_trees; tree++)
    small[tree] = rest[tree] = analysis->owner_table->rows[tree].sum;
  judge_owners (&search);
  if (timeline->n_trees > 0)
    judge_small (&search);

  /* A cache and a step, one after the other, make the total rise though each is level. */
  total = judge_total (&search);
  if (search.rise >= MANY_OWNERS * search.most_level &&
      (total.trend == MORAINE_TREND_GROWING ||
       (total.trend == MORAINE_TREND_UNKNOWN &&
        moraine_growth_count (search.found, MORAINE_TREND_UNKNOWN) == 0)))
    g_array_append_val (search.found, total);
  g_array_sort (search.found, compare_growth);
  return search.found;
}

guint
moraine_growth_count (const GArray *growths, MoraineTrend trend)
{
  guint n = 0;

  for (guint i = 0; i < growths->len; i++)
    n += g_array_index (growths, MoraineGrowth, i).trend == trend;
  return n;
}

const MoraineGrowth *
moraine_growth_look_up (const GArray *growths, const char *name)
{
  for (guint i = 0; name != NULL && i < growths->len; i++)
    if (g_str_equal (g_array_index (growths, MoraineGrowth, i).name, name))
      return &g_array_index (growths, MoraineGrowth, i);
  return NULL;
}

/* Massif takes snapshots only when memory changes. So to have few is no fault, if all have trees.
 */
gboolean
moraine_growth_is_uncertain (const MoraineAnalysis *analysis, const GArray *growths)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  guint n_late = 0;
  guint n_late_trees;

  while (n_late < timeline->n_snapshots &&
         get_share (timeline, timeline->n_snapshots - 1 - n_late) >= MORAINE_WARM_UP)
    n_late++;
  n_late_trees = timeline->n_trees -
                 moraine_timeline_count_trees_before (timeline, timeline->n_snapshots - n_late);
  return timeline->measure == MORAINE_MEASURE_BYTES && timeline->totals[timeline->peak] > 0 &&
         (timeline->n_trees < FEW_TREES || n_late_trees < MIN (n_late, FEW_TREES) ||
          moraine_growth_count (growths, MORAINE_TREND_UNKNOWN) > 0);
}

guint
moraine_growth_find_end (const MoraineTimeline *timeline)
{
  g_autofree MoraineLevel *levels = g_new0 (MoraineLevel, timeline->n_snapshots);
  guint n;

  if (timeline->measure != MORAINE_MEASURE_BYTES)
    return timeline->n_snapshots - 1;
  for (guint i = 0; i < timeline->n_snapshots; i++)
    levels[i] = (MoraineLevel){ get_share (timeline, i), (double) timeline->snapshots[i].heap };
  n = moraine_clean_up_find (levels, timeline->n_snapshots);
  return timeline->trees[MAX (moraine_timeline_count_trees_before (timeline, n), 1) - 1];
}
