/* What a recorder and its caller tell each other while it runs. */
#pragma once

#include <glib.h>
#include <stdatomic.h>

typedef struct
{
  GStrv files;      /* those that exist so far, the largest peak first */
  GStrv notes;      /* translated sentences for the user, in the order in which they came */
  gboolean is_idle; /* every process sleeps */
  guint n_left;     /* how many processes still run, though the program has ended */
  int signal;       /* that has ended the program, or 0 */
  int exit_status;  /* once the recording has ended; 128 + `signal` if there was one */
} MoraineRecordStatus;

typedef struct
{
  /* Another thread or a signal handler may set these at any time. */
  atomic_int signal;         /* to be sent to the processes */
  atomic_bool from_terminal; /* those in the recorder's process group have had it already */
  atomic_bool must_end;      /* save what there is; then kill the processes, unless attached */
  atomic_bool wants_snapshot;

  int output_fd; /* for the program's output; -1 leaves it the recorder's terminal */

  /* Called when the status has changed, from the recorder's thread. */
  void (*notify) (gpointer data, const MoraineRecordStatus *status);
  gpointer data;
} MoraineRecordControl;
