/* Reads one snapshot's tree from the file as a spec asks for it, or compares two. */
#pragma once

#include "analysis/trees/projection.h"
#include "reader/profile.h"

/* Sets the spec's `comparing` and `across_runs`. @baseline may be NULL. */
void moraine_tree_spec_set_baseline (MoraineTreeSpec *spec, const MoraineMoment *moment,
                                     const MoraineMoment *baseline);

/* Both moments must have a tree. With a @baseline, the result is a comparison. */
MoraineTree *moraine_derived_tree_new (const MoraineTreeSpec *spec, const MoraineMoment *moment,
                                       const MoraineMoment *baseline, GCancellable *cancellable,
                                       GError **error);
