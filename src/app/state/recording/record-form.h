/* What the user types to start a recording. */
#pragma once

#include <gio/gio.h>

#include "recorder/record-request.h"

typedef enum
{
  MORAINE_MEASURING_HEAP,
  MORAINE_MEASURING_STACKS,
  MORAINE_MEASURING_PAGES,
} MoraineMeasuring;

/* Its texts belong to someone else. */
typedef struct
{
  const char *command; /* words as a shell quotes them, though none is used */
  const char *folder;
  const char *environment; /* words of the form NAME=VALUE */
  MoraineMeasuring measuring;
  gboolean follows_children;
  MoraineTimeUnit time_unit;
  MoraineEngineKind engine; /* the three before it are only for Massif */
} MoraineRecordForm;

/* Fails with a sentence for the user. @request is to be cleared in any case. */
gboolean moraine_record_form_read (const MoraineRecordForm *self, MoraineRecordRequest *request,
                                   GError **error);

/* A setting for the environment that would show more, and is not there yet; or NULL. @reason is set
 * to a translated sentence. */
const char *moraine_record_form_suggest (const MoraineRecordForm *self, const char **reason);
