/* How far a pass over a file has come. Workers write it, and any thread may read it. */
#pragma once

#include <glib.h>

typedef struct _MoraineProgress MoraineProgress;

MoraineProgress *moraine_progress_new (void);
MoraineProgress *moraine_progress_ref (MoraineProgress *self);
void moraine_progress_unref (MoraineProgress *self);

/* Starts a pass over @size bytes, or 0 if that is not known, of which some are @done already. */
void moraine_progress_begin (MoraineProgress *self, guint64 size, guint64 done);
void moraine_progress_advance (MoraineProgress *self, guint64 bytes);

/* From 0 to 1, or negative if the size is not known. */
double moraine_progress_get_fraction (MoraineProgress *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineProgress, moraine_progress_unref)
