/* How far a pass over a file has come. Workers write it, and any thread may read it. */
#pragma once

#include "model/snapshot.h"
#include "model/units.h"

typedef struct _MoraineProgress MoraineProgress;

MoraineProgress *moraine_progress_new (void);
MoraineProgress *moraine_progress_ref (MoraineProgress *self);
void moraine_progress_unref (MoraineProgress *self);

/* Starts a pass over @size bytes; 0 if the size is not known. */
void moraine_progress_begin (MoraineProgress *self, guint64 size, MoraineTimeUnit unit);
void moraine_progress_advance (MoraineProgress *self, guint64 bytes);

/* Offers the totals of a snapshot, found at @offset in the file, for a first picture. */
void moraine_progress_add_sample (MoraineProgress *self, const MoraineSnapshot *snapshot,
                                  guint64 offset);

/* From 0 to 1, or negative if the size is not known. */
double moraine_progress_get_fraction (MoraineProgress *self);

/* Some of the snapshots found so far, in order and without trees. */
GArray *moraine_progress_get_samples (MoraineProgress *self, MoraineTimeUnit *unit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineProgress, moraine_progress_unref)
