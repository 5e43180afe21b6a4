/* The header of a file that starts just as Massif writes one, and so can be read in place. */
#pragma once

#include "model/run.h"
#include "reader/massif/index.h"

/* Fills in @run, and where @body begins. Returns FALSE, and changes neither, if the file
 * `body->fd` starts in any other way. */
gboolean moraine_header_read (MoraineRun *run, MoraineBody *body);
