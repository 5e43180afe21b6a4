/* Looks at how a file starts, and so chooses who reads it. */
#pragma once

#include "reader/profile.h"

/* A profile with the open file and no snapshots. If `file.is_in_place`, it is raw Massif text,
 * whose header has been read; anything else is for the importer. */
MoraineProfile *moraine_probe (const char *path, GError **error);

/* The same, but NULL for anything else. It leaves a pipe alone, whose writer would be lost. */
MoraineProfile *moraine_probe_header (const char *path);
