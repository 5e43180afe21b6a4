#include "recorder/recording.h"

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

gboolean
moraine_recording_was_killed (const MoraineRecording *self, const MoraineWatch *watch)
{
  int number = watch->signal;

  return number != 0 && number != SIGINT && number != SIGTERM && number != SIGQUIT &&
         number != SIGHUP && number != SIGPIPE && !(number == SIGKILL && self->control->must_end);
}
