/* Known leaks, as LeakSanitizer and heaptrack take them. A pattern is a piece of a frame's
 * function, file or library. It may have * for any text, and ^ and $ for the start and the end. */
#pragma once

#include "model/frame.h"

/* Adds the pattern of each "leak:PATTERN" line of a file. */
gboolean moraine_suppressions_read (const char *path, GStrvBuilder *patterns, GError **error);

/* The place of the first of @patterns that matches, or G_MAXUINT32. @object may be NULL. */
guint32 moraine_suppressions_match (const GPtrArray *patterns, const MoraineFrame *frame,
                                    const char *object);
