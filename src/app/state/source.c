#include "app/state/source.h"

#include "model/text.h"

#define TICK_MILLISECONDS 50

/* The profile is in one of `file`, `stream`, `profile` and `unsplit`. */
typedef struct
{
  GFile *file;
  GInputStream *stream;
  char *name;
  MoraineProfile *profile;
  MoraineAnalysis *unsplit;
  MoraineRules *splits; /* those that are to be made, after any that `unsplit` has; or NULL */
  MoraineRules *rules;
  guint n_bands;
  guint rules_version;
  MoraineProgress *meter;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_clear_object (&request->file);
  g_clear_object (&request->stream);
  g_free (request->name);
  g_clear_pointer (&request->profile, moraine_profile_unref);
  g_clear_pointer (&request->unsplit, moraine_analysis_unref);
  g_clear_pointer (&request->splits, moraine_rules_unref);
  moraine_rules_unref (request->rules);
  moraine_progress_unref (request->meter);
  g_free (request);
}

static MoraineProfile *
open_stream (const Request *request, const MoraineReadOptions *options, GError **error)
{
  g_autofree char *name =
      request->file != NULL ? g_file_get_parse_name (request->file) : g_strdup (request->name);
  g_autoptr (GInputStream) stream =
      request->file != NULL
          ? G_INPUT_STREAM (g_file_read (request->file, options->cancellable, error))
          : g_object_ref (request->stream);

  return stream != NULL ? moraine_profile_open_stream (stream, name, NULL, options, error) : NULL;
}

static MoraineAnalysis *
analyse_whole (const Request *request, const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineProfile) profile = NULL;

  if (request->unsplit != NULL)
    return moraine_analysis_ref (request->unsplit);
  if (request->file != NULL && g_file_peek_path (request->file) != NULL)
    return moraine_analysis_open (g_file_peek_path (request->file), request->rules,
                                  request->n_bands, options, error);
  profile = request->profile != NULL ? moraine_profile_ref (request->profile)
                                     : open_stream (request, options, error);
  return profile != NULL
             ? moraine_analysis_new (profile, request->rules, request->n_bands, options, error)
             : NULL;
}

/* A file that is read again may have lost the band that was split. */
static gpointer
analyse (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;
  MoraineReadOptions options = { .cancellable = cancellable, .progress = request->meter };
  MoraineAnalysis *analysis = analyse_whole (request, &options, error);
  guint n_splits = request->splits != NULL ? moraine_rules_count_splits (request->splits) : 0;

  while (analysis != NULL && moraine_rules_count_splits (analysis->rules) < n_splits)
    {
      const MoraineSplit *split =
          moraine_rules_get_split (request->splits, moraine_rules_count_splits (analysis->rules));
      g_autoptr (MoraineAnalysis) unsplit = analysis;

      if (!moraine_analysis_can_split (unsplit, split->name, split->kind))
        return g_steal_pointer (&unsplit);
      analysis = moraine_analysis_split (
          unsplit, (MoraineSplit){ split->kind, g_strdup (split->name), g_strdupv (split->owners) },
          &options, error);
    }
  return analysis;
}

static gboolean
on_tick (gpointer data)
{
  MoraineSource *self = data;

  self->progress = moraine_progress_get_fraction (self->meter);
  if (self->analysis == NULL)
    {
      MoraineTimeUnit unit;
      g_autoptr (GArray) samples = moraine_progress_get_samples (self->meter, &unit);

      g_clear_pointer (&self->preview, moraine_timeline_free);
      if (samples->len > 1)
        self->preview = moraine_timeline_new (g_steal_pointer (&samples), unit, -1);
    }
  self->notify (self->owner, self, MORAINE_SOURCE_PROGRESSED);
  return G_SOURCE_CONTINUE;
}

static void
stop (MoraineSource *self)
{
  moraine_job_cancel (self->job);
  self->is_busy = self->is_opening = FALSE;
  self->progress = 0;
  g_clear_handle_id (&self->tick, g_source_remove);
  g_clear_pointer (&self->meter, moraine_progress_unref);
  g_clear_pointer (&self->preview, moraine_timeline_free);
}

/* Takes what @request holds. */
static void
start (MoraineSource *self, Request request)
{
  stop (self);
  self->is_busy = TRUE;
  self->is_opening = request.profile == NULL && request.unsplit == NULL;
  self->meter = moraine_progress_new ();
  self->tick = g_timeout_add (TICK_MILLISECONDS, on_tick, self);

  request.rules = moraine_rules_ref (self->rules);
  request.n_bands = self->n_bands;
  request.rules_version = self->rules_version;
  request.meter = moraine_progress_ref (self->meter);
  moraine_job_start (self->job, g_memdup2 (&request, sizeof request));
}

static void
follow_rules (MoraineSource *self)
{
  if (self->analysis != NULL && !self->is_opening && self->analysed_version != self->rules_version)
    start (self, (Request){ .profile = moraine_profile_ref (self->analysis->profile) });
}

static void
on_file_changed (MoraineSource *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event != G_FILE_MONITOR_EVENT_CHANGED && event != G_FILE_MONITOR_EVENT_DELETED &&
      event != G_FILE_MONITOR_EVENT_CREATED)
    return;
  self->is_stale = TRUE;
  self->notify (self->owner, self, MORAINE_SOURCE_PROGRESSED);
}

static void
set_input (MoraineSource *self, GFile *file, const char *name)
{
  g_set_object (&self->file, file);
  g_free (self->name);
  self->name = name != NULL ? moraine_text_clean (name, strlen (name)) : NULL;
  self->is_stale = FALSE;

  if (self->monitor != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->monitor, self);
      g_file_monitor_cancel (self->monitor);
      g_clear_object (&self->monitor);
    }
}

static void
watch_file (MoraineSource *self)
{
  self->monitor =
      self->file != NULL ? g_file_monitor_file (self->file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
  if (self->monitor != NULL)
    g_signal_connect_swapped (self->monitor, "changed", G_CALLBACK (on_file_changed), self);
}

static void
on_analysed (gpointer owner, gpointer data, gpointer analysis, const GError *error)
{
  MoraineSource *self = owner;
  const Request *request = data;
  gboolean was_opening = self->is_opening;

  stop (self);
  g_clear_error (&self->error);
  self->error = error != NULL ? g_error_copy (error) : NULL;
  if (analysis != NULL)
    {
      g_clear_pointer (&self->analysis, moraine_analysis_unref);
      self->analysis = analysis;
      self->analysed_version = request->rules_version;
    }
  if (analysis != NULL && was_opening)
    {
      set_input (self, request->file, request->name);
      watch_file (self);
    }

  moraine_source_check (self);
  if (was_opening)
    follow_rules (self);
  self->notify (self->owner, self, analysis != NULL ? MORAINE_SOURCE_READ : MORAINE_SOURCE_FAILED);
}

void
moraine_source_init (MoraineSource *self, MoraineSourceFunc notify, gpointer owner)
{
  static const MoraineJobKind kind = { analyse, on_analysed, request_free,
                                       (GDestroyNotify) moraine_analysis_unref };

  *self = (MoraineSource){ .notify = notify, .owner = owner, .job = moraine_job_new (&kind, self) };
}

void
moraine_source_clear (MoraineSource *self)
{
  moraine_source_close (self);
  g_clear_pointer (&self->job, moraine_job_free);
  g_clear_pointer (&self->rules, moraine_rules_unref);
}

void
moraine_source_set_rules (MoraineSource *self, MoraineRules *rules, guint n_bands)
{
  g_autoptr (MoraineRules) earlier = self->rules;

  self->rules = moraine_rules_ref (rules);
  self->n_bands = n_bands;
  self->rules_version++;
  follow_rules (self);
}

void
moraine_source_open (MoraineSource *self, const MoraineInput *input)
{
  Request request = {
    .file = input->file != NULL ? g_object_ref (input->file) : NULL,
    .stream = input->stream != NULL ? g_object_ref (input->stream) : NULL,
    .name = input->file != NULL ? g_file_get_basename (input->file) : g_strdup (input->name),
  };

  if (request.name == NULL)
    request.name = g_file_get_uri (input->file);
  g_clear_error (&self->error);
  if (self->analysis == NULL)
    set_input (self, request.file, request.name);
  else if (input->file != NULL && input->file == self->file &&
           self->analysed_version == self->rules_version)
    request.splits = moraine_rules_ref (self->analysis->rules);
  start (self, request);
}

void
moraine_source_reload (MoraineSource *self)
{
  if (self->file != NULL)
    moraine_source_open (self, &(MoraineInput){ .file = self->file });
}

void
moraine_source_split (MoraineSource *self, MoraineSplit split)
{
  if (self->is_opening || self->analysed_version != self->rules_version)
    moraine_split_clear (&split);
  else
    start (self, (Request){ .unsplit = moraine_analysis_ref (self->analysis),
                            .splits = moraine_rules_new_split (self->analysis->rules, split) });
}

void
moraine_source_unsplit (MoraineSource *self, guint n_splits)
{
  if (!self->is_opening && self->analysed_version == self->rules_version)
    stop (self);
  while (moraine_rules_count_splits (self->analysis->rules) > n_splits)
    {
      g_autoptr (MoraineAnalysis) part = self->analysis;

      self->analysis = moraine_analysis_ref (part->unsplit);
    }
}

void
moraine_source_cancel (MoraineSource *self)
{
  if (!self->is_opening)
    return;
  stop (self);
  if (self->analysis == NULL)
    moraine_source_close (self);
  follow_rules (self);
}

void
moraine_source_close (MoraineSource *self)
{
  stop (self);
  set_input (self, NULL, NULL);
  g_clear_pointer (&self->analysis, moraine_analysis_unref);
  g_clear_error (&self->error);
}

void
moraine_source_check (MoraineSource *self)
{
  if (self->analysis != NULL && moraine_profile_has_changed (self->analysis->profile))
    self->is_stale = TRUE;
}
