/* The name that a recording writes to: whether it can be had, and what else lies beside it. */
#pragma once

#include <glib.h>

/* Fails if a recording could not be written to @path, or if another is. Otherwise the name is the
 * caller's until it closes *@lock, unless @lock is NULL. No file is changed. */
gboolean moraine_output_name_take (const char *path, int *lock, GError **error);

/* The files @path.PID that are not among @own. */
GStrv moraine_output_name_list_others (const char *path, const char *const *own);
