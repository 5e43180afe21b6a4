/* Writes snapshots and their trees as raw Massif text, for the fast reader. The tree at hand can
 * be taken back until the next snapshot is added. */
#pragma once

#include "model/snapshot.h"
#include "reader/damage.h"
#include "reader/massif/syntax.h"

typedef struct _MoraineRawWriter MoraineRawWriter;

MoraineRawWriter *moraine_raw_writer_new (void);
void moraine_raw_writer_free (MoraineRawWriter *self);

/* @time is as it is to be written. */
void moraine_raw_writer_add_snapshot (MoraineRawWriter *self, const MoraineSnapshot *totals,
                                      const char *time);

/* Returns why the node cannot be in the tree, if it cannot. */
MoraineDamage moraine_raw_writer_add_node (MoraineRawWriter *self, const MoraineNodeInfo *node);

/* Each ends the tree at hand. */
void moraine_raw_writer_keep_tree (MoraineRawWriter *self);
void moraine_raw_writer_drop_tree (MoraineRawWriter *self);

gboolean moraine_raw_writer_has_failed (const MoraineRawWriter *self);

/* Hands over the file, or returns -1 with the first failure. */
int moraine_raw_writer_finish (MoraineRawWriter *self, GError **error);

/* Between snapshots: the file so far, which stays the writer's, and its @size. It is -1 unless the
 * file has grown noticeably since the last time. */
int moraine_raw_writer_share (MoraineRawWriter *self, guint64 *size);
