/* The temporary folder of one recording, and the pipe that the program's processes inherit: for
 * Valgrind's log, or for heaptrack's events. No other user can enter the folder. Both are looked
 * after by a guard (helpers/guard.c) for as long as any process has the pipe, even if the recorder
 * is killed.
 *
 * A program that root starts may become another user, and must still get in. So it inherits the
 * inner folder as a descriptor, and reaches it through /proc/thread-self/fd; /proc/self is empty
 * once the first thread has ended. */
#pragma once

#include <glib.h>

/* The start of the names of the pipes to Valgrind, in the inner folder. */
#define MORAINE_WORK_FOLDER_PIPES "pipe"

typedef struct
{
  /* Absolute, and without a space, a colon, % or $, which an engine would misread. */
  char *path;
  char *inner;         /* where the recorded processes write */
  char *inner_as_seen; /* by them */

  /* Each is -1 if the recorder has attached to a program. */
  int stream;       /* the recorder's end of the pipe */
  int stream_input; /* the program's, until that has started */
  int inner_fd;     /* for the program too, if root starts it */

  /*< private >*/
  int lock;
  int guard; /* closing it tells the guard to take over */
} MoraineWorkFolder;

/* Also removes the folders that have been abandoned. */
gboolean moraine_work_folder_create (MoraineWorkFolder *self, gboolean is_attached, GError **error);

/* Under Valgrind, the program's descriptor for the pipe. That for the inner folder is one less.
 * Both are among those that Valgrind keeps from the program, which can neither see nor close them.
 */
int moraine_work_folder_get_log_number (void);

/* The program has started, or never will. */
void moraine_work_folder_close_input (MoraineWorkFolder *self);

/* Makes a file of the inner folder usable, whatever the user and umask of whoever made it. */
void moraine_work_folder_open_up (const MoraineWorkFolder *self, const char *name);

/* Removes it, unless a process still has the pipe: then the guard will. */
void moraine_work_folder_leave (MoraineWorkFolder *self);

/* For the guard, which has the pipe under this number, and the folder's lock under the next. */
#define MORAINE_WORK_FOLDER_GUARDED_STREAM 3
char *moraine_work_folder_get_pipe_prefix (const char *path);
void moraine_work_folder_remove (const char *path);
