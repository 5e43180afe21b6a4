/* What /proc says about the user's processes that run under Massif. */
#pragma once

#include <glib.h>

/* FALSE also for one that has ended, but whose parent has not yet noticed. */
gboolean moraine_process_is_alive (GPid pid);

/* An array of GPid: the processes that have @argument on their command line, of this user or, for
 * root, of any. With NULL, all of this user's that run under Massif. */
GArray *moraine_process_list (const char *argument);

gboolean moraine_process_runs_under_massif (GPid pid);

/* Whether it is, or is about to be, Valgrind. */
gboolean moraine_process_is_valgrind (GPid pid);

/* The effective one; G_MAXUINT if the process is gone. */
guint moraine_process_get_user (GPid pid);

/* Whether a path means the same to it as to this process. */
gboolean moraine_process_has_own_root (GPid pid);

gboolean moraine_process_has_child (GPid pid, const char *name);

/* The program that Valgrind runs in this process, and its arguments. Safe to show. */
char *moraine_process_describe (GPid pid);

/* The last value that Valgrind was given for the option that starts with @start, or else @usual. */
char *moraine_process_get_option (GPid pid, const char *start, const char *usual);

/* How the names of the pipes begin through which vgdb reaches this process. */
char *moraine_process_get_vgdb_prefix (GPid pid);

/* Where Massif may write at exit. A relative name starts where the process did, which it may have
 * left since. */
GStrv moraine_process_guess_massif_files (GPid pid);
