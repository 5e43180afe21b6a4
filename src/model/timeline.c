#include "model/timeline.h"

#include <math.h>

#define MARK_TOLERANCE 0.05

typedef gboolean (*IsBefore) (const MoraineTimeline *self, guint i, gconstpointer key);

/* How many of @n ordered things lie before @key. */
static inline guint
bisect (const MoraineTimeline *self, guint n, IsBefore is_before, gconstpointer key)
{
  guint low = 0;

  while (low < n)
    {
      guint middle = low + (n - low) / 2;

      if (is_before (self, middle, key))
        low = middle + 1;
      else
        n = middle;
    }
  return low;
}

static gboolean
number_is_before (const MoraineTimeline *self, guint i, gconstpointer key)
{
  return self->snapshots[i].number < *(const guint64 *) key;
}

static gboolean
position_is_before (const MoraineTimeline *self, guint i, gconstpointer key)
{
  return self->positions[i] < *(const double *) key;
}

static gboolean
tree_is_before (const MoraineTimeline *self, guint i, gconstpointer key)
{
  return self->trees[i] < *(const guint *) key;
}

void
moraine_timeline_find_peaks (MoraineTimeline *self)
{
  self->peak = moraine_timeline_find_largest (self, 0, self->n_snapshots);
  self->largest_tree = self->n_trees > 0 ? self->trees[0] : MORAINE_NONE;
  for (guint tree = 0; tree < self->n_trees; tree++)
    if (self->totals[self->trees[tree]] > self->totals[self->largest_tree])
      self->largest_tree = self->trees[tree];
  if (self->n_trees > 0 && self->totals[self->largest_tree] == self->totals[self->peak])
    self->peak = self->largest_tree;
}

MoraineTimeline *
moraine_timeline_new (GArray *snapshots, MoraineTimeUnit unit, gint64 marked)
{
  MoraineTimeline *self = g_new0 (MoraineTimeline, 1);
  guint n = snapshots->len;
  guint64 latest = 0;

  self->unit = unit;
  self->n_snapshots = n;
  self->snapshots = (MoraineSnapshot *) g_array_free (snapshots, FALSE);
  self->positions = g_new (double, n);
  self->totals = g_new (guint64, n);
  self->trees = g_new (guint, n);

  for (guint i = 0; i < n; i++)
    {
      latest = MAX (latest, self->snapshots[i].time);
      self->positions[i] = (double) latest;
      self->totals[i] = moraine_snapshot_total (&self->snapshots[i]);
      if (moraine_snapshot_has_tree (&self->snapshots[i]))
        self->trees[self->n_trees++] = i;
    }

  moraine_timeline_find_peaks (self);
  self->marked_peak = marked >= 0 ? moraine_timeline_find_number (self, marked) : MORAINE_NONE;
  return self;
}

void
moraine_timeline_free (MoraineTimeline *self)
{
  g_free (self->snapshots);
  g_free (self->positions);
  g_free (self->totals);
  g_free (self->working_times);
  g_free (self->trees);
  g_free (self);
}

guint
moraine_timeline_find_number (const MoraineTimeline *self, guint64 number)
{
  guint i = bisect (self, self->n_snapshots, number_is_before, &number);

  return i < self->n_snapshots && self->snapshots[i].number == number ? i : MORAINE_NONE;
}

guint
moraine_timeline_find_same (const MoraineTimeline *self, const MoraineTimeline *other, guint index)
{
  guint same = moraine_timeline_find_number (self, other->snapshots[index].number);
  guint first = moraine_timeline_count_before (self, other->positions[index]);
  guint end = moraine_timeline_count_through (self, other->positions[index]);

  if (same != MORAINE_NONE && self->snapshots[same].time == other->snapshots[index].time)
    return same;
  for (same = first; same < end; same++)
    if (self->snapshots[same].heap == other->snapshots[index].heap)
      return same;
  return MAX (end, 1) - 1;
}

MoraineRange
moraine_timeline_get_extent (const MoraineTimeline *self)
{
  MoraineRange extent = { self->positions[0], self->positions[self->n_snapshots - 1] };

  if (extent.from < extent.to)
    return extent;
  return (MoraineRange){ 0, MAX (2 * extent.to, 1) };
}

MoraineLargestParts
moraine_timeline_measure_parts (const MoraineTimeline *self)
{
  MoraineLargestParts largest = { 0 };

  for (const MoraineSnapshot *at = self->snapshots; at < self->snapshots + self->n_snapshots; at++)
    largest = (MoraineLargestParts){ MAX (largest.heap, at->heap), MAX (largest.extra, at->extra),
                                     MAX (largest.stacks, at->stacks),
                                     MAX (largest.resident, at->resident) };
  return largest;
}

guint64
moraine_timeline_get_mean (const MoraineTimeline *self)
{
  double length = self->positions[self->n_snapshots - 1] - self->positions[0];
  long double sum = 0;

  for (guint i = 0; i < self->n_snapshots; i++)
    if (length <= 0)
      sum += (long double) self->totals[i] / self->n_snapshots;
    else if (i > 0)
      sum += ((long double) self->totals[i - 1] + self->totals[i]) / 2 *
             (self->positions[i] - self->positions[i - 1]) / length;
  return (guint64) roundl (sum);
}

guint
moraine_timeline_count_before (const MoraineTimeline *self, double position)
{
  return bisect (self, self->n_snapshots, position_is_before, &position);
}

guint
moraine_timeline_count_through (const MoraineTimeline *self, double position)
{
  return moraine_timeline_count_before (self, nextafter (position, INFINITY));
}

guint
moraine_timeline_count_trees_before (const MoraineTimeline *self, guint index)
{
  return bisect (self, self->n_trees, tree_is_before, &index);
}

guint
moraine_timeline_find_tree (const MoraineTimeline *self, guint64 number)
{
  guint index = moraine_timeline_find_number (self, number);

  return index != MORAINE_NONE && moraine_snapshot_has_tree (&self->snapshots[index])
             ? moraine_timeline_count_trees_before (self, index)
             : MORAINE_NONE;
}

guint
moraine_timeline_previous_tree (const MoraineTimeline *self, guint index)
{
  guint before = moraine_timeline_count_trees_before (self, index);

  return before > 0 ? self->trees[before - 1] : MORAINE_NONE;
}

guint
moraine_timeline_next_tree (const MoraineTimeline *self, guint index)
{
  guint through = moraine_timeline_count_trees_before (self, index + 1);

  return through < self->n_trees ? self->trees[through] : MORAINE_NONE;
}

guint
moraine_timeline_nearest_tree (const MoraineTimeline *self, guint index)
{
  guint previous = moraine_timeline_previous_tree (self, index + 1);
  guint next = moraine_timeline_next_tree (self, index);
  double here = self->positions[index];

  if (previous == MORAINE_NONE || next == MORAINE_NONE)
    return MIN (previous, next);
  return here - self->positions[previous] <= self->positions[next] - here ? previous : next;
}

guint
moraine_timeline_find_largest (const MoraineTimeline *self, guint first, guint end)
{
  guint64 most = 0;

  for (guint i = first; i < end; i++)
    most = MAX (most, self->totals[i]);
  while (self->totals[first] != most)
    first++;
  return first;
}

guint
moraine_timeline_choose_snapshot (const MoraineTimeline *self, MoraineRange range)
{
  guint first = MIN (moraine_timeline_count_before (self, range.from), self->n_snapshots - 1);
  guint end = MAX (moraine_timeline_count_through (self, range.to), first + 1);
  guint best = MORAINE_NONE;

  for (guint tree = moraine_timeline_count_trees_before (self, first);
       tree < self->n_trees && self->trees[tree] < end; tree++)
    if (best == MORAINE_NONE || self->totals[self->trees[tree]] > self->totals[best])
      best = self->trees[tree];
  return best != MORAINE_NONE ? best : moraine_timeline_find_largest (self, first, end);
}

gboolean
moraine_timeline_mark_misleads (const MoraineTimeline *self)
{
  return self->marked_peak != MORAINE_NONE && self->coverage != MORAINE_TIMELINE_PARTIAL &&
         (double) self->totals[self->peak] >
             (double) self->totals[self->marked_peak] * (1 + MARK_TOLERANCE);
}
