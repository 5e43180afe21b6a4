/* The lines above a report's first table: its header, and what they promise of the rest. */
#pragma once

#include "reader/text/assembler.h"
#include "reader/text/line-tidying.h"

/* Each is -1 where nothing is promised. */
typedef struct
{
  gint64 n_rows;
  gint64 rows_to_come;
  gint64 marked;
  gint64 last_detailed;
} MoraineReportPreamble;

void moraine_report_preamble_init (MoraineReportPreamble *self);

/* Whether this is the first line of a preamble, and so ends any report before it. */
gboolean moraine_report_preamble_starts_on (const MoraineLine *line);

/* Returns whether the line is one of a preamble. */
gboolean moraine_report_preamble_read (MoraineReportPreamble *self, MoraineAssembler *assembler,
                                       const MoraineLine *line);

/* Takes the row with this number off those that are still to come. */
void moraine_report_preamble_count_row (MoraineReportPreamble *self, gint64 number);
