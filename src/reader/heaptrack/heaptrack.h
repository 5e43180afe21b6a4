/* Reads a heaptrack file: the calling thread unpacks it, and another replays it. */
#pragma once

#include "reader/profile.h"
#include "reader/unpack/line-reader.h"

/* Whether a file that has this @start is one. */
gboolean moraine_heaptrack_is_in (const GString *start);

/* Reads all of @input, which are the lines of @unpacker, into @profile, which has no snapshots.
 * With
 * @tells, the options are told what has arrived, and may pause it. A failure is at @error_line,
 * unless that stays 0. */
gboolean moraine_heaptrack_read (MoraineProfile *profile, MoraineUnpacker *unpacker,
                                 MoraineLineReader *input, const MoraineReadOptions *options,
                                 gboolean tells, guint64 *error_line, GError **error);
