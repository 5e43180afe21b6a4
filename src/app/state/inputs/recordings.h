/* Where the window keeps its recordings: a folder for each, named by the program and the time. */
#pragma once

#include "model/run.h"

/* The path of a file in a folder that is not there yet. */
char *moraine_recordings_choose_path (const char *command, MoraineEngineKind engine);

/* Whether the file at @path, which may be NULL, is in one of those folders. */
gboolean moraine_recordings_contain (const char *path);

/* Whether such a file is one of several processes. */
gboolean moraine_recordings_has_several (const char *path);

/* The last folders of the same program as that file's, and its own, in the order of time. */
GStrv moraine_recordings_list_like (const char *path);
