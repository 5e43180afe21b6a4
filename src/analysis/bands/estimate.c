#include "analysis/bands/estimate.h"

#include <string.h>

#include "model/maths.h"

/* A heap that is no further than this outside those of the two trees still lies between them. */
#define TOLERANCE 0.03

/* A part is level if it varies by no more than this share. */
#define LEVEL 0.25

/* Level parts shrink together by up to this share to fit a heap. Beyond that, some have gone. */
#define MOST_SHRINKING 0.1

/* How many snapshots on either side are searched for a dip. */
#define DIP_REACH 12

/* Shares of the area under the chart. */
#define MUCH_UNEXPLAINED 0.1

/* The rows of the two trees on either side of a snapshot, and of the next one beyond each. Where
 * there is no such tree, the nearest stands in for it. */
typedef struct
{
  const guint64 *earlier;
  const guint64 *before;
  const guint64 *after;
  const guint64 *later;
  guint n_parts;
} Rows;

static guint64
add_up (const guint64 *values, guint n)
{
  guint64 sum = 0;

  for (guint i = 0; i < n; i++)
    sum += values[i];
  return sum;
}

static guint64
distance (guint64 a, guint64 b)
{
  return MAX (a, b) - MIN (a, b);
}

/* Returns the step, which stops at the goal. */
static guint64
step_towards (guint64 *part, guint64 goal, guint64 step)
{
  step = MIN (step, distance (*part, goal));
  *part = goal > *part ? *part + step : *part - step;
  return step;
}

/* Moves each part towards its goal by the same share of the way, until they have moved @amount
 * in all or have arrived. Returns what is left of @amount. */
static guint64
move_towards (guint64 *parts, const guint64 *goals, guint n, guint64 amount)
{
  guint64 room = 0;
  guint64 left_over;
  double share;

  for (guint i = 0; i < n; i++)
    room += distance (parts[i], goals[i]);
  left_over = amount - MIN (amount, room);
  amount -= left_over;
  share = (double) amount / (double) MAX (room, 1);

  for (guint i = 0; i < n; i++)
    amount -=
        step_towards (&parts[i], goals[i],
                      MIN ((guint64) (share * (double) distance (parts[i], goals[i])), amount));

  /* What rounding has left goes by size, so that the order of the parts does not matter. */
  while (amount > 0)
    {
      guint furthest = 0;

      for (guint i = 1; i < n; i++)
        if (distance (parts[i], goals[i]) > distance (parts[furthest], goals[furthest]))
          furthest = i;
      amount -= step_towards (&parts[furthest], goals[furthest], amount);
    }
  return left_over;
}

static void
interpolate (const Rows *rows, double progress, guint64 *parts)
{
  for (guint i = 0; i < rows->n_parts; i++)
    {
      guint64 way = distance (rows->before[i], rows->after[i]);
      guint64 step = MIN ((guint64) (progress * (double) way), way);

      parts[i] = rows->after[i] > rows->before[i] ? rows->before[i] + step : rows->before[i] - step;
    }
}

/* Within their two values; only if that is still too much do all shrink. */
static void
move_to_heap (const Rows *rows, guint64 heap, guint64 *parts)
{
  guint n = rows->n_parts;
  guint64 *goals = g_newa0 (guint64, n);
  guint64 sum = add_up (parts, n);
  guint64 left_over;

  for (guint i = 0; i < n; i++)
    goals[i] =
        sum < heap ? MAX (rows->before[i], rows->after[i]) : MIN (rows->before[i], rows->after[i]);
  left_over = move_towards (parts, goals, n, distance (sum, heap));
  memset (goals, 0, n * sizeof *goals);
  if (sum > heap)
    move_towards (parts, goals, n, left_over);
}

static guint64
get_least (const Rows *rows, guint i)
{
  return MIN (MIN (rows->earlier[i], rows->before[i]), MIN (rows->after[i], rows->later[i]));
}

typedef enum
{
  IS_LEVEL,
  HAS_TREND, /* it moves one way through all four trees */
  IS_RESTLESS,
} Temper;

static Temper
find_temper (const Rows *rows, guint i)
{
  guint64 before = rows->before[i];
  guint64 after = rows->after[i];
  int way = MORAINE_COMPARE (after, before);

  if ((double) get_least (rows, i) >=
      (1 - LEVEL) * (double) MAX (MAX (rows->earlier[i], before), MAX (after, rows->later[i])))
    return IS_LEVEL;
  return (rows->earlier == rows->before || MORAINE_COMPARE (before, rows->earlier[i]) == way) &&
                 (rows->later == rows->after || MORAINE_COMPARE (rows->later[i], after) == way) &&
                 way != 0
             ? HAS_TREND
             : IS_RESTLESS;
}

/* Cuts each part of at least this temper down to what is sure: what the others cannot hold of the
 * @heap, or its value in @least if that is more. */
static void
keep_what_is_sure (const Rows *rows, Temper temper, guint64 heap, const guint64 *least,
                   guint64 *parts)
{
  double others = 0;
  guint64 *most = g_newa (guint64, rows->n_parts + 1);

  for (guint i = 0; i < rows->n_parts; i++)
    {
      most[i] = find_temper (rows, i) >= temper ? MAX (rows->before[i], rows->after[i]) : parts[i];
      others += (double) most[i];
    }
  for (guint i = 0; i < rows->n_parts; i++)
    if (find_temper (rows, i) >= temper)
      {
        double sure = CLAMP ((double) heap - (others - (double) most[i]), 0, (double) parts[i]);

        parts[i] = MIN (MAX ((guint64) sure, least != NULL ? least[i] : 0), parts[i]);
      }
}

/* Where several parts are restless, the heap does not say which of them has moved. If it dips on
 * the way, even what both trees give one may have gone. */
static void
fit_between (const Rows *rows, guint64 heap, gboolean dips, guint64 *parts)
{
  guint64 *least = g_newa0 (guint64, rows->n_parts + 1);
  guint64 *sure = g_newa0 (guint64, rows->n_parts + 1);

  move_to_heap (rows, heap, parts);
  for (guint i = 0; i < rows->n_parts; i++)
    {
      least[i] = dips ? get_least (rows, i) : MIN (rows->before[i], rows->after[i]);
      sure[i] = parts[i];
    }
  keep_what_is_sure (rows, dips ? HAS_TREND : IS_RESTLESS, heap, least, sure);
  if ((double) (heap - add_up (sure, rows->n_parts)) > TOLERANCE * (double) heap)
    memcpy (parts, sure, rows->n_parts * sizeof *parts);
}

static void
fit_above (const Rows *rows, guint64 heap, guint64 *parts)
{
  for (guint i = 0; i < rows->n_parts; i++)
    if (find_temper (rows, i) == IS_RESTLESS)
      parts[i] = MIN (rows->before[i], rows->after[i]);
  if (add_up (parts, rows->n_parts) > heap)
    move_to_heap (rows, heap, parts);
}

/* Whether the parts would have to shrink by more than @share to fit @heap. */
static gboolean
overflows (const Rows *rows, const guint64 *parts, guint64 heap, double share)
{
  return (double) add_up (parts, rows->n_parts) * (1 - share) > (double) heap;
}

/* The restless let go first, then those with a trend, and the level ones last. */
static void
fit_below (const Rows *rows, guint64 heap, guint64 *parts)
{
  guint64 *least = g_newa0 (guint64, rows->n_parts + 1);
  guint64 *nothing = g_newa0 (guint64, rows->n_parts + 1);
  guint64 sum;

  for (guint i = 0; i < rows->n_parts; i++)
    {
      parts[i] = MIN (rows->before[i], rows->after[i]);
      least[i] = get_least (rows, i);
    }
  keep_what_is_sure (rows, IS_RESTLESS, heap, least, parts);
  if (overflows (rows, parts, heap, TOLERANCE))
    keep_what_is_sure (rows, IS_RESTLESS, heap, NULL, parts);
  if (overflows (rows, parts, heap, TOLERANCE))
    keep_what_is_sure (rows, HAS_TREND, heap, NULL, parts);
  if (overflows (rows, parts, heap, MOST_SHRINKING))
    keep_what_is_sure (rows, IS_LEVEL, heap, NULL, parts);

  for (guint i = 0; i < rows->n_parts; i++)
    least[i] = find_temper (rows, i) == IS_LEVEL ? parts[i] : 0;
  sum = add_up (parts, rows->n_parts);
  sum = move_towards (parts, least, rows->n_parts, sum - MIN (sum, heap));
  move_towards (parts, nothing, rows->n_parts, sum);
}

/* The positions in `trees` of those on either side of a snapshot that has none. */
static void
find_neighbours (const MoraineTimeline *timeline, guint index, gsize *before, gsize *after)
{
  gsize n_before = moraine_timeline_count_trees_before (timeline, index);

  *before = n_before - (n_before > 0);
  *after = MIN (n_before, timeline->n_trees - 1);
}

/* How far the heap at @index lies above both trees' heaps, or if negative, below both. */
static double
measure_excess (const MoraineTimeline *timeline, guint index, gsize before, gsize after)
{
  double heap = (double) timeline->snapshots[index].heap;
  double first = (double) timeline->snapshots[timeline->trees[before]].heap;
  double second = (double) timeline->snapshots[timeline->trees[after]].heap;
  double excess = heap - CLAMP (heap, MIN (first, second), MAX (first, second));

  return ABS (excess) > TOLERANCE * heap ? excess : 0;
}

static gboolean
dips_nearby (const MoraineTimeline *timeline, guint index, gsize before, gsize after)
{
  guint first = MAX (timeline->trees[before], index - MIN (index, DIP_REACH));
  guint end = MIN (timeline->trees[after], index + DIP_REACH);

  for (guint other = first; other < end; other++)
    if (measure_excess (timeline, other, before, after) < 0)
      return TRUE;
  return FALSE;
}

guint64
moraine_estimate (const MoraineTimeline *timeline, const guint64 *table, guint n_parts, guint index,
                  guint64 *parts)
{
  const MoraineSnapshot *snapshot = &timeline->snapshots[index];
  gsize before;
  gsize after;
  Rows rows;
  double from;
  double to;
  double excess;

  if (timeline->n_trees == 0)
    {
      memset (parts, 0, n_parts * sizeof *parts);
      return snapshot->heap;
    }
  find_neighbours (timeline, index, &before, &after);
  if (moraine_snapshot_has_tree (snapshot))
    {
      memcpy (parts, table + after * n_parts, n_parts * sizeof *parts);
      return 0;
    }

  rows = (Rows){ table + (before - (before > 0)) * n_parts, table + before * n_parts,
                 table + after * n_parts, table + MIN (after + 1, timeline->n_trees - 1) * n_parts,
                 n_parts };
  from = timeline->positions[timeline->trees[before]];
  to = timeline->positions[timeline->trees[after]];
  interpolate (&rows, to > from ? (timeline->positions[index] - from) / (to - from) : 0.5, parts);
  excess = measure_excess (timeline, index, before, after);
  if (excess > 0)
    fit_above (&rows, snapshot->heap, parts);
  else if (excess < 0)
    fit_below (&rows, snapshot->heap, parts);
  else
    fit_between (&rows, snapshot->heap, dips_nearby (timeline, index, before, after), parts);
  return snapshot->heap - add_up (parts, n_parts);
}

gboolean
moraine_estimate_is_unreliable (const MoraineTimeline *timeline)
{
  double unexplained = 0;
  double area = 0;

  for (guint i = 1; timeline->n_trees > 0 && i < timeline->n_snapshots; i++)
    {
      double span =
          timeline->positions[MIN (i + 1, timeline->n_snapshots - 1)] - timeline->positions[i - 1];
      double heap = (double) timeline->snapshots[i].heap;
      gsize before;
      gsize after;

      area += span * heap;
      if (moraine_snapshot_has_tree (&timeline->snapshots[i]))
        continue;
      find_neighbours (timeline, i, &before, &after);
      unexplained += span * MIN (ABS (measure_excess (timeline, i, before, after)), heap);
    }
  return unexplained > MUCH_UNEXPLAINED * area;
}
