/* What it takes to set two runs side by side. The trees are compared by moraine_derived_tree_new().
 */
#pragma once

#include "reader/profile.h"

/* Sentences on why the two runs cannot fairly be compared; none if they can. */
GStrv moraine_comparison_find_caveats (const MoraineProfile *baseline,
                                       const MoraineProfile *profile);

/* The caveats, then both profiles' warnings under their names. Without a @baseline, just the
 * warnings of @profile. */
GStrv moraine_comparison_list_warnings (const MoraineProfile *baseline,
                                        const MoraineProfile *profile);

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

/* How many times as long @timeline is as @baseline; 1 if their units differ. */
double moraine_comparison_get_length_ratio (const MoraineTimeline *baseline,
                                            const MoraineTimeline *timeline);
