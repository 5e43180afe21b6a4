/* Writes snapshots and their trees as raw Massif text, for the fast reader. The tree at hand can
 * be taken back until the next snapshot is added. */
#pragma once

#include "model/snapshot.h"
#include "reader/damage.h"
#include "reader/record.h"

typedef struct _MoraineTranscript MoraineTranscript;

MoraineTranscript *moraine_transcript_new (void);
void moraine_transcript_free (MoraineTranscript *self);

/* @time is as it is to be written. */
void moraine_transcript_add_snapshot (MoraineTranscript *self, const MoraineSnapshot *totals,
                                      const char *time);

/* Returns why the node cannot be in the tree, if it cannot. */
MoraineDamage moraine_transcript_add_node (MoraineTranscript *self, const MoraineNodeLine *node);

/* Each ends the tree at hand. */
void moraine_transcript_keep_tree (MoraineTranscript *self);
void moraine_transcript_drop_tree (MoraineTranscript *self);

/* Whether the children of each open node add up to it. */
gboolean moraine_transcript_tree_adds_up (const MoraineTranscript *self);

gboolean moraine_transcript_has_failed (const MoraineTranscript *self);

/* Hands over the file, or returns -1 with the first failure. */
int moraine_transcript_finish (MoraineTranscript *self, GError **error);
