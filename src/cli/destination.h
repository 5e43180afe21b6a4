/* Writes what -o names, in such a way that Ctrl+C leaves no part of a file behind. */
#pragma once

#include "writer/atomic-file.h"

/* "-" is @standard_output. The `file` of @contents is set from @path. */
gboolean moraine_destination_write (const char *path, MoraineOutput *standard_output,
                                    MoraineFileContents contents, GError **error);

/* Whether @path is "-", a pipe or a device, whose name tells no format. */
gboolean moraine_destination_is_stream (const char *path);
