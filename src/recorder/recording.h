/* A recording in progress, and the processes that it watches. */
#pragma once

#include "recorder/journal.h"
#include "recorder/process.h"
#include "recorder/record-control.h"
#include "recorder/record-request.h"
#include "recorder/work-folder.h"

#define MORAINE_RECORD_STEP (20 * G_TIME_SPAN_MILLISECOND)

/* How long an engine gets to save what it has, once the recording must end. */
#define MORAINE_RECORD_LAST_WAIT (3 * G_TIME_SPAN_SECOND)

/* One recorded process. An engine's own structure for it begins with this. */
typedef struct
{
  MoraineProcess process;
  MoraineJournal journal;
  gboolean is_program; /* and not one that the program has started */
  gboolean is_idle;
  int signal; /* that has ended it, if that is known; or 0 */
} MoraineWatch;

typedef struct
{
  const MoraineRecordRequest *request;
  MoraineRecordControl *control;
  MoraineRecordStatus *status;
  MoraineWorkFolder folder;
  char *program; /* its path from the request's folder, unless it was attached to */
  GPid pid;
  char *output;       /* its file */
  GPtrArray *watches; /* of the processes that run */

  /* For the engine. */
  guint n_stalls;       /* searches in a row that have found it waiting */
  gint64 hurry_until;   /* a process is about to wait for its connection */
  guint n_namespaces;   /* of PIDs, that the processes have made */
  gboolean is_aborting; /* Valgrind has said that it ends a process, which is yet to be finished */
  GString *log;         /* the start of a line of Valgrind's */
} MoraineRecording;

/* Tells the user @text, which may be NULL. Each is said once. */
void moraine_recording_note (MoraineRecording *self, const char *text);

/* Whether a signal has ended the process that was neither a request to stop, nor the recorder's. */
gboolean moraine_recording_was_killed (const MoraineRecording *self, const MoraineWatch *watch);

static inline gboolean
moraine_recording_is_attached (const MoraineRecording *self)
{
  return self->request->command == NULL;
}
