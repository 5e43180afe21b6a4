/* The grammar of ms_print's reports, however they were pasted or logged. No column is relied on:
 * a tree's shape comes from the number of rails (|) before each arrow, and from the lines of
 * bare rails that come before a sibling. */
#pragma once

#include "reader/import/assembler.h"
#include "reader/import/line.h"

typedef struct _MoraineReport MoraineReport;

MoraineReport *moraine_report_new (MoraineAssembler *assembler);
void moraine_report_free (MoraineReport *self);

/* Takes a tidied line. */
void moraine_report_read (MoraineReport *self, const MoraineLine *line);

void moraine_report_finish (MoraineReport *self, guint64 end_line);

/* Whether the input has proved to be a report. */
gboolean moraine_report_has_begun (const MoraineReport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineReport, moraine_report_free)
