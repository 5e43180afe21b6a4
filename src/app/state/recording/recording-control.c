#include "app/state/recording/recording-control.h"

static const char *
choose_file (const MoraineRecordingControl *self)
{
  const MoraineListing *listing = self->inputs->listing;

  if (self->inputs->has_chosen_profile)
    return self->shown;

  for (guint i = 0; listing != NULL && !listing->is_of_runs && i < listing->profiles->len; i++)
    if (g_strcmp0 (moraine_listing_get (listing, i)->run.command, self->earlier_command) == 0)
      return moraine_listing_get (listing, i)->path;
  return *self->files;
}

static void
show (MoraineRecordingControl *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *shown = self->shown;
  g_auto (MoraineInput) earlier_run = self->earlier_run;

  self->shown = g_strdup (path);
  self->earlier_run = (MoraineInput){ 0 };
  moraine_inputs_switch_profile (
      self->inputs, &(MoraineInput){ .file = file },
      shown == NULL && (self->earlier_paths == NULL || !moraine_inputs_has_runs (self->inputs)));
  if (earlier_run.name != NULL)
    moraine_inputs_compare (self->inputs, &earlier_run);
}

/* A new run joins the earlier ones. A first one of a single process has those of other days. */
static void
list_runs (MoraineRecordingControl *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) paths = NULL;

  self->is_settled = TRUE;
  if (self->earlier_paths == NULL && self->files[1] == NULL)
    moraine_inputs_list_others (self->inputs);
  if (self->earlier_paths == NULL)
    return;
  g_strv_builder_addv (builder, (const char **) self->earlier_paths);
  g_strv_builder_add (builder,
                      moraine_input_get_path (&self->inputs->loaders[MORAINE_INPUT_PROFILE].input));
  paths = g_strv_builder_end (builder);
  moraine_inputs_list (self->inputs, (const char *const *) paths, TRUE);
}

void
moraine_recording_control_follow (MoraineRecordingControl *self)
{
  MoraineLoader *loader = &self->inputs->loaders[MORAINE_INPUT_PROFILE];
  const char *path = moraine_input_get_path (&loader->input);

  if (self->files == NULL)
    return;

  if (!self->is_settled && g_strcmp0 (choose_file (self), self->shown) != 0)
    show (self, choose_file (self));
  /* A process that becomes another program starts its file afresh, which is no reason to ask. */
  else if (loader->status == MORAINE_READER_REPLACED && !moraine_loader_is_opening (loader) &&
           loader->error == NULL && path != NULL &&
           g_strv_contains ((const char *const *) self->files, path))
    moraine_loader_reload (loader);
  else if (!self->is_settled && !self->recording->is_running && !self->inputs->is_listing &&
           loader->whole != NULL && path != NULL && !moraine_loader_is_opening (loader))
    list_runs (self);
}

static void
on_news (gpointer owner)
{
  MoraineRecordingControl *self = owner;
  const char *const *files = (const char *const *) self->recording->status.files;
  gboolean has_ended = !self->recording->is_running;

  if (*files != NULL && (self->files == NULL || has_ended ||
                         !g_strv_equal (files, (const char *const *) self->files)))
    {
      g_strfreev (self->files);
      self->files = g_strdupv ((GStrv) files);
      if (self->shown == NULL)
        show (self, *files);
      moraine_choices_note (self->inputs->choices, MORAINE_CHANGED_INPUTS);
      if (files[1] != NULL)
        moraine_inputs_list (self->inputs, files, FALSE);
    }
  moraine_choices_note (self->inputs->choices,
                        MORAINE_CHANGED_RECORDING | (has_ended ? MORAINE_CHANGED_INPUTS : 0));
  self->inputs->notify (self->inputs->owner);
}

void
moraine_recording_control_forget (MoraineRecordingControl *self)
{
  g_clear_pointer (&self->recording, moraine_recorder_thread_free);
  g_clear_pointer (&self->files, g_strfreev);
  g_clear_pointer (&self->shown, g_free);
  moraine_input_clear (&self->earlier_run);
  g_clear_pointer (&self->earlier_command, g_free);
  g_clear_pointer (&self->earlier_paths, g_strfreev);
  self->is_settled = FALSE;
}

static void
follow_earlier_runs (MoraineRecordingControl *self, const MoraineLoader *loader)
{
  const MoraineListing *listing = self->inputs->listing;
  guint pinned = moraine_inputs_find_pinned (self->inputs);
  const char *path = moraine_input_get_path (&loader->input);

  self->earlier_command = g_strdup (loader->analysis->profile->run.command);
  if (moraine_inputs_has_runs (self->inputs))
    {
      self->earlier_paths = moraine_listing_list_paths (listing);
      self->earlier_run =
          moraine_other_profiles_make_input (listing, MIN (pinned, listing->profiles->len - 1));
      return;
    }
  moraine_input_copy (&self->earlier_run, &loader->input);
  if (path != NULL)
    self->earlier_paths = g_strdupv ((char *[]){ (char *) path, NULL });
}

void
moraine_recording_control_start (MoraineRecordingControl *self, const MoraineRecordRequest *request,
                                 gboolean compares)
{
  const MoraineLoader *loader = &self->inputs->loaders[MORAINE_INPUT_PROFILE];
  MoraineRecorderThread *recording;

  if (moraine_recording_control_is_running (self))
    return;

  recording = moraine_recorder_thread_new (request, on_news, self);
  moraine_recording_control_forget (self);
  self->recording = recording;
  self->inputs->has_chosen_profile = FALSE;
  if (compares && loader->analysis != NULL && moraine_input_lasts (&loader->input))
    follow_earlier_runs (self, loader);
  moraine_choices_note (self->inputs->choices, MORAINE_CHANGED_RECORDING | MORAINE_CHANGED_INPUTS);
}

void
moraine_recording_control_stop (MoraineRecordingControl *self)
{
  moraine_recorder_thread_stop (self->recording);
  moraine_choices_note (self->inputs->choices, MORAINE_CHANGED_RECORDING);
}
