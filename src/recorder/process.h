/* A hold on a process, which cannot slip to another that gets its number; and what /proc says of
 * processes. */
#pragma once

#include <glib.h>
#include <signal.h>

/* With PID namespaces a process has several numbers. Without, these are all the same. */
typedef struct
{
  int fd;      /* a pidfd, which is readable once the process has ended; -1 if it had by then */
  GPid pid;    /* to the recorder */
  GPid id;     /* in /proc */
  GPid number; /* to itself, and so in the names of its files */
} MoraineProcess;

#define MORAINE_NO_PROCESS ((MoraineProcess){ .fd = -1 })

MoraineProcess moraine_process_open (GPid pid);
void moraine_process_close (MoraineProcess *self);

gboolean moraine_process_has_ended (const MoraineProcess *self);
void moraine_process_signal (const MoraineProcess *self, int number);

/* Opens the processes that have inherited the recorder's @fd as @inherited_fd, and have @argument
 * on their command line: an array of MoraineProcess. Those that @is_known by their id are left out.
 */
GArray *moraine_process_find_heirs (int fd, int inherited_fd, const char *argument,
                                    gboolean (*is_known) (gconstpointer data, GPid id),
                                    gconstpointer data);

/* The rest know a process by its number in /proc. */

/* An array of GPid: this user's processes that run under Massif. */
GArray *moraine_process_list (void);

gboolean moraine_process_runs_under_massif (GPid id);

/* Whether it is, or is about to be, Valgrind. */
gboolean moraine_process_is_valgrind (GPid id);

/* FALSE also while its command line cannot be read, as during exec. */
gboolean moraine_process_lacks_argument (GPid id, const char *argument);

GPid moraine_process_get_parent (GPid id);
gboolean moraine_process_is_suspended (GPid id);
gboolean moraine_process_is_asleep (GPid id); /* its first thread */
gboolean moraine_process_has_child (GPid id, const char *name);

/* The page faults of the children that it has waited for. Each child has some. */
guint64 moraine_process_count_child_faults (GPid id);

/* Whether it has made a PID namespace for its children, in which none has started yet. */
gboolean moraine_process_has_empty_namespace (GPid id);

/* In bytes; G_MAXUINT64 if there is none. */
guint64 moraine_process_get_file_limit (GPid id);

/* The program that Valgrind runs in this process, and its arguments. Safe to show. */
char *moraine_process_describe (GPid id);

/* The last value that Valgrind was given for the option that starts with @start, or else @usual. */
char *moraine_process_get_option (GPid id, const char *start, const char *usual);

/* How the names of the pipes to its GDB server begin. */
char *moraine_process_get_vgdb_prefix (GPid id);

/* Where Massif may write at exit. A relative name starts where the process did, which it may have
 * left since. */
GStrv moraine_process_guess_massif_files (const MoraineProcess *self);
