#include "analysis/estimate.h"

#include <string.h>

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

/* Moves each part towards its goal by the same share of the way, until they have moved @amount
 * in all or have arrived. Returns what is left of @amount. */
static guint64
move_towards (guint64 *parts, const guint64 *goals, guint n, guint64 amount)
{
  guint64 room = 0;
  guint64 left_over;

  for (guint i = 0; i < n; i++)
    room += distance (parts[i], goals[i]);
  left_over = amount - MIN (amount, room);
  amount -= left_over;

  for (guint i = 0; i < n && amount > 0; i++)
    {
      guint64 way = distance (parts[i], goals[i]);
      guint64 step = (guint64) ((double) amount / (double) room * (double) way);

      /* Whatever the rounding, the parts still to come must be able to take the rest. */
      room -= way;
      step = CLAMP (step, amount - MIN (amount, room), MIN (way, amount));
      parts[i] = goals[i] > parts[i] ? parts[i] + step : parts[i] - step;
      amount -= step;
    }
  return left_over;
}

static guint64
fit (const guint64 *before, const guint64 *after, guint n, double progress, guint64 heap,
     guint64 *parts)
{
  guint64 *goals = g_newa0 (guint64, n);
  guint64 sum;
  guint64 left_over;

  for (guint i = 0; i < n; i++)
    {
      guint64 way = distance (before[i], after[i]);
      guint64 step = MIN ((guint64) (progress * (double) way), way);

      parts[i] = after[i] > before[i] ? before[i] + step : before[i] - step;
    }

  sum = add_up (parts, n);
  for (guint i = 0; i < n; i++)
    goals[i] = sum < heap ? MAX (before[i], after[i]) : MIN (before[i], after[i]);
  left_over = move_towards (parts, goals, n, distance (sum, heap));
  if (sum < heap)
    return left_over;

  memset (goals, 0, n * sizeof *goals);
  return move_towards (parts, goals, n, left_over);
}

guint64
moraine_estimate (const MoraineTimeline *timeline, const guint64 *table, guint n_parts, guint index,
                  guint64 *parts)
{
  const MoraineSnapshot *snapshot = &timeline->snapshots[index];
  gsize next = moraine_timeline_count_trees_before (timeline, index);
  gsize previous;
  double from;
  double to;

  if (timeline->n_trees == 0)
    {
      memset (parts, 0, n_parts * sizeof *parts);
      return snapshot->heap;
    }
  if (moraine_snapshot_has_tree (snapshot))
    {
      memcpy (parts, table + next * n_parts, n_parts * sizeof *parts);
      return 0;
    }

  previous = next > 0 ? next - 1 : next;
  next = MIN (next, timeline->n_trees - 1);
  from = timeline->positions[timeline->trees[previous]];
  to = timeline->positions[timeline->trees[next]];
  return fit (table + previous * n_parts, table + next * n_parts, n_parts,
              to > from ? (timeline->positions[index] - from) / (to - from) : 0.5, snapshot->heap,
              parts);
}
