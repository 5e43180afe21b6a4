/* What a line of an ms_print report holds, whatever a paste or a log has put before it. */
#pragma once

#include "model/snapshot.h"
#include "reader/massif/syntax.h"
#include "reader/text/line.h"

/* Reads "85.47% (1,600B) LABEL", and returns where the percentage starts; or NULL. The line does
 * not tell the node's depth or its number of children. */
const char *moraine_report_line_find_node (const MoraineLine *line, MoraineNodeInfo *node);

/* The same for "->85.47% LABEL", whose size a poster has removed. Leaves the node's bytes unset. */
const char *moraine_report_line_find_share (const MoraineLine *line, MoraineNodeInfo *node);

/* Reads a row of the table. Its @total is as printed, and so need not be the sum of its parts. */
gboolean moraine_report_line_find_row (const MoraineLine *line, gboolean may_be_wrapped,
                                       MoraineSnapshot *row, guint64 *total);

/* Whether this is the head of the table. */
gboolean moraine_report_line_find_unit (const MoraineLine *line, MoraineTimeUnit *unit);

/* How many rails (|) stand before @position. */
guint moraine_report_line_count_rails (const MoraineLine *line, const char *position);
