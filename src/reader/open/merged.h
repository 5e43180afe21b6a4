/* The kind of profile that has the snapshots of several files of one run, in the order of time.
 * Those that vgdb asks for each come in a file of their own, and Massif's own file lacks them. */
#pragma once

#include "reader/profile.h"

/* Takes @part, which was read from @path, and returns @self, or a new profile if that is NULL. A
 * part whose command is not that of the first is left out. */
MoraineProfile *moraine_merged_add (MoraineProfile *self, MoraineProfile *part, const char *path);

/* Makes the timeline. A snapshot that several parts have is there once, and only the first part can
 * mark the peak. */
gboolean moraine_merged_finish (MoraineProfile *self, const MoraineReadOptions *options,
                                GError **error);
