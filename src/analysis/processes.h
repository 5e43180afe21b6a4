/* A recording of several processes is named by its first, which is often a mere shell. To compare
 * two recordings is to compare their largest processes. */
#pragma once

#include "reader/profile.h"

/* The file of the largest process, if @path is the first of a recording; or else a copy of @path.
 */
char *moraine_processes_find_largest (const char *path);

/* Takes @paths. If at @least so many recordings are among them, each with its first file before its
 * others, it leaves only the largest process of each. */
GPtrArray *moraine_processes_keep_largest (GPtrArray *paths, guint least);
