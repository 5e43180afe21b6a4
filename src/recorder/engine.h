/* A recording in progress, and what each engine does for the recorder's loop. */
#pragma once

#include "recorder/appended-profile.h"
#include "recorder/control.h"
#include "recorder/request.h"
#include "recorder/work-folder.h"

#define MORAINE_RECORD_STEP (20 * G_TIME_SPAN_MILLISECOND)

/* How long an engine gets to save what it has, once the recording must end. */
#define MORAINE_RECORD_LAST_WAIT (3 * G_TIME_SPAN_SECOND)

/* One recorded process. An engine's own structure for it begins with this. */
typedef struct
{
  GPid pid;
  MoraineJournal journal;
  gboolean is_idle;
} MoraineWatch;

typedef struct
{
  const MoraineRecordRequest *request;
  MoraineRecordControl *control;
  MoraineRecordStatus *status;
  MoraineWorkFolder folder;
  GPid pid;           /* of the program */
  char *output;       /* its file */
  GPtrArray *watches; /* of the processes that run */
  guint n_stalls;     /* for the engine: searches in a row that have found it waiting */
} MoraineRecording;

typedef struct
{
  gboolean (*check_installed) (GError **error);

  /* Starts the program or attaches to it, and sets its `pid`, its `output` and its watch. */
  gboolean (*start) (MoraineRecording *self, GError **error);

  /* Works on the watches, and takes MORAINE_RECORD_STEP. */
  void (*step) (MoraineRecording *self);

  /* Now and then: looks for more processes, and for what the user should know. */
  void (*search) (MoraineRecording *self);

  /* Before the processes are killed or left. May be NULL. */
  void (*save) (MoraineRecording *self);

  /* Completes the file of a process that has ended, and clears the engine's part of @watch. */
  gboolean (*finish) (MoraineRecording *self, MoraineWatch *watch, GError **error);

  /* Translated: why there is no file. */
  const char *(*explain_lack) (const MoraineRecording *self);
} MoraineEngine;

/* Tells the user @text, which may be NULL. Each is said once. */
void moraine_recording_note (MoraineRecording *self, const char *text);

static inline gboolean
moraine_recording_is_attached (const MoraineRecording *self)
{
  return self->request->command == NULL;
}
