/* How the times and the snapshots of two runs are set side by side. */
#pragma once

#include "model/timeline.h"

/* How the snapshot of another run goes with the selected one. */
typedef enum
{
  MORAINE_PAIR_PEAKS,
  MORAINE_PAIR_ENDS,
  MORAINE_PAIR_SAME_POINT,
  MORAINE_PAIR_FREELY,
} MorainePairing;

/* Whether the times of one can be told in the unit of the other. */
gboolean moraine_comparison_units_agree (const MoraineTimeline *baseline,
                                         const MoraineTimeline *timeline);

/* Whether two charts can have one time axis: the units agree, and neither run would be too narrow
 * to read. A run that @is_live is given time to catch up. */
gboolean moraine_comparison_shares_time (const MoraineTimeline *baseline,
                                         const MoraineTimeline *timeline, gboolean is_live);

/* The stretch of @baseline that goes with a @range of @timeline: the same times, or else the same
 * shares of the whole run. */
MoraineRange moraine_comparison_align (const MoraineTimeline *baseline,
                                       const MoraineTimeline *timeline, gboolean shares_time,
                                       MoraineRange range);

/* The time axis of @timeline, lengthened to hold all of @baseline if they share it. */
MoraineRange moraine_comparison_get_extent (const MoraineTimeline *baseline,
                                            const MoraineTimeline *timeline, gboolean shares_time);

/* The snapshot of @other, with a tree if any has one, that is as far through its run as @index is
 * through @timeline. */
guint moraine_comparison_find_same_point (const MoraineTimeline *timeline, guint index,
                                          const MoraineTimeline *other);

/* Moves the snapshots of two runs, which must have trees, to where they are compared. For the same
 * point, *@index stays. */
void moraine_comparison_pair (MorainePairing pairing, const MoraineTimeline *baseline,
                              guint *baseline_index, const MoraineTimeline *timeline, guint *index);

/* How many times as long @timeline is as @baseline; 1 if their units differ. */
double moraine_comparison_get_length_ratio (const MoraineTimeline *baseline,
                                            const MoraineTimeline *timeline);
