/* Finds the files of helpers/, and starts the programs that work beside a recorded one. */
#pragma once

#include <glib.h>

/* Its path, in the build folder or under the prefix from which this program runs. */
char *moraine_helper_find (const char *name, GError **error);

/* The recorder's environment, without the libraries that the user preloads into the program. */
GStrv moraine_helper_make_environment (void);

/* For g_spawn_async(): Ctrl+C is not meant for a helper. */
void moraine_helper_leave_terminal (gpointer data);
