/* Takes the records that a grammar has found, and writes those that make one sound profile. It
 * joins profiles that follow each other, enforces the limits, and takes back a damaged tree.
 * @line is always a line number in the input, for warnings. */
#pragma once

#include "model/snapshot.h"
#include "reader/damage.h"
#include "reader/import/import.h"
#include "reader/record.h"

typedef struct _MoraineRewriter MoraineRewriter;

MoraineRewriter *moraine_rewriter_new (MoraineImport *import);
void moraine_rewriter_free (MoraineRewriter *self);

/* A header before the first snapshot is the profile's. So is one after the last, if there was
 * none before. Any other starts another profile. */
void moraine_rewriter_set_options (MoraineRewriter *self, const char *text, gsize length,
                                   guint64 line);
void moraine_rewriter_set_command (MoraineRewriter *self, const char *text, gsize length,
                                   guint64 line);
void moraine_rewriter_set_report_threshold (MoraineRewriter *self, double percent, guint64 line);
void moraine_rewriter_set_unit (MoraineRewriter *self, MoraineTimeUnit unit);

/* Ends the snapshot before, keeping its tree. @time is as it is to be written. */
void moraine_rewriter_add_snapshot (MoraineRewriter *self, const MoraineSnapshot *totals,
                                    const char *time, guint64 line);

/* Warns of a snapshot that cannot be added. */
void moraine_rewriter_lose_snapshot (MoraineRewriter *self, MoraineDamage damage, guint64 number,
                                     guint64 line);

/* Warns that another profile begins, and takes no more. */
void moraine_rewriter_stop (MoraineRewriter *self, guint64 line);

/* These apply to the snapshot that was added last. */
void moraine_rewriter_mark_peak (MoraineRewriter *self);
void moraine_rewriter_add_node (MoraineRewriter *self, const MoraineNodeLine *node, guint64 line);
void moraine_rewriter_drop_tree (MoraineRewriter *self, MoraineDamage damage, guint64 line);

/* Whether the children of each open node add up to it. */
gboolean moraine_rewriter_tree_adds_up (const MoraineRewriter *self);

gboolean moraine_rewriter_has_snapshots (const MoraineRewriter *self);

/* Whether the rest of the input is of no use. */
gboolean moraine_rewriter_has_stopped (const MoraineRewriter *self);

/* Fills in the results of the import. */
gboolean moraine_rewriter_finish (MoraineRewriter *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineRewriter, moraine_rewriter_free)
