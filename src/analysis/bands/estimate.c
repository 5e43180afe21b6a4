#include "analysis/bands/estimate.h"

#include <string.h>

/* So small a share of the heap is not worth hatching between two trees. */
#define TOLERANCE 0.03

/* So many trees on either side are looked at, and so many snapshots between two of them. */
#define TREE_REACH 8
#define STEP_REACH 128

/* Shares of the area under the chart. */
#define MUCH_UNEXPLAINED 0.1

/* A snapshot without a tree, and what is known on either side of it. */
typedef struct
{
  const MoraineTimeline *timeline;
  const guint64 *table;
  guint n; /* parts */
  guint index;
  guint64 heap;
  guint next_tree; /* a position in `trees` */

  guint first; /* the snapshots at which the parts are `before` and `after` */
  guint last;
  guint64 *before;
  guint64 *after;
  guint64 *least; /* of those two */
  guint64 *most;
} Gap;

static guint64
get_heap (const Gap *gap, guint index)
{
  return gap->timeline->snapshots[index].heap;
}

static const guint64 *
get_tree (const Gap *gap, gsize tree)
{
  return gap->table + tree * gap->n;
}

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

/* Moves each part towards its goal by the same share of the way, until they add up to the heap. */
static void
move_to_heap (const Gap *gap, const guint64 *goals, guint64 *parts)
{
  guint64 amount = distance (add_up (parts, gap->n), gap->heap);
  double share =
      (double) amount / (double) MAX (distance (add_up (parts, gap->n), add_up (goals, gap->n)), 1);

  for (guint i = 0; i < gap->n; i++)
    amount -=
        step_towards (&parts[i], goals[i],
                      MIN ((guint64) (share * (double) distance (parts[i], goals[i])), amount));

  /* What rounding has left goes by size, so that the order of the parts does not matter. */
  while (amount > 0)
    {
      guint furthest = 0;

      for (guint i = 1; i < gap->n; i++)
        if (distance (parts[i], goals[i]) > distance (parts[furthest], goals[furthest]))
          furthest = i;
      amount -= step_towards (&parts[furthest], goals[furthest], amount);
    }
}

/* An empty heap at the start is as good as a tree. Where one side has none, the other stands in. */
static void
find_sides (Gap *gap)
{
  const MoraineTimeline *timeline = gap->timeline;
  gboolean has_before = gap->next_tree > 0;
  gboolean has_after = gap->next_tree < timeline->n_trees;
  gsize size = gap->n * sizeof (guint64);

  gap->first = has_before ? timeline->trees[gap->next_tree - 1] : 0;
  gap->last = has_after ? timeline->trees[gap->next_tree] : timeline->n_snapshots - 1;
  if (has_before || get_heap (gap, 0) > 0)
    memcpy (gap->before, get_tree (gap, gap->next_tree - has_before), size);
  memcpy (gap->after, get_tree (gap, gap->next_tree - !has_after), size);
}

/* The part whose change from tree to tree is @change; or else one that is nearly all of that rise.
 * After the last tree, the change that is looked for is all that a part has. */
static guint
find_changed_part (const Gap *gap, gboolean is_last, guint64 change)
{
  guint nearly = gap->n;

  for (guint part = 0; part < gap->n; part++)
    {
      guint64 own = (is_last ? 0 : gap->after[part]) - gap->before[part];

      if (own == change)
        return part;
      if ((gint64) change > 0 && (double) (change - own) < TOLERANCE * (double) change)
        nearly = part;
    }
  return nearly;
}

/* Where the heap changes in one step by as much as a part does, that is when the part changed;
 * unless the heap later falls too far for the block to be still there. */
static void
name_blocks (Gap *gap)
{
  gboolean is_last = gap->next_tree == gap->timeline->n_trees;
  guint64 freed = 0;

  for (guint i = 0; i < gap->n; i++)
    freed += gap->before[i] - MIN (gap->before[i], gap->after[i]);
  for (guint step = gap->first + 1; step <= gap->last; step++)
    {
      guint64 change = get_heap (gap, step) - get_heap (gap, step - 1);
      guint part = find_changed_part (gap, is_last, change);
      guint later = step;

      if (change == 0 || part == gap->n)
        continue;
      if (is_last && gap->index >= step)
        gap->after[part] = 0;
      while (later <= gap->last && get_heap (gap, later) + freed >= get_heap (gap, step))
        later++;
      if (later > gap->last || gap->after[part] < gap->before[part])
        gap->before[part] = gap->after[part] =
            gap->index >= step ? gap->after[part] : gap->before[part];
    }
}

/* Whether the heap is @known but for one part, which has a size that it has in a tree nearby. */
static gboolean
recognise (const Gap *gap, const guint64 *known, guint64 *parts)
{
  guint64 change = gap->heap - add_up (known, gap->n);
  guint end = MIN (gap->next_tree + TREE_REACH, gap->timeline->n_trees);
  guint found = MORAINE_NONE;

  for (guint tree = gap->next_tree - MIN (gap->next_tree, TREE_REACH); change != 0 && tree < end;
       tree++)
    for (guint i = 0; i < gap->n; i++)
      if (get_tree (gap, tree)[i] - known[i] == change && i != found)
        {
          if (found != MORAINE_NONE)
            return FALSE;
          found = i;
        }
  if (found == MORAINE_NONE)
    return FALSE;
  memcpy (parts, known, gap->n * sizeof *parts);
  parts[found] += change;
  return TRUE;
}

/* Each part lies between two bounds, and keeps what the others cannot hold of the heap. Returns
 * whether that leaves much open. */
static gboolean
keep_what_is_sure (const Gap *gap, const guint64 *least, const guint64 *most, guint64 *parts)
{
  guint64 lack = add_up (most, gap->n) - gap->heap;

  for (guint i = 0; i < gap->n; i++)
    parts[i] = most[i] - MIN (most[i] - least[i], lack);
  return (double) (gap->heap - add_up (parts, gap->n)) > TOLERANCE * (double) gap->heap;
}

/* The parts that change do so as the heap does, unless that goes to and fro. */
static void
fit_between (const Gap *gap, guint64 *parts)
{
  const double *positions = gap->timeline->positions;
  double room = (double) (add_up (gap->most, gap->n) - add_up (gap->least, gap->n));
  double progress = (positions[gap->index] - positions[gap->first]) /
                    MAX (positions[gap->last] - positions[gap->first], 1);
  double moved = 0;
  double moved_here = 0;

  for (guint step = gap->first + 1; gap->last - gap->first <= STEP_REACH && step <= gap->last;
       step++)
    {
      moved += (double) distance (get_heap (gap, step), get_heap (gap, step - 1));
      moved_here = step <= gap->index ? moved : moved_here;
      progress = moved_here / MAX (moved, 1);
    }
  if (moved > 2 * room && keep_what_is_sure (gap, gap->least, gap->most, parts))
    return;
  for (guint i = 0; i < gap->n; i++)
    {
      parts[i] = gap->before[i];
      step_towards (&parts[i], gap->after[i],
                    (guint64) (progress * (double) (gap->most[i] - gap->least[i])));
    }
  move_to_heap (gap, add_up (parts, gap->n) < gap->heap ? gap->most : gap->least, parts);
}

/* Those let go that change anyway; if that is not enough, those that differ in the trees further
 * off; and at last any. */
static void
fit_below (const Gap *gap, guint64 *parts)
{
  guint64 *floor = g_newa (guint64, gap->n);
  guint n_trees = gap->timeline->n_trees;

  for (guint i = 0; i < gap->n; i++)
    floor[i] = gap->least[i] == gap->most[i] ? gap->least[i] : 0;
  for (guint reach = 1; add_up (floor, gap->n) > gap->heap && reach < 2 * n_trees;
       reach += reach < TREE_REACH ? 1 : reach)
    for (guint i = 0; i < gap->n; i++)
      if (get_tree (gap, gap->next_tree - MIN (gap->next_tree, reach + 1))[i] != floor[i] ||
          get_tree (gap, MIN (gap->next_tree + reach, n_trees - 1))[i] != floor[i])
        floor[i] = 0;
  if (add_up (floor, gap->n) > gap->heap)
    memset (floor, 0, gap->n * sizeof *floor);
  if (!keep_what_is_sure (gap, floor, gap->least, parts))
    move_to_heap (gap, gap->least, parts);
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

guint64
moraine_estimate (const MoraineTimeline *timeline, const guint64 *table, guint n_parts, guint index,
                  guint64 *parts)
{
  guint64 *rows = memset (g_newa (guint64, 4 * (gsize) n_parts), 0, 4 * sizeof *rows * n_parts);
  Gap gap = { timeline,
              table,
              n_parts,
              index,
              timeline->snapshots[index].heap,
              moraine_timeline_count_trees_before (timeline, index),
              .before = rows,
              rows + n_parts,
              rows + 2 * (gsize) n_parts,
              rows + 3 * (gsize) n_parts };

  if (timeline->n_trees == 0 || moraine_snapshot_has_tree (&timeline->snapshots[index]))
    {
      memcpy (parts, timeline->n_trees > 0 ? get_tree (&gap, gap.next_tree) : rows,
              n_parts * sizeof *parts);
      return timeline->n_trees > 0 ? 0 : gap.heap;
    }

  find_sides (&gap);
  if (gap.last - gap.first <= STEP_REACH)
    name_blocks (&gap);
  for (guint i = 0; i < n_parts; i++)
    {
      gap.least[i] = MIN (gap.before[i], gap.after[i]);
      gap.most[i] = MAX (gap.before[i], gap.after[i]);
    }
  if (recognise (&gap, gap.least, parts) || recognise (&gap, gap.most, parts))
    return 0;
  if (gap.heap >= add_up (gap.most, n_parts))
    memcpy (parts, gap.most, n_parts * sizeof *parts);
  else if (gap.heap >= add_up (gap.least, n_parts))
    fit_between (&gap, parts);
  else
    fit_below (&gap, parts);
  return gap.heap - add_up (parts, n_parts);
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
