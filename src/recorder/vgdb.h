/* Asks a process under Massif for snapshots, through the installed vgdb. */
#pragma once

#include <glib.h>

/* The name of the pipe by which vgdb reaches the process, in the folder of @prefix; or NULL. */
char *moraine_vgdb_find_pipe (GPid pid, const char *prefix);

/* Has the process @pid of @user write its present snapshot to @snapshot_path, and unless that is
 * NULL, the earlier ones to @history_path. It does so once it is awake; with @wakes, it is woken,
 * which may interrupt a system call. Returns vgdb's process, which must be waited for; or 0 if @pid
 * cannot be asked now. */
GPid moraine_vgdb_ask (GPid pid, guint user, const char *prefix, const char *snapshot_path,
                       const char *history_path, gboolean wakes);
