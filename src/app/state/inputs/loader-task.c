#include "app/state/inputs/loader-task.h"

#include "analysis/progressive-loading.h"
#include "reader/being-recorded.h"

MoraineLoaderTask *
moraine_loader_task_new (const MoraineLoaderTask *request)
{
  MoraineLoaderTask *self = g_memdup2 (request, sizeof *request);

  if (request->input.file != NULL || request->input.name != NULL)
    moraine_input_copy (&self->input, &request->input);
  self->whole = moraine_analysis_ref (request->whole);
  self->shown = moraine_analysis_ref (request->shown);
  self->splits = moraine_rules_ref (request->splits);
  self->rules = moraine_rules_ref (request->rules);
  self->start = g_get_monotonic_time ();
  return self;
}

void
moraine_loader_task_free (MoraineLoaderTask *self)
{
  moraine_input_clear (&self->input);
  moraine_analysis_unref (self->whole);
  moraine_analysis_unref (self->shown);
  moraine_analysis_unref (self->provisional);
  moraine_rules_unref (self->splits);
  moraine_rules_unref (self->rules);
  g_free (self);
}

MoraineAnalysis *
moraine_loader_task_take_provisional (MoraineLoaderTask *self)
{
  return g_atomic_pointer_exchange (&self->provisional, NULL);
}

static void
keep_provisional (gpointer data, MoraineAnalysis *analysis)
{
  MoraineLoaderTask *self = data;
  MoraineAnalysis *untaken =
      self->is_progressive
          ? g_atomic_pointer_exchange (&self->provisional, moraine_analysis_ref (analysis))
          : NULL;

  g_clear_pointer (&untaken, moraine_analysis_unref);
}

static MoraineAnalysis *
open_stream (const MoraineInput *input, const MoraineLoading *loading, GError **error)
{
  g_autofree char *name =
      input->file != NULL ? g_file_get_parse_name (input->file) : g_strdup (input->name);
  g_autoptr (GInputStream) stream = NULL;

  if (input->file != NULL)
    stream = G_INPUT_STREAM (g_file_read (input->file, loading->options.cancellable, error));
  else
    stream = input->text != NULL ? g_memory_input_stream_new_from_bytes (input->text)
                                 : g_object_ref (input->stream);
  return stream != NULL ? moraine_loading_open (loading, name, stream, error) : NULL;
}

gpointer
moraine_loader_task_run (gpointer data, GCancellable *cancellable, GError **error)
{
  MoraineLoaderTask *self = data;
  const char *path = moraine_input_get_path (&self->input);
  MoraineLoading loading = { self->rules,
                             self->n_bands,
                             { .cancellable = cancellable,
                               .progress = &self->progress,
                               .nth = self->input.nth,
                               .lists_others =
                                   self->lists_others && (path != NULL || self->input.text != NULL),
                               .parts = (const char *const *) self->input.parts },
                             keep_provisional,
                             self };

  if (self->whole != NULL && path != NULL)
    return moraine_loading_follow (&loading, self->whole, path, error);
  if (self->whole != NULL)
    {
      loading.update = self->is_progressive ? keep_provisional : NULL;
      return moraine_loading_derive (&loading, self->whole, self->shown, self->splits, self->kept,
                                     G_N_ELEMENTS (self->kept), error);
    }
  if (path == NULL)
    return open_stream (&self->input, &loading, error);
  loading.options.may_grow = moraine_recording_lock_is_held (path);
  return moraine_loading_open (&loading, path, NULL, error);
}
