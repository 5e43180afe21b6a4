/* Records a program and the processes that it starts, each into a file of its own. */
#pragma once

#include <signal.h>

#include "recorder/control.h"
#include "recorder/request.h"

/* As `timeout` and `env` have them. */
#define MORAINE_RECORD_FAILED 125
#define MORAINE_RECORD_CANNOT_RUN 126
#define MORAINE_RECORD_NOT_FOUND 127

/* Whether a signal asks a program to end. Servers take the others as commands. */
static inline gboolean
moraine_record_is_stop_signal (int number)
{
  return number == SIGINT || number == SIGTERM || number == SIGQUIT;
}

/* Fails, and says how to install it, unless the engine is there. */
gboolean moraine_record_check_engine (MoraineEngineKind kind, GError **error);

/* Returns when all processes have ended. @status is filled in after a failure too. */
gboolean moraine_record (const MoraineRecordRequest *request, MoraineRecordControl *control,
                         MoraineRecordStatus *status, GError **error);

void moraine_record_status_clear (MoraineRecordStatus *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineRecordStatus, moraine_record_status_clear)
