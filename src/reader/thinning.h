/* A large profile with only a few of its trees, for a rough answer while the exact one is read. */
#pragma once

#include "reader/profile.h"

/* It has trees from across the run, among them those of the snapshots that have one of the @n_kept
 * numbers. It is @profile itself if a pass over that takes no time anyway. */
MoraineProfile *moraine_thinning_apply (MoraineProfile *profile, const guint64 *kept, guint n_kept);
