/* The grammar of ms_print's reports, however they were pasted or logged, and of any piece of one:
 * rows without their heading, a tree without its table, a branch without its root. */
#pragma once

#include "reader/text/assembler.h"
#include "reader/text/line.h"

typedef struct _MoraineReport MoraineReport;

MoraineReport *moraine_report_new (MoraineAssembler *assembler);
void moraine_report_free (MoraineReport *self);

/* Takes a tidied line. */
void moraine_report_read (MoraineReport *self, const MoraineLine *line);

void moraine_report_finish (MoraineReport *self, guint64 end_line);

/* Whether the input has proved to be a report. */
gboolean moraine_report_has_begun (const MoraineReport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineReport, moraine_report_free)
