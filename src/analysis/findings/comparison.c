#include "analysis/findings/comparison.h"

#include <math.h>

#include "analysis/findings/growth.h"

/* Runs share a time axis while one is at most this many times as long as the other. */
#define MOST_LENGTH_RATIO 4

static double
get_millisecond (const MoraineTimeline *timeline)
{
  return (double) moraine_time_unit_get_millisecond (timeline->unit);
}

gboolean
moraine_comparison_units_agree (const MoraineTimeline *baseline, const MoraineTimeline *timeline)
{
  return baseline->unit == timeline->unit ||
         (get_millisecond (baseline) > 0 && get_millisecond (timeline) > 0);
}

/* How many ticks of @timeline one of @baseline is. Their units must agree. */
static double
get_scale (const MoraineTimeline *baseline, const MoraineTimeline *timeline)
{
  return baseline->unit == timeline->unit ? 1
                                          : get_millisecond (timeline) / get_millisecond (baseline);
}

static double
keep_share (const MoraineTimeline *timeline, double position, const MoraineTimeline *other)
{
  MoraineRange from = moraine_timeline_get_extent (timeline);
  MoraineRange to = moraine_timeline_get_extent (other);

  return to.from + (position - from.from) / (from.to - from.from) * (to.to - to.from);
}

gboolean
moraine_comparison_shares_time (const MoraineTimeline *baseline, const MoraineTimeline *timeline,
                                gboolean is_live)
{
  double ratio = moraine_comparison_get_length_ratio (baseline, timeline);

  return moraine_comparison_units_agree (baseline, timeline) && ratio <= MOST_LENGTH_RATIO &&
         (is_live || ratio * MOST_LENGTH_RATIO >= 1);
}

MoraineRange
moraine_comparison_align (const MoraineTimeline *baseline, const MoraineTimeline *timeline,
                          gboolean shares_time, MoraineRange range)
{
  if (shares_time)
    return (MoraineRange){ range.from / get_scale (baseline, timeline),
                           range.to / get_scale (baseline, timeline) };
  return (MoraineRange){ keep_share (timeline, range.from, baseline),
                         keep_share (timeline, range.to, baseline) };
}

MoraineRange
moraine_comparison_get_extent (const MoraineTimeline *baseline, const MoraineTimeline *timeline,
                               gboolean shares_time)
{
  MoraineRange extent = moraine_timeline_get_extent (timeline);
  MoraineRange other;

  if (!shares_time)
    return extent;
  other = moraine_timeline_get_extent (baseline);
  return (MoraineRange){ fmin (extent.from, other.from * get_scale (baseline, timeline)),
                         fmax (extent.to, other.to * get_scale (baseline, timeline)) };
}

guint
moraine_comparison_find_same_point (const MoraineTimeline *timeline, guint index,
                                    const MoraineTimeline *other)
{
  double position = keep_share (timeline, timeline->positions[index], other);
  guint after = MIN (moraine_timeline_count_before (other, position), other->n_snapshots - 1);

  if (index + 1 == timeline->n_snapshots)
    after = other->n_snapshots - 1;
  else if (after > 0 && position - other->positions[after - 1] < other->positions[after] - position)
    after--;
  return other->n_trees > 0 ? moraine_timeline_nearest_tree (other, after) : after;
}

void
moraine_comparison_pair (MorainePairing pairing, const MoraineTimeline *baseline,
                         guint *baseline_index, const MoraineTimeline *timeline, guint *index)
{
  if (pairing == MORAINE_PAIR_SAME_POINT)
    {
      *baseline_index = moraine_comparison_find_same_point (
          timeline, moraine_timeline_nearest_tree (timeline, *index), baseline);
    }
  else if (pairing != MORAINE_PAIR_FREELY)
    {
      gboolean ends = pairing == MORAINE_PAIR_ENDS;

      *index = ends ? moraine_growth_find_end (timeline) : timeline->largest_tree;
      *baseline_index = ends ? moraine_growth_find_end (baseline) : baseline->largest_tree;
    }
}

double
moraine_comparison_get_length_ratio (const MoraineTimeline *baseline,
                                     const MoraineTimeline *timeline)
{
  MoraineRange before = moraine_timeline_get_extent (baseline);
  MoraineRange after = moraine_timeline_get_extent (timeline);

  return moraine_comparison_units_agree (baseline, timeline)
             ? (after.to - after.from) / (before.to - before.from) / get_scale (baseline, timeline)
             : 1;
}
