/* A recording that a window has started. The recorder runs in a thread of its own. */
#pragma once

#include <gio/gio.h>

#include "recorder/recorder.h"

typedef struct _MoraineRecording MoraineRecording;

/* Called from the main loop. */
typedef void (*MoraineRecordingFunc) (gpointer owner);

struct _MoraineRecording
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
  MoraineRecordingFunc notify;
  gpointer owner;
  MoraineRecordControl control;
  GThread *thread;
  GAsyncQueue *news;
  int output_fd;
  guint output_watch;
  guint tick;
};

MoraineRecording *moraine_recording_new (const MoraineRecordRequest *request,
                                         MoraineRecordingFunc notify, gpointer owner);

/* Kills a program that still runs, and waits until its profile is saved. */
void moraine_recording_free (MoraineRecording *self);

/* Asks the program to end; the second time, kills it. */
void moraine_recording_stop (MoraineRecording *self);
void moraine_recording_take_snapshot (MoraineRecording *self);

/* "Recording ./server · 0:12", or how it has ended. */
char *moraine_recording_describe (const MoraineRecording *self);

/* The output as text that is safe to show. */
char *moraine_recording_get_output (const MoraineRecording *self);
