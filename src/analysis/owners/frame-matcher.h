/* Picks out some frames of a profile: those of a function, of a pattern, or at a line. */
#pragma once

#include "analysis/owners/sites.h"

/* One of the three is set. */
typedef struct
{
  const char *function; /* as a call graph names it */
  const char *pattern;
  const char *location; /* "FILE:LINE", as labels have it */
} MoraineFrameFilter;

/* Applies a filter to the labels of one table, and remembers the answers. */
typedef struct _MoraineFrameMatcher MoraineFrameMatcher;

/* Both must outlive it. */
MoraineFrameMatcher *moraine_frame_matcher_new (const MoraineFrameFilter *filter,
                                                MoraineSites *sites);
void moraine_frame_matcher_free (MoraineFrameMatcher *self);

/* For a pattern, @label may also be the name of a group. */
gboolean moraine_frame_matcher_match (MoraineFrameMatcher *self, guint32 label);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineFrameMatcher, moraine_frame_matcher_free)
