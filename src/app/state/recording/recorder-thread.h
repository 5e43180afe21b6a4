/* A recording that a window has started. The recorder runs in a thread of its own. */
#pragma once

#include <gio/gio.h>

#include "recorder/recorder.h"

typedef struct _MoraineRecorderThread MoraineRecorderThread;

/* Called from the main loop. */
typedef void (*MoraineRecorderThreadFunc) (gpointer owner);

struct _MoraineRecorderThread
{
  MoraineRecordRequest request; /* its output is in a new folder under the user's data folder */
  char *title;                  /* the command, safe to show */
  gboolean is_running;
  gboolean is_stopping;
  gint64 start;
  MoraineRecordStatus status; /* as it was when the owner was last called */
  GError *error;
  GString *output; /* the last of what the program has printed, as it came */

  /*< private >*/
  MoraineRecorderThreadFunc notify;
  gpointer owner;
  MoraineRecordControl control;
  GThread *thread;
  GAsyncQueue *news;
  int output_fd;
  guint output_watch;
  guint tick;
};

MoraineRecorderThread *moraine_recorder_thread_new (const MoraineRecordRequest *request,
                                                    MoraineRecorderThreadFunc notify,
                                                    gpointer owner);

/* Kills a program that still runs, and waits until its profile is saved. */
void moraine_recorder_thread_free (MoraineRecorderThread *self);

/* Asks the program to end; the second time, kills it. */
void moraine_recorder_thread_stop (MoraineRecorderThread *self);
void moraine_recorder_thread_take_snapshot (MoraineRecorderThread *self);

static inline gboolean
moraine_recorder_thread_takes_snapshots (const MoraineRecorderThread *self)
{
  return self != NULL && self->is_running && self->request.engine == MORAINE_ENGINE_MASSIF;
}

static inline gboolean
moraine_recorder_thread_has_failed (const MoraineRecorderThread *self)
{
  return !self->is_running &&
         (self->error != NULL || (self->status.exit_status != 0 && !self->is_stopping));
}

/* "Recording · 0:12", or how it has ended. */
char *moraine_recorder_thread_describe (const MoraineRecorderThread *self);

/* The output as text that is safe to show. */
char *moraine_recorder_thread_get_output (const MoraineRecorderThread *self);
