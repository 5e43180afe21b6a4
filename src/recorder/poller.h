/* One process under Massif. It is polled for a snapshot now and then. Its children are followed for
 * as long as that is safe. */
#pragma once

#include "recorder/connection.h"
#include "recorder/recording.h"

typedef struct
{
  MoraineWatch base;
  MoraineConnection connection;
  GPid parent;         /* its number in /proc */
  gboolean is_polling; /* it has been asked to stop, and has not yet */

  /*< private >*/
  MoraineRecording *recording;
  char *pipe_prefix;
  gboolean is_knocking;
  gboolean owes_interrupt; /* for the poll, as it could not be sent yet */
  gboolean is_left_alone;
  gboolean is_unfollowed; /* what it starts is not recorded */
  guint64 n_child_faults; /* before that */
  guint n_limit_calls;
  gboolean has_namespace; /* of PIDs, for its children */
  gboolean has_exited;    /* under Valgrind */
  gboolean is_last;       /* the poll, before the process is killed or left */
  gboolean is_saved;      /* by that poll */
  gboolean is_stale;      /* the journal is of the program that it was before exec */
  guint64 former_peak;    /* of such a journal that was set aside; or 0 */
  GPtrArray *kept;        /* the paths of answers that are to be merged in the end */
  GStrv massif_files;     /* where a process that was attached to may write */
  gint64 start_date;
  gint64 start;
  gint64 asked;
  gint64 due;
  gint64 history_due;
  guint n_polls;
  GError *failure; /* of the last answer, if it could not be written */
} MorainePoller;

/* Takes @process, and @path, which is that of the journal. */
MorainePoller *moraine_poller_new (MoraineRecording *recording, MoraineProcess process, char *path);

/* Connects, answers the stops that have come, and polls when it is time. */
void moraine_poller_step (MorainePoller *self);

/* Notes it if the process has started one that is not followed. */
void moraine_poller_look_for_children (MorainePoller *self);

void moraine_poller_poll_soon (MorainePoller *self);

/* Polls for all that the process has, because it will not be writing that itself. */
void moraine_poller_poll_last (MorainePoller *self);

/* Has a process answer that has slept through that poll, if the recorder is about to kill it. */
void moraine_poller_wake (MorainePoller *self);

/* Merges the journal with Massif's own file, and clears @self but for its watch. If that fails, the
 * error says where Massif's file is. */
gboolean moraine_poller_finish (MorainePoller *self, GError **error);
