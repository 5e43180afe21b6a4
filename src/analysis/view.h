/* Reads one snapshot's tree from the file as a view shows it, or compares two. */
#pragma once

#include "analysis/projection.h"
#include "reader/profile.h"

/* A snapshot of a profile, by its index. */
typedef struct
{
  MoraineProfile *profile;
  guint index;
} MoraineMoment;

static inline const MoraineSnapshot *
moraine_moment_get_snapshot (const MoraineMoment *moment)
{
  return &moment->profile->timeline->snapshots[moment->index];
}

/* Sets the view's `comparing` and `across_runs`. @baseline may be NULL. */
void moraine_view_set_baseline (MoraineView *view, const MoraineMoment *moment,
                                const MoraineMoment *baseline);

/* Both moments must have a tree. With a @baseline, the result is a comparison. */
MoraineTree *moraine_view_build (const MoraineView *view, const MoraineMoment *moment,
                                 const MoraineMoment *baseline, GCancellable *cancellable,
                                 GError **error);
