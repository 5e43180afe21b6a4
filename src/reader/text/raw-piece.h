/* Nodes of a raw tree that come before any snapshot, as `tail` leaves them. */
#pragma once

#include "reader/text/assembler.h"

/* An array to gather them in. */
GArray *moraine_raw_piece_new (void);
void moraine_raw_piece_add (GArray *piece, const MoraineNodeInfo *node, gsize indent, guint64 line);

/* Makes a profile of them. */
void moraine_raw_piece_assemble (const GArray *piece, MoraineAssembler *assembler);

/* Warns that they are left out, as a snapshot has followed. */
void moraine_raw_piece_leave_out (const GArray *piece, MoraineAssembler *assembler);
