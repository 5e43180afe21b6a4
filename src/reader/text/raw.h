/* The grammar of raw Massif text, however it was pasted or logged: a line is known by the record
 * that it holds, and a line that holds none is passed over. */
#pragma once

#include "reader/text/assembler.h"
#include "reader/text/line.h"

typedef struct _MoraineRaw MoraineRaw;

MoraineRaw *moraine_raw_new (MoraineAssembler *assembler);
void moraine_raw_free (MoraineRaw *self);

/* Takes a tree line that needs no tidying, as nearly all in a packed or piped profile are.
 * Returns FALSE for any other line. */
gboolean moraine_raw_read_untouched (MoraineRaw *self, const MoraineLine *line);

/* Takes a tidied line, and returns whether it held a record. */
gboolean moraine_raw_read (MoraineRaw *self, const MoraineLine *line);

void moraine_raw_finish (MoraineRaw *self, guint64 end_line);

/* Whether the input has proved to be a raw profile. */
gboolean moraine_raw_has_begun (const MoraineRaw *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineRaw, moraine_raw_free)
