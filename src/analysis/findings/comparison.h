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

/* Where a time of @baseline lies on the time axis of @timeline: at the same time, or if the units
 * differ, at the same share of the whole run. */
double moraine_comparison_align (const MoraineTimeline *baseline, const MoraineTimeline *timeline,
                                 double position);

/* The time axis of @timeline, lengthened to hold all of @baseline, which may be NULL. */
MoraineRange moraine_comparison_get_extent (const MoraineTimeline *baseline,
                                            const MoraineTimeline *timeline);

/* How many times as long @timeline is as @baseline; 1 if their units differ. */
double moraine_comparison_get_length_ratio (const MoraineTimeline *baseline,
                                            const MoraineTimeline *timeline);
