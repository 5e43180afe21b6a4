/* Reads one snapshot's tree from the file as a spec asks for it, or compares two. */
#pragma once

#include "analysis/trees/projection.h"

/* Both moments must have a tree. With a @baseline, the result is a comparison. */
MoraineTree *moraine_derived_tree_new (const MoraineTreeSpec *spec, const MoraineMoment *moment,
                                       const MoraineMoment *baseline, GCancellable *cancellable,
                                       GError **error);
