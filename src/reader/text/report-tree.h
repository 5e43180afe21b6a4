/* Rebuilds one tree of a report from its lines, all of them or some. No column is relied on: the
 * shape comes from the number of rails (|) before each arrow, and from the lines of bare rails that
 * come before a sibling.
 *
 * Children add up to their parent. Where the text has a gap, what they lack becomes a row of its
 * own; anywhere else it shows that lines were lost, and the tree is dropped. */
#pragma once

#include "reader/text/assembler.h"
#include "reader/text/line.h"

typedef struct _MoraineReportTree MoraineReportTree;

MoraineReportTree *moraine_report_tree_new (MoraineAssembler *assembler);
void moraine_report_tree_free (MoraineReportTree *self);

/* Starts the tree of the assembler's last snapshot. @root stands at @start on @line. */
void moraine_report_tree_begin (MoraineReportTree *self, MoraineNodeInfo root,
                                const MoraineLine *line, const char *start);

/* The same where the text lacks the root. @bytes may be MORAINE_UNKNOWN_BYTES. */
void moraine_report_tree_begin_rootless (MoraineReportTree *self, guint64 bytes, guint64 line);

/* These do nothing unless a tree has been begun. @arrow is where the node's "->" stands. The first
 * returns FALSE if the node is of another tree. */
gboolean moraine_report_tree_add (MoraineReportTree *self, MoraineNodeInfo node,
                                  const MoraineLine *line, const char *arrow);
void moraine_report_tree_read_other_line (MoraineReportTree *self, const MoraineLine *line);
void moraine_report_tree_drop (MoraineReportTree *self, MoraineDamage damage, guint64 line);

/* Returns whether the tree was whole, as far as its sums and rails can tell. */
gboolean moraine_report_tree_end (MoraineReportTree *self, guint64 line);

/* Whether the last line was a node that holds bytes, and so may have had callers. */
gboolean moraine_report_tree_ends_abruptly (const MoraineReportTree *self);

/* Notes that lines were left out, though the sums may not show it. */
void moraine_report_tree_note_cut (MoraineReportTree *self);

/* Lets sums be out by so many @bytes from here on, as a size was made from a share. */
void moraine_report_tree_allow_rounding (MoraineReportTree *self, guint64 bytes, guint64 line);
