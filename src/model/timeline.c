#include "model/timeline.h"

#include <math.h>
#include <stdlib.h>

#include "model/maths.h"

#define MARK_TOLERANCE 0.05

/* A gap is long from so many times the usual one on: that which a quarter of the gaps are below. */
#define LONG_GAP 4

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

  self->end = (double) latest;
  self->longest_slope = INFINITY;
  self->early_peak = MORAINE_NONE;
  moraine_timeline_find_peaks (self);
  self->marked_peak = marked >= 0 ? moraine_timeline_find_number (self, marked) : MORAINE_NONE;
  return self;
}

MoraineTimeline *
moraine_timeline_new_like (const MoraineTimeline *like, GArray *snapshots)
{
  MoraineTimeline *self =
      moraine_timeline_new (snapshots, like->unit, moraine_timeline_get_marked (like));

  self->coverage = like->coverage;
  self->measure = like->measure;
  self->positions[0] = MAX (self->positions[0], like->positions[0]);
  self->end = like->end;
  self->longest_slope = like->longest_slope;
  self->early_peak = like->early_peak != MORAINE_NONE ? self->marked_peak : MORAINE_NONE;
  self->is_part = like->is_part;
  return self;
}

void
moraine_timeline_free (MoraineTimeline *self)
{
  g_free (self->snapshots);
  g_free (self->positions);
  g_free (self->totals);
  g_free (self->allocations);
  g_free (self->trees);
  g_free (self);
}

void
moraine_timeline_find_steps (MoraineTimeline *self, guint table_size)
{
  g_autofree double *gaps = g_new (double, self->n_snapshots);
  guint n = 0;

  for (guint i = 1; i < self->n_snapshots; i++)
    if (self->positions[i] > self->positions[i - 1])
      gaps[n++] = self->positions[i] - self->positions[i - 1];
  qsort (gaps, n, sizeof *gaps, moraine_maths_compare);
  if (self->snapshots[0].time == 0 &&
      self->snapshots[self->n_snapshots - 1].number + 1 < table_size / 2)
    self->longest_slope = 0;
  else if (n > 0)
    self->longest_slope = LONG_GAP * gaps[n / 4];
  self->early_peak = table_size > 0 ? self->marked_peak : MORAINE_NONE;
}

static gboolean
is_flat (const MoraineTimeline *self, guint index)
{
  return index > 0 && index < self->n_snapshots &&
         self->positions[index] > self->positions[index - 1] &&
         moraine_snapshot_total (&self->snapshots[index]) ==
             moraine_snapshot_total (&self->snapshots[index - 1]);
}

/* Events are also rare beside a gap in which there was none. A snapshot follows its event, but
 * Massif takes the peak's before memory is freed: that level was reached, and does not last. */
guint
moraine_timeline_find_held (const MoraineTimeline *self, guint index)
{
  gboolean is_long = self->positions[index] - self->positions[index - 1] > self->longest_slope;

  if (self->unit == MORAINE_TIME_BYTES || self->coverage == MORAINE_TIMELINE_PARTIAL ||
      self->snapshots[index].number != self->snapshots[index - 1].number + 1 ||
      !(is_long || is_flat (self, index - 1) || is_flat (self, index + 1)))
    return MORAINE_NONE;
  return is_long && (index == self->early_peak || index - 1 == self->early_peak) ? index
                                                                                 : index - 1;
}

MoraineBlend
moraine_timeline_locate (const MoraineTimeline *self, double position)
{
  guint next = moraine_timeline_count_through (self, position);
  guint held = next == 0 || next == self->n_snapshots || self->positions[next - 1] == position
                   ? next - (next > 0)
                   : moraine_timeline_find_held (self, next);

  if (held != MORAINE_NONE)
    return (MoraineBlend){ held, held };
  return (MoraineBlend){ next - 1, next,
                         (position - self->positions[next - 1]) /
                             (self->positions[next] - self->positions[next - 1]) };
}

gboolean
moraine_timeline_find_ends (const MoraineTimeline *self, MoraineRange range, guint *first,
                            guint *last)
{
  MoraineBlend start = moraine_timeline_locate (self, range.from);
  MoraineBlend end = moraine_timeline_locate (self, range.to);
  guint n_before = moraine_timeline_count_before (self, range.from);

  *first = moraine_measure_accumulates (self->measure) ? n_before - (n_before > 0)
                                                       : MIN (start.to, n_before);
  *last = end.from;
  if (*first <= *last)
    return TRUE;
  *first = end.from;
  *last = start.to;
  return FALSE;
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
  MoraineRange extent = { self->positions[0], self->end };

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
  guint last = self->n_snapshots - 1;
  double length = self->end - self->positions[0];
  long double area = (long double) self->totals[last] * (self->end - self->positions[last]);
  long double sum = self->totals[0];

  for (guint i = 1; i <= last; i++)
    {
      guint held = moraine_timeline_find_held (self, i);

      sum += self->totals[i];
      area += (held != MORAINE_NONE ? self->totals[held]
                                    : ((long double) self->totals[i - 1] + self->totals[i]) / 2) *
              (self->positions[i] - self->positions[i - 1]);
    }
  return (guint64) roundl (length > 0 ? area / length : sum / self->n_snapshots);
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
moraine_timeline_find_highest (const MoraineTimeline *self, MoraineRange range)
{
  guint first;
  guint last;

  moraine_timeline_find_ends (self, range, &first, &last);
  return first <= self->peak && self->peak <= last
             ? self->peak
             : moraine_timeline_find_largest (self, first, last + 1);
}

guint
moraine_timeline_choose_snapshot (const MoraineTimeline *self, MoraineRange range)
{
  guint best = MORAINE_NONE;
  guint first;
  guint last;

  moraine_timeline_find_ends (self, range, &first, &last);
  for (guint tree = moraine_timeline_count_trees_before (self, first);
       tree < self->n_trees && self->trees[tree] <= last; tree++)
    if (best == MORAINE_NONE || self->totals[self->trees[tree]] > self->totals[best])
      best = self->trees[tree];
  return best != MORAINE_NONE ? best : moraine_timeline_find_largest (self, first, last + 1);
}

gboolean
moraine_timeline_mark_misleads (const MoraineTimeline *self)
{
  return self->marked_peak != MORAINE_NONE && self->coverage != MORAINE_TIMELINE_PARTIAL &&
         (double) self->totals[self->peak] >
             (double) self->totals[self->marked_peak] * (1 + MARK_TOLERANCE);
}
