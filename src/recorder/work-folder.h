/* The temporary folder of one recording: for the pipes, Valgrind's log, and what Massif writes. No
 * other user can enter it.
 *
 * A program that root starts may become another user, and must still get in. So it inherits the
 * inner folder as a descriptor, and reaches it through /proc/thread-self/fd; /proc/self is empty
 * once the first thread has ended. The descriptor is among those that Valgrind keeps from the
 * program, so the program can neither see nor close it. */
#pragma once

#include <glib.h>

typedef struct
{
  /* Absolute, and without a space, % or $, which an engine would misread. */
  char *path;
  char *inner;         /* where the recorded processes write */
  char *inner_as_seen; /* by them */
  int log_number;      /* their descriptor of Valgrind's log */

  /*< private >*/
  int lock;
  int log;
  int inner_fd; /* if it is to be inherited; else -1 */
  gint64 log_read;
} MoraineWorkFolder;

/* Also removes the folders that killed recorders have left. */
gboolean moraine_work_folder_create (MoraineWorkFolder *self, gboolean is_attached, GError **error);

/* Puts the descriptors in their places. To be called between fork and exec. */
void moraine_work_folder_hand_down (const MoraineWorkFolder *self);

/* Makes a file of the inner folder usable, whatever the user and umask of whoever made it. */
void moraine_work_folder_open_up (const MoraineWorkFolder *self, const char *name);

/* What Valgrind has logged since the last call. */
char *moraine_work_folder_read_log (MoraineWorkFolder *self);

/* Removes it, with all that it holds. */
void moraine_work_folder_remove (MoraineWorkFolder *self);
