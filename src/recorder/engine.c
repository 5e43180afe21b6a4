#include "recorder/engine.h"

void
moraine_recording_note (MoraineRecording *self, const char *text)
{
  guint n = g_strv_length (self->status->notes);

  if (text == NULL || g_strv_contains ((const char *const *) self->status->notes, text))
    return;
  self->status->notes = g_renew (char *, self->status->notes, n + 2);
  self->status->notes[n] = g_strdup (text);
  self->status->notes[n + 1] = NULL;
  if (self->control->notify != NULL)
    self->control->notify (self->control->data, self->status);
}
