/* Finds one profile in the lines of a file, by whichever grammar they turn out to have. */
#pragma once

#include "reader/text/import.h"
#include "reader/unpack/line-reader.h"

/* Fills in @import, and leaves @input where the next profile begins. Returns FALSE without an error
 * if there is no snapshot. @options may be NULL; it is told what has arrived. */
gboolean moraine_grammars_read (MoraineImport *import, MoraineLineReader *input,
                                const MoraineReadOptions *options, GError **error);
