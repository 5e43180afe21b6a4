/* Some part of the heap over the whole run: the bytes that a search matches, or those of one row
 * of a tree or one function. A series never changes, and may be shared between threads. */
#pragma once

#include "analysis/projection.h"
#include "reader/profile.h"

typedef struct _MoraineSeries MoraineSeries;

/* The bytes with @text in some frame of their path, each counted once. */
MoraineSeries *moraine_series_search (MoraineProfile *profile, MoraineRules *rules,
                                      const char *text, const MoraineReadOptions *options,
                                      GError **error);

/* The bytes of the row at @path in @spec. */
MoraineSeries *moraine_series_history (MoraineProfile *profile, const MoraineTreeSpec *spec,
                                       const char *const *path, const MoraineReadOptions *options,
                                       GError **error);

/* The inclusive bytes of the function that a call graph of @spec calls @name. */
MoraineSeries *moraine_series_function (MoraineProfile *profile, const MoraineTreeSpec *spec,
                                        const char *name, const MoraineReadOptions *options,
                                        GError **error);

MoraineSeries *moraine_series_ref (MoraineSeries *self);
void moraine_series_unref (MoraineSeries *self);

/* The bytes at a snapshot. Without a tree they are estimated, in the same way as the bands. */
guint64 moraine_series_get (const MoraineSeries *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineSeries, moraine_series_unref)
