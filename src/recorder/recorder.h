/* Records a program and the processes that it starts, each into a file of its own. */
#pragma once

#include <signal.h>

#include "recorder/record-control.h"
#include "recorder/record-request.h"

/* As `timeout` and `env` have them. */
#define MORAINE_RECORD_FAILED 125
#define MORAINE_RECORD_CANNOT_RUN 126
#define MORAINE_RECORD_NOT_FOUND 127

/* Whether a signal asks a program to end. Servers take the others as commands. */
static inline gboolean
moraine_recorder_is_stop_signal (int number)
{
  return number == SIGINT || number == SIGTERM || number == SIGQUIT;
}

/* Fails, and says how to install it, unless the engine is there. */
gboolean moraine_recorder_check_engine (MoraineEngineKind kind, GError **error);

/* Returns when all processes have ended. @status is filled in after a failure too. */
gboolean moraine_recorder_run (const MoraineRecordRequest *request, MoraineRecordControl *control,
                               MoraineRecordStatus *status, GError **error);

void moraine_recorder_clear_status (MoraineRecordStatus *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineRecordStatus, moraine_recorder_clear_status)
