/* Some part of the heap over the whole run: the bytes that a search matches, or those of one row
 * of a tree or one function. A series never changes, and may be shared between threads. */
#pragma once

#include "analysis/bands/analysis.h"
#include "analysis/owners/frame-matcher.h"
#include "analysis/trees/projection.h"

typedef struct _MoraineSeries MoraineSeries;

/* The bytes with @text in some frame of their path, each counted once. */
MoraineSeries *moraine_series_search (MoraineProfile *profile, MoraineRules *rules,
                                      const char *text, const MoraineReadOptions *options,
                                      GError **error);

/* The bytes of the row at @path in @spec. */
MoraineSeries *moraine_series_history (MoraineProfile *profile, const MoraineTreeSpec *spec,
                                       const char *const *path, const MoraineReadOptions *options,
                                       GError **error);

/* The bytes that pass through the frames of @filter, each counted once. */
MoraineSeries *moraine_series_frames (MoraineProfile *profile, const MoraineTreeSpec *spec,
                                      const MoraineFrameFilter *filter,
                                      const MoraineReadOptions *options, GError **error);

/* The blocks at one moment of a row, of some frames, or with neither of all that the spec counts:
 * MoraineBlocks, one for each size, with the most bytes first. The run must have counts. */
GArray *moraine_series_list_sizes (const MoraineMoment *moment, const MoraineTreeSpec *spec,
                                   const char *const *path, const MoraineFrameFilter *filter);

/* The bytes at a snapshot. Without a tree they are estimated, in the same way as the bands. */
guint64 moraine_series_get (const MoraineSeries *self, guint index);

/* The same for a snapshot of @timeline, which may be a later or a fuller one of the series' run. */
guint64 moraine_series_get_in (const MoraineSeries *self, const MoraineTimeline *timeline,
                               guint index);

/* Whether that is no estimate. */
gboolean moraine_series_is_measured (const MoraineSeries *self, const MoraineTimeline *timeline,
                                     guint index);

MORAINE_DECLARE_REFERENCES (MoraineSeries, moraine_series)
