#include "analysis/findings/growth.h"

#include <math.h>

#include "analysis/bands/estimate.h"
#include "analysis/owners/name.h"
#include "model/maths.h"

#define LEAST_SHARE_OF_PEAK 0.01

#define LATE 0.7 /* of the run */
#define FEW_TREES 4

/* An owner is small up to so many times the threshold: chains may cross that on their way to it. */
#define SMALL 3

/* The total grows only if it gains so many times what an owner does that has stopped. */
#define MANY_OWNERS 2

/* Each owner is followed through every tree. So many steps are taken in all, but never for fewer
 * owners than the second, who are tabulated together. */
#define MAX_STEPS 400000
#define OWNERS_AT_ONCE 64
#define LEAST_OWNERS 128

/* For each snapshot, the share of the run's work that is done. That is counted in
 * allocations, or else in time. On the clock, a long gap is a stall, and counts as a short one. */
static double *
measure_work (const MoraineTimeline *timeline)
{
  double *work = g_new0 (double, timeline->n_snapshots);
  double longest =
      moraine_time_unit_get_millisecond (timeline->unit) > 0 && timeline->longest_slope > 0
          ? timeline->longest_slope
          : INFINITY;
  guint last = timeline->n_snapshots - 1;
  double all;

  for (guint i = 1; i <= last; i++)
    work[i] =
        timeline->allocations != NULL
            ? timeline->allocations[i]
            : work[i - 1] + MIN (timeline->positions[i] - timeline->positions[i - 1], longest);
  all = work[last] + (timeline->allocations != NULL
                          ? 0
                          : MIN (timeline->end - timeline->positions[last], longest));
  for (guint i = 0; i <= last; i++)
    work[i] /= MAX (all, 1);
  return work;
}

double
moraine_growth_get_least_gain (const MoraineTimeline *timeline)
{
  return CLAMP (LEAST_SHARE_OF_PEAK * (double) timeline->totals[timeline->peak], 1,
                MORAINE_LEAST_GAIN);
}

typedef struct
{
  const MoraineAnalysis *analysis;
  const MoraineTimeline *timeline;
  const double *work;
  GArray *found;

  /* In each tree: all; all but the growers; and only the small owners with what has no name. */
  guint64 *all;
  guint64 *rest;
  guint64 *small;

  double most_explained; /* the largest clear rise of an owner that is level */
} Search;

/* A level that holds until the next one is there twice. */
static void
add_level (GArray *levels, const Search *self, MoraineLevel level)
{
  MoraineLevel last =
      levels->len > 0 ? g_array_index (levels, MoraineLevel, levels->len - 1) : level;

  last.time = level.time = self->work[level.index];
  if (last.index + 1 == level.index && last.bytes < level.bytes &&
      self->timeline->allocations == NULL &&
      moraine_timeline_find_held (self->timeline, level.index) == last.index)
    g_array_append_val (levels, last);
  g_array_append_val (levels, level);
}

/* The bytes of @column where they are known; or without one, the totals. An owner that is missing
 * from a tree may be in what the threshold hides, unless that is too small to hold it. */
static GArray *
collect_levels (const Search *self, const guint64 *column, gboolean is_owner)
{
  const MoraineTimeline *timeline = self->timeline;
  GArray *levels = g_array_new (FALSE, FALSE, sizeof (MoraineLevel));
  guint64 previous = 0;
  MoraineLevel last;

  for (guint i = 0; column == NULL && i < timeline->n_snapshots; i++)
    add_level (levels, self, (MoraineLevel){ .bytes = (double) timeline->totals[i], i });
  for (gsize tree = 0; column != NULL && tree < timeline->n_trees; tree++)
    {
      guint64 hidden = is_owner && column[tree] == 0
                           ? self->analysis->owner_table->rows[tree].below_threshold
                           : 0;

      /* The tree before it first shows gives a start: at most what that tree hides. */
      if (hidden > 0 &&
          (levels->len > 0 ? hidden >= previous
                           : tree + 1 < timeline->n_trees && hidden >= column[tree + 1]))
        continue;
      previous = column[tree] + hidden;
      add_level (levels, self,
                 (MoraineLevel){ .bytes = (double) previous, timeline->trees[tree], hidden > 0 });
    }
  last = g_array_index (levels, MoraineLevel, levels->len - 1);
  if (last.index + 1 == timeline->n_snapshots && last.time < 1 && timeline->is_part)
    g_array_append_vals (levels, &(MoraineLevel){ 1, last.bytes, last.index, last.is_bound }, 1);
  return levels;
}

/* As the chart draws it. */
static void
trace_shape (const Search *self, const guint64 *column, float *shape)
{
  const MoraineTimeline *timeline = self->timeline;
  g_autofree guint64 *table = g_new (guint64, 2 * (gsize) timeline->n_trees + 1);
  MoraineTimeline along = *timeline;

  along.positions = (double *) self->work;
  for (gsize tree = 0; column != NULL && tree < timeline->n_trees; tree++)
    {
      table[2 * tree] = column[tree];
      table[2 * tree + 1] = timeline->snapshots[timeline->trees[tree]].heap - column[tree];
    }
  for (guint i = 0; i < MORAINE_SHAPE_LENGTH; i++)
    {
      double share = (double) i / (MORAINE_SHAPE_LENGTH - 1);
      guint next = CLAMP (moraine_timeline_count_before (&along, share), 1, timeline->n_snapshots) -
                   (timeline->n_snapshots == 1 || share > self->work[timeline->n_snapshots - 1]);
      guint before = next - (next > 0);
      guint held = next > 0 ? moraine_timeline_find_held (timeline, next) : next;
      double way = held != MORAINE_NONE && share < self->work[next]
                       ? held == next
                       : MIN ((share - self->work[before]) /
                                  MAX (self->work[next] - self->work[before], G_MINDOUBLE),
                              1);
      guint64 sides[2][2] = { { timeline->totals[before] }, { timeline->totals[next] } };

      for (guint side = 0; column != NULL && side < 2; side++)
        moraine_estimate (timeline, table, 2, side == 0 ? before : next, sides[side]);
      shape[i] = (float) ((1 - way) * (double) sides[0][0] + way * (double) sides[1][0]);
    }
}

/* What is left of a rise that the trees explain in another way. Few trees may be wrong in that. */
static MoraineTrend
explain_away (const Search *self)
{
  return self->timeline->n_trees < self->timeline->n_snapshots / 2 ? MORAINE_TREND_UNKNOWN
                                                                   : MORAINE_TREND_LEVEL;
}

/* Whether there are too few levels to say that a series does not grow. */
static gboolean
is_too_coarse (const Search *self, const MoraineFloor *floor)
{
  const MoraineTimeline *timeline = self->timeline;
  double least = moraine_growth_get_least_gain (timeline);
  guint n_late = 0;

  if (timeline->n_snapshots < FEW_TREES)
    return timeline->longest_slope > 0
               ? timeline->totals[timeline->peak] > 0
               : floor->late.bytes >=
                     (double) timeline->totals[MIN (1, timeline->n_snapshots - 1)] + least;
  for (guint tree = 0; tree < timeline->n_trees; tree++)
    n_late += self->work[timeline->trees[tree]] >= 1 - LATE;
  return n_late < FEW_TREES && timeline->n_trees < timeline->n_snapshots && floor->noise >= least;
}

/* @column has the bytes in each tree; or is NULL for the totals. */
static MoraineGrowth
judge (Search *self, const char *name, MoraineGrowthKind kind, const guint64 *column)
{
  const MoraineTimeline *timeline = self->timeline;
  g_autoptr (GArray) levels = collect_levels (self, column, kind == MORAINE_GROWTH_OF_OWNER);
  const MoraineLevel *all = (const MoraineLevel *) levels->data;
  double left =
      MIN (all[levels->len - 1].bytes, (double) timeline->totals[timeline->n_snapshots - 1]);
  MoraineFloor floor = moraine_floor_judge (
      all, levels->len, moraine_growth_get_least_gain (timeline), !timeline->is_part);
  MoraineGrowth growth = {
    name,
    kind,
    column == NULL && is_too_coarse (self, &floor) ? MAX (floor.trend, MORAINE_TREND_UNKNOWN)
                                                   : floor.trend,
    floor.is_slight,
    floor.early.is_bound ? 0 : (guint64) floor.early.bytes,
    floor.late.is_bound ? 0 : (guint64) floor.late.bytes,
    timeline->snapshots[floor.late.index].number,
    { floor.early.time, floor.late.time },
    timeline->positions[floor.late.index] - timeline->positions[floor.early.index],
    floor.trend == MORAINE_TREND_GROWING && 2 * left < floor.early.bytes + floor.late.bytes,
  };

  if (kind == MORAINE_GROWTH_OF_OWNER && floor.trend == MORAINE_TREND_LEVEL)
    self->most_explained = MAX (self->most_explained, floor.rise);
  if (kind == MORAINE_GROWTH_OF_TOTAL && floor.trend != MORAINE_TREND_LEVEL &&
      floor.late.bytes - floor.early.bytes < MANY_OWNERS * self->most_explained)
    growth.trend = explain_away (self);
  trace_shape (self, column, growth.shape);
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
choose_owners (const Search *self)
{
  const MoraineAnalysis *analysis = self->analysis;
  const MoraineTimeline *timeline = self->timeline;
  g_autofree double *late_bytes =
      g_new0 (double, moraine_strings_count (analysis->owner_table->owners) + 1);
  GArray *owners = g_array_copy (analysis->ranking);

  for (guint tree = timeline->n_trees; tree > 0 && self->work[timeline->trees[tree - 1]] >= LATE;
       tree--)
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

static gboolean
is_small (const Search *self, const MoraineGrowth *growth, const guint64 *column)
{
  const MoraineTimeline *timeline = self->timeline;
  double least = moraine_growth_get_least_gain (timeline);

  if (growth->is_slight && moraine_growth_get_gain (growth) >= (double) growth->from_bytes)
    return TRUE;
  for (guint tree = 0; tree < timeline->n_trees; tree++)
    if (column[tree] > self->analysis->owner_table->rows[tree].unsure &&
        (double) column[tree] > MAX (least, SMALL * self->analysis->profile->run.threshold / 100 *
                                                (double) timeline->totals[timeline->trees[tree]]))
      return FALSE;
  return TRUE;
}

/* By how much the floor of the sum of two columns is higher late in a rise than early. */
static double
measure_gain_with (const Search *self, const MoraineGrowth *growth, const guint64 *column,
                   const guint64 *other)
{
  double quarter = (growth->shares.to - growth->shares.from) / 4;
  double early = INFINITY;
  double late = INFINITY;

  for (guint tree = 0; tree < self->timeline->n_trees; tree++)
    {
      double time = self->work[self->timeline->trees[tree]];
      double bytes = (double) column[tree] + (other != NULL ? (double) other[tree] : 0);

      if (time >= growth->shares.from && time <= growth->shares.from + quarter)
        early = MIN (early, bytes);
      if (time >= growth->shares.to - quarter && time <= growth->shares.to)
        late = MIN (late, bytes);
    }
  return isfinite (late - early) ? late - early : INFINITY;
}

static void
subtract (const Search *self, guint64 *sums, const guint64 *column)
{
  for (guint tree = 0; tree < self->timeline->n_trees; tree++)
    sums[tree] -= column[tree];
}

/* What an owner has only taken over from below the threshold, or a small one from the other small
 * ones, was there all along. So was what it got because the growth of others hid its callers. */
static void
discount_surfacing (Search *self, MoraineGrowth *growth, guint32 id)
{
  const MoraineOwnerTable *table = self->analysis->owner_table;
  g_autofree guint64 *column = moraine_owner_table_tabulate (table, &id, 1);
  guint late = moraine_timeline_find_tree (self->timeline, growth->snapshot);
  g_autofree guint64 *hidden = g_new (guint64, table->n_rows);

  for (guint tree = 0; tree < table->n_rows; tree++)
    hidden[tree] = table->rows[tree].below_threshold;
  if (self->analysis->profile->run.threshold > 0 &&
      4 * (is_small (self, growth, column) ? measure_gain_with (self, growth, self->small, NULL)
                                           : measure_gain_with (self, growth, column, hidden)) <
          measure_gain_with (self, growth, column, NULL))
    growth->trend = explain_away (self);
  if (column[late] <= table->rows[late].unsure &&
      2 * moraine_growth_get_gain (growth) < measure_gain_with (self, growth, self->all, NULL))
    growth->trend = MORAINE_TREND_LEVEL;
  if (growth->trend == MORAINE_TREND_GROWING)
    subtract (self, self->rest, column);
}

static void
judge_owners (Search *self)
{
  g_autoptr (GArray) owners = choose_owners (self);
  const MoraineOwnerTable *table = self->analysis->owner_table;

  for (guint first = 0; first < owners->len; first += OWNERS_AT_ONCE)
    {
      const guint32 *ids = &g_array_index (owners, guint32, first);
      guint n = MIN (owners->len - first, OWNERS_AT_ONCE);
      g_autofree guint64 *columns = moraine_owner_table_tabulate (table, ids, n);

      for (gsize i = 0; i < n; i++)
        {
          const guint64 *column = columns + i * table->n_rows;
          MoraineGrowth growth = judge (self, moraine_strings_get (table->owners, ids[i]),
                                        MORAINE_GROWTH_OF_OWNER, column);

          g_array_append_val (self->found, growth);
          if (!is_small (self, &growth, column))
            subtract (self, self->small, column);
        }
    }
  for (guint i = 0; i < owners->len; i++)
    if (g_array_index (self->found, MoraineGrowth, i).trend != MORAINE_TREND_LEVEL)
      discount_surfacing (self, &g_array_index (self->found, MoraineGrowth, i),
                          g_array_index (owners, guint32, i));
}

/* Where no owner grows, the total is judged at every snapshot, with or without a tree. As the total
 * rises, so does the threshold, and hides more of what was there all along: so the small owners
 * count only with what they add to the rest. */
static MoraineGrowth
judge_unnamed (Search *self)
{
  gboolean is_all = moraine_growth_count (self->found, MORAINE_TREND_GROWING) == 0 &&
                    self->analysis->unsplit == NULL;
  MoraineGrowth rest =
      judge (self, is_all ? MORAINE_NAME_TOTAL : MORAINE_NAME_OTHER, MORAINE_GROWTH_OF_TOTAL,
             is_all || self->timeline->n_trees == 0 ? NULL : self->rest);
  MoraineGrowth small;

  if (self->timeline->n_trees == 0)
    return rest;
  small = judge (self, MORAINE_NAME_OTHER, MORAINE_GROWTH_OF_SMALL_OWNERS, self->small);
  if (small.trend != MORAINE_TREND_GROWING || (!is_all && rest.trend != MORAINE_TREND_GROWING))
    return rest;
  if (2 * self->analysis->owner_table
              ->rows[moraine_timeline_find_tree (self->timeline, small.snapshot)]
              .below_threshold >
      small.to_bytes)
    {
      small.name = MORAINE_NAME_BELOW_THRESHOLD;
      small.kind = MORAINE_GROWTH_BELOW_THRESHOLD;
    }
  return small;
}

GArray *
moraine_growth_find (const MoraineAnalysis *analysis)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  g_autofree double *work = measure_work (timeline);
  g_autofree guint64 *all = g_new (guint64, timeline->n_trees + 1);
  g_autofree guint64 *rest = g_new (guint64, timeline->n_trees + 1);
  g_autofree guint64 *small = g_new (guint64, timeline->n_trees + 1);
  Search search = { analysis, timeline, work, g_array_new (FALSE, FALSE, sizeof (MoraineGrowth)),
                    all,      rest,     small };
  MoraineGrowth unnamed;

  if (timeline->measure != MORAINE_MEASURE_BYTES)
    return search.found;
  for (guint tree = 0; tree < timeline->n_trees; tree++)
    all[tree] = small[tree] = rest[tree] = analysis->owner_table->rows[tree].sum;
  judge_owners (&search);
  unnamed = judge_unnamed (&search);
  if (unnamed.trend == MORAINE_TREND_GROWING ||
      (unnamed.trend == MORAINE_TREND_UNKNOWN && !moraine_growth_is_uncertain (search.found)))
    g_array_append_val (search.found, unnamed);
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

gboolean
moraine_growth_is_kept (const GArray *growths)
{
  for (guint i = moraine_growth_count (growths, MORAINE_TREND_GROWING); i > 0; i--)
    if (!g_array_index (growths, MoraineGrowth, i - 1).is_freed)
      return TRUE;
  return FALSE;
}

const MoraineGrowth *
moraine_growth_look_up (const GArray *growths, const char *name)
{
  for (guint i = 0; name != NULL && i < growths->len; i++)
    if (g_str_equal (g_array_index (growths, MoraineGrowth, i).name, name))
      return &g_array_index (growths, MoraineGrowth, i);
  return NULL;
}

/* Only the last fall is left out. */
guint
moraine_growth_find_end (const MoraineTimeline *timeline)
{
  g_autofree MoraineLevel *levels = g_new0 (MoraineLevel, timeline->n_snapshots);
  g_autofree double *work = measure_work (timeline);
  guint n;

  if (moraine_measure_accumulates (timeline->measure))
    return timeline->n_snapshots - 1;
  for (guint i = 0; i < timeline->n_snapshots; i++)
    levels[i] = (MoraineLevel){ work[i], (double) timeline->snapshots[i].heap };
  for (n = timeline->n_snapshots;
       n > 1 && levels[n - 2].bytes >= (1 - LEAST_SHARE_OF_PEAK) * levels[n - 1].bytes;)
    n--;
  n = MAX (n, moraine_floor_count_working (levels, timeline->n_snapshots));
  return timeline->trees[MAX (moraine_timeline_count_trees_before (timeline, n), 1) - 1];
}
