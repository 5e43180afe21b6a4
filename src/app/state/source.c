#include "app/state/source.h"

#include <glib/gi18n.h>

#include "app/settings.h"
#include "app/state/job.h"
#include "app/widgets/recent-list.h"
#include "model/text.h"

#define TICK_MILLISECONDS 50

struct _MoraineLoader
{
  GObject parent_instance;
  MoraineState *state;
  GSettings *settings;
  GFile *file;
  GFileMonitor *monitor;
  MoraineJob *profile_job;
  MoraineJob *baseline_job;
  gboolean reading_profile;
  gboolean opening; /* rather than analysing the open profile again */
  gboolean reading_baseline;
  gboolean rules_changed;         /* while the file was being opened */
  MoraineProfile *early_baseline; /* that was ready before the profile */
  MoraineProgress *progress;
  guint tick;
};

G_DEFINE_FINAL_TYPE (MoraineLoader, moraine_loader, G_TYPE_OBJECT)

/* The profile is in one of `file`, `stream` and `profile`. */
typedef struct
{
  GFile *file;
  GInputStream *stream;
  char *name;
  MoraineProfile *profile;
  MoraineRules *rules;
  guint n_bands;
  MoraineProgress *progress;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  g_clear_object (&request->file);
  g_clear_object (&request->stream);
  g_free (request->name);
  g_clear_pointer (&request->profile, moraine_profile_unref);
  moraine_rules_unref (request->rules);
  moraine_progress_unref (request->progress);
  g_free (request);
}

static MoraineProfile *
open_profile (const Request *request, const MoraineReadOptions *options, GError **error)
{
  g_autoptr (GInputStream) remote = NULL;

  if (request->profile != NULL)
    return moraine_profile_ref (request->profile);
  if (request->file != NULL && g_file_peek_path (request->file) != NULL)
    return moraine_profile_open (g_file_peek_path (request->file), NULL, options, error);
  if (request->file != NULL &&
      (remote = G_INPUT_STREAM (g_file_read (request->file, options->cancellable, error))) == NULL)
    return NULL;
  return moraine_profile_open_stream (remote != NULL ? remote : request->stream, request->name,
                                      NULL, options, error);
}

static gpointer
read_baseline (gpointer data, GCancellable *cancellable, GError **error)
{
  return open_profile (
      data,
      &(MoraineReadOptions){ .cancellable = cancellable, .progress = ((Request *) data)->progress },
      error);
}

static gpointer
read_profile (gpointer data, GCancellable *cancellable, GError **error)
{
  const Request *request = data;
  MoraineReadOptions options = { .cancellable = cancellable, .progress = request->progress };
  g_autoptr (MoraineProfile) profile = NULL;

  if (request->file != NULL && g_file_peek_path (request->file) != NULL)
    return moraine_analysis_open (g_file_peek_path (request->file), request->rules,
                                  request->n_bands, &options, error);
  profile = open_profile (request, &options, error);
  return profile != NULL
             ? moraine_analysis_new (profile, request->rules, request->n_bands, &options, error)
             : NULL;
}

static gboolean
on_tick (gpointer data)
{
  MoraineLoader *self = data;
  MoraineLoading *loading = &self->state->loading;

  loading->progress = moraine_progress_get_fraction (self->progress);
  if (loading->status == MORAINE_STATUS_LOADING)
    {
      MoraineTimeUnit unit;
      g_autoptr (GArray) samples = moraine_progress_get_samples (self->progress, &unit);

      g_clear_pointer (&loading->preview, moraine_timeline_free);
      if (samples->len > 1)
        loading->preview = moraine_timeline_new (g_steal_pointer (&samples), unit, -1);
    }
  moraine_state_notify (self->state, MORAINE_PROP_LOADING);
  return G_SOURCE_CONTINUE;
}

static void
update_busy (MoraineLoader *self)
{
  MoraineLoading *loading = &self->state->loading;

  loading->busy = self->reading_profile || self->reading_baseline;
  loading->can_reload = self->file != NULL;
  if (!self->reading_profile)
    g_clear_pointer (&loading->preview, moraine_timeline_free);
  if (!loading->busy)
    g_clear_handle_id (&self->tick, g_source_remove);
  else if (self->tick == 0)
    self->tick = g_timeout_add (TICK_MILLISECONDS, on_tick, self);
  moraine_state_notify (self->state, MORAINE_PROP_LOADING);
}

static Request *
make_request (MoraineLoader *self, GFile *file, gboolean shows_progress)
{
  Request *request = g_new0 (Request, 1);

  request->file = file != NULL ? g_object_ref (file) : NULL;
  request->name = file != NULL ? g_file_get_parse_name (file) : NULL;
  request->rules = moraine_settings_get_rules (self->settings);
  request->n_bands = g_settings_get_int (self->settings, "bands");
  request->progress = moraine_progress_new ();
  if (shows_progress)
    {
      g_clear_pointer (&self->progress, moraine_progress_unref);
      self->progress = moraine_progress_ref (request->progress);
      self->state->loading.progress = 0;
    }
  return request;
}

static void
start (MoraineLoader *self, Request *request)
{
  self->reading_profile = TRUE;
  self->opening = request->profile == NULL;
  self->rules_changed = FALSE;
  if (self->state->sight.analysis == NULL)
    self->state->loading.status = MORAINE_STATUS_LOADING;
  moraine_job_start (self->profile_job, request);
  update_busy (self);
}

static void
analyse_again (MoraineLoader *self)
{
  Request *request = make_request (self, NULL, TRUE);

  request->profile = moraine_profile_ref (self->state->sight.analysis->profile);
  start (self, request);
}

static void
apply_baseline (MoraineLoader *self)
{
  g_autoptr (MoraineProfile) baseline =
      self->state->sight.analysis != NULL ? g_steal_pointer (&self->early_baseline) : NULL;

  if (baseline == NULL)
    return;
  moraine_state_set_snapshot (self->state,
                              moraine_sight_get_timeline (&self->state->sight)->largest_tree);
  moraine_state_set_baseline (self->state, baseline, baseline->timeline->largest_tree);
}

static void
on_profile_read (gpointer owner, gpointer data, gpointer analysis, const GError *error)
{
  MoraineLoader *self = owner;
  MoraineLoading *loading = &self->state->loading;

  self->reading_profile = FALSE;
  if (analysis != NULL)
    {
      loading->stale &= !self->opening;
      moraine_state_set_analysis (self->state, analysis);
      apply_baseline (self);
      if (((Request *) data)->file != NULL)
        moraine_recent_list_add (self->file);
    }
  else if (self->state->sight.analysis != NULL)
    {
      g_signal_emit_by_name (self, "failed", error->message);
    }
  else
    {
      g_free (loading->failure);
      loading->failure = g_strdup (error->message);
      loading->status = MORAINE_STATUS_FAILED;
    }

  if (self->rules_changed && analysis != NULL)
    analyse_again (self);
  update_busy (self);
}

static void
on_baseline_read (gpointer owner, gpointer request, gpointer baseline, const GError *error)
{
  MoraineLoader *self = owner;

  self->reading_baseline = FALSE;
  g_clear_pointer (&self->early_baseline, moraine_profile_unref);
  self->early_baseline = baseline;
  apply_baseline (self);
  if (error != NULL)
    g_signal_emit_by_name (self, "failed", error->message);
  update_busy (self);
}

static void
on_setting_changed (MoraineLoader *self, const char *key)
{
  if (!moraine_settings_affects_analysis (key))
    return;
  if (self->reading_profile && self->opening)
    self->rules_changed = TRUE;
  else if (self->state->sight.analysis != NULL)
    analyse_again (self);
}

static void
on_file_changed (MoraineLoader *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event != G_FILE_MONITOR_EVENT_CHANGED && event != G_FILE_MONITOR_EVENT_DELETED &&
      event != G_FILE_MONITOR_EVENT_CREATED)
    return;
  self->state->loading.stale = TRUE;
  moraine_state_notify (self->state, MORAINE_PROP_LOADING);
}

static void
set_source (MoraineLoader *self, GFile *file, const char *name)
{
  g_set_object (&self->file, file);
  if (self->monitor != NULL)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
  self->monitor = file != NULL ? g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_file_changed), self,
                             G_CONNECT_SWAPPED);

  g_free (self->state->loading.name);
  self->state->loading.name = moraine_text_clean (name, strlen (name));
}

void
moraine_loader_open (MoraineLoader *self, GFile *file)
{
  g_autofree char *name = g_file_get_basename (file);

  set_source (self, file, name != NULL ? name : "");
  moraine_loader_reload (self);
}

void
moraine_loader_open_stream (MoraineLoader *self, GInputStream *stream, const char *name)
{
  Request *request = make_request (self, NULL, TRUE);

  request->stream = g_object_ref (stream);
  request->name = g_strdup (name);
  set_source (self, NULL, name);
  start (self, request);
}

void
moraine_loader_reload (MoraineLoader *self)
{
  if (self->file != NULL)
    start (self, make_request (self, self->file, TRUE));
}

void
moraine_loader_compare (MoraineLoader *self, GFile *baseline)
{
  self->reading_baseline = TRUE;
  moraine_job_start (self->baseline_job, make_request (self, baseline, !self->reading_profile));
  update_busy (self);
}

void
moraine_loader_cancel (MoraineLoader *self)
{
  moraine_job_cancel (self->profile_job);
  moraine_job_cancel (self->baseline_job);
  g_clear_pointer (&self->early_baseline, moraine_profile_unref);
  self->reading_profile = self->reading_baseline = FALSE;
  if (self->state->sight.analysis == NULL)
    {
      self->state->loading.status = MORAINE_STATUS_EMPTY;
      set_source (self, NULL, "");
    }
  update_busy (self);
}

GFile *
moraine_loader_get_file (MoraineLoader *self)
{
  return self->file;
}

static void
finalize (GObject *object)
{
  MoraineLoader *self = MORAINE_LOADER (object);

  set_source (self, NULL, "");
  moraine_job_free (self->profile_job);
  moraine_job_free (self->baseline_job);
  g_clear_handle_id (&self->tick, g_source_remove);
  g_clear_pointer (&self->progress, moraine_progress_unref);
  g_clear_pointer (&self->early_baseline, moraine_profile_unref);
  g_object_unref (self->settings);
  g_object_unref (self->state);
  G_OBJECT_CLASS (moraine_loader_parent_class)->finalize (object);
}

static void
moraine_loader_class_init (MoraineLoaderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  g_signal_new ("failed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
moraine_loader_init (MoraineLoader *self)
{
  static const MoraineJobKind profile = { read_profile, on_profile_read, request_free,
                                          (GDestroyNotify) moraine_analysis_unref };
  static const MoraineJobKind baseline = { read_baseline, on_baseline_read, request_free,
                                           (GDestroyNotify) moraine_profile_unref };

  self->profile_job = moraine_job_new (&profile, self);
  self->baseline_job = moraine_job_new (&baseline, self);
}

MoraineLoader *
moraine_loader_new (MoraineState *state, GSettings *settings)
{
  MoraineLoader *self = g_object_new (moraine_loader_get_type (), NULL);

  self->state = g_object_ref (state);
  self->settings = g_object_ref (settings);
  g_signal_connect_object (settings, "changed", G_CALLBACK (on_setting_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}
