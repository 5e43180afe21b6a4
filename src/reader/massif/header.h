/* The header of a file that starts just as Massif writes one, and so can be read in place. */
#pragma once

#include "reader/massif/body.h"

/* Fills in @run, and where the snapshots @start. Returns FALSE if @text, which is the start of a
 * file, begins in any other way. */
gboolean moraine_header_read (const char *text, MoraineRun *run, MorainePlace *start);
