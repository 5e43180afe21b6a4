/* The state's recording, and which of its files is shown. */
#include "app/state/state-private.h"

static gboolean
is_recorded (MoraineState *self, const MoraineInput *input)
{
  return self->recorded_files != NULL && moraine_input_get_path (input) != NULL &&
         g_strv_contains ((const char *const *) self->recorded_files,
                          moraine_input_get_path (input));
}

/* A process that becomes another program starts its file afresh, which is no reason to ask. */
void
moraine_state_follow_recorded_file (MoraineState *self)
{
  MoraineLoader *loader = &self->loaders[MORAINE_INPUT_PROFILE];

  if (loader->is_stale && !loader->is_opening && loader->error == NULL &&
      is_recorded (self, &loader->input))
    moraine_loader_reload (loader);
}

static void
show_largest (MoraineState *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_auto (MoraineInput) earlier_run = self->earlier_run;

  self->earlier_run = (MoraineInput){ 0 };
  if (self->recorded_files == NULL)
    moraine_state_commit (self, moraine_state_leave_run (self));
  moraine_state_switch_profile (self, &(MoraineInput){ .file = file });
  if (earlier_run.name != NULL)
    moraine_state_compare (self, &earlier_run);
}

static void
on_news (gpointer owner)
{
  MoraineState *self = owner;
  GStrv files = self->recording->status.files;
  gboolean has_ended = !self->recording->is_running;

  if (*files != NULL)
    {
      gboolean is_first = self->recorded_files == NULL;

      if (is_first || (!self->has_chosen_process && !self->shows_earlier_command &&
                       !g_str_equal (*files, *self->recorded_files)))
        show_largest (self, *files);
      if (files[1] != NULL &&
          (is_first || has_ended ||
           !g_strv_equal ((const char *const *) files, (const char *const *) self->recorded_files)))
        moraine_state_list (self, (const char *const *) files);
      g_strfreev (self->recorded_files);
      self->recorded_files = g_strdupv (files);
    }
  moraine_state_commit (self, MORAINE_CHANGED_RECORDING | (has_ended ? MORAINE_CHANGED_INPUTS : 0));
}

void
moraine_state_forget_recording (MoraineState *self)
{
  g_clear_pointer (&self->recording, moraine_recording_free);
  g_clear_pointer (&self->recorded_files, g_strfreev);
  moraine_input_clear (&self->earlier_run);
  g_clear_pointer (&self->earlier_command, g_free);
  self->shows_earlier_command = FALSE;
}

void
moraine_state_record (MoraineState *self, const MoraineRecordRequest *request, gboolean compares)
{
  const MoraineLoader *loader = &self->loaders[MORAINE_INPUT_PROFILE];
  MoraineRecording *recording;

  if (moraine_state_is_recording (self))
    return;
  recording = moraine_recording_new (request, on_news, self);
  moraine_state_forget_recording (self);
  self->recording = recording;
  self->has_chosen_process = FALSE;
  if (compares && loader->analysis != NULL && moraine_input_lasts (&loader->input))
    {
      moraine_input_copy (&self->earlier_run, &loader->input);
      self->earlier_command = g_strdup (loader->analysis->profile->run.command);
    }
  moraine_state_commit (self, MORAINE_CHANGED_RECORDING | MORAINE_CHANGED_INPUTS);
}

const MoraineRecording *
moraine_state_get_recording (MoraineState *self)
{
  return self->recording;
}

gboolean
moraine_state_is_recording (MoraineState *self)
{
  return self->recording != NULL && self->recording->is_running;
}

void
moraine_state_stop_recording (MoraineState *self)
{
  moraine_recording_stop (self->recording);
  moraine_state_commit (self, MORAINE_CHANGED_RECORDING);
}

void
moraine_state_take_snapshot (MoraineState *self)
{
  moraine_recording_take_snapshot (self->recording);
}
