/* What /proc says about the user's processes that run under Massif. */
#pragma once

#include <glib.h>

/* FALSE also for one that has ended, but whose parent has not yet noticed. */
gboolean moraine_process_is_alive (GPid pid);

/* An array of GPid: the user's processes that have @argument on their command line. With NULL, all
 * of those that run under Massif. */
GArray *moraine_process_list (const char *argument);

gboolean moraine_process_runs_under_massif (GPid pid);

/* The program that Valgrind runs in this process, and its arguments. Safe to show. */
char *moraine_process_describe (GPid pid);

/* How the names of the pipes begin through which vgdb reaches this process. */
char *moraine_process_get_vgdb_prefix (GPid pid);

/* Where Massif will write at exit, as far as its command line tells. */
char *moraine_process_get_massif_file (GPid pid);
