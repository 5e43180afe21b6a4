#include "recorder/record-request.h"

void
moraine_record_request_copy (MoraineRecordRequest *copy, const MoraineRecordRequest *request)
{
  *copy = *request;
  copy->command = g_strdupv (request->command);
  copy->folder = g_strdup (request->folder);
  copy->environment = g_strdupv (request->environment);
  copy->output = g_strdup (request->output);
  copy->skipped = g_strdupv (request->skipped);
  copy->massif_options = g_strdupv (request->massif_options);
}

void
moraine_record_request_clear (MoraineRecordRequest *self)
{
  g_strfreev (self->command);
  g_free (self->folder);
  g_strfreev (self->environment);
  g_free (self->output);
  g_strfreev (self->skipped);
  g_strfreev (self->massif_options);
  *self = (MoraineRecordRequest){ 0 };
}
