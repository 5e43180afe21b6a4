/* Records a program and the processes that it starts, each into a file of its own. */
#pragma once

#include <signal.h>
#include <stdatomic.h>

#include "recorder/request.h"

/* As `timeout` and `env` have them. */
#define MORAINE_RECORD_FAILED 125
#define MORAINE_RECORD_CANNOT_RUN 126
#define MORAINE_RECORD_NOT_FOUND 127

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

/* Whether a signal asks a program to end. Servers take the others as commands. */
static inline gboolean
moraine_record_is_stop_signal (int number)
{
  return number == SIGINT || number == SIGTERM || number == SIGQUIT;
}

/* Returns when all processes have ended. @status is filled in after a failure too. */
gboolean moraine_record (const MoraineRecordRequest *request, MoraineRecordControl *control,
                         MoraineRecordStatus *status, GError **error);

void moraine_record_status_clear (MoraineRecordStatus *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineRecordStatus, moraine_record_status_clear)
