/* Takes the records that a grammar has found, and writes those that make one sound profile. It
 * joins profiles that follow each other, enforces the limits, and takes back a damaged tree.
 * @line is always a line number in the input, for warnings. */
#pragma once

#include <string.h>

#include "model/snapshot.h"
#include "reader/damage.h"
#include "reader/massif/syntax.h"
#include "reader/text/import.h"

#define MORAINE_MISSING_ROOT "(the root is missing from the text)"

/* Whether a label has the word by which Massif names the root of a heap or of pages. */
static inline gboolean
moraine_assembler_names_root (const char *label, gsize length)
{
  return memmem (label, length, " allocation ", strlen (" allocation ")) != NULL;
}

typedef struct _MoraineAssembler MoraineAssembler;

/* @options may be NULL; it is told what has arrived. */
MoraineAssembler *moraine_assembler_new (MoraineImport *import, const MoraineReadOptions *options);
void moraine_assembler_free (MoraineAssembler *self);

/* A header before the first snapshot is the profile's. So is one after the last, if there was
 * none before. Any other starts another profile. */
void moraine_assembler_set_options (MoraineAssembler *self, const char *text, gsize length,
                                    guint64 line);
void moraine_assembler_set_command (MoraineAssembler *self, const char *text, gsize length,
                                    guint64 line);
void moraine_assembler_set_report_threshold (MoraineAssembler *self, double percent, guint64 line);
void moraine_assembler_set_unit (MoraineAssembler *self, MoraineTimeUnit unit);

/* Ends the snapshot before, keeping its tree. @time is as it is to be written. */
void moraine_assembler_add_snapshot (MoraineAssembler *self, const MoraineSnapshot *totals,
                                     const char *time, guint64 line);

/* Adds the one snapshot of a tree that has no table. @heap may be MORAINE_UNKNOWN_BYTES. */
void moraine_assembler_add_lone_tree (MoraineAssembler *self, guint64 heap, guint64 line);

/* Warns of a snapshot that cannot be added. */
void moraine_assembler_lose_snapshot (MoraineAssembler *self, MoraineDamage damage, guint64 number,
                                      guint64 line);

/* Notes that another profile begins, and takes no more. */
void moraine_assembler_stop (MoraineAssembler *self, guint64 line);

/* These apply to the snapshot that was added last. */
void moraine_assembler_mark_peak (MoraineAssembler *self);
void moraine_assembler_add_node (MoraineAssembler *self, const MoraineNodeInfo *node, guint64 line);
void moraine_assembler_drop_tree (MoraineAssembler *self, MoraineDamage damage, guint64 line);

/* Takes @text, which is about that snapshot's tree. */
void moraine_assembler_warn (MoraineAssembler *self, guint64 line, gboolean data_lost, char *text);

void moraine_assembler_set_piece (MoraineAssembler *self, gboolean is_piece);

/* As far as the text has told so far. Its texts may still be NULL. */
const MoraineRun *moraine_assembler_get_run (const MoraineAssembler *self);

/* Whatever follows this line may belong to the next profile. */
guint64 moraine_assembler_get_last_line (const MoraineAssembler *self);

gboolean moraine_assembler_has_snapshots (const MoraineAssembler *self);

/* Whether the rest of the input is of no use. */
gboolean moraine_assembler_has_stopped (const MoraineAssembler *self);

/* Fills in the results of the import. */
gboolean moraine_assembler_finish (MoraineAssembler *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineAssembler, moraine_assembler_free)
