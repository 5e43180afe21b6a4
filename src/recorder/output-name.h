/* The name that a recording writes to: whether it can be had, and what else lies beside it. */
#pragma once

#include "recorder/record-request.h"

/* Fails if a recording could not be written to @path, or if another is. Otherwise the name is the
 * caller's until it closes *@lock, unless @lock is NULL. No file is changed. */
gboolean moraine_output_name_take (const char *path, int *lock, GError **error);

/* Fails if the request's output is its @program, which may be NULL. So it does for any other file
 * that could be run or is named in the command, unless that is empty or a profile. */
gboolean moraine_output_name_spares_program (const MoraineRecordRequest *request,
                                             const char *program, GError **error);

/* The files @path.PID that are not among @own. */
GStrv moraine_output_name_list_others (const char *path, const char *const *own);
