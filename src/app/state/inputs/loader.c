#include "app/state/inputs/loader.h"

#include <glib/gi18n.h>

#define TICK_MILLISECONDS 50

/* A provisional picture waits for PATIENCE. There is none if, at the pace so far, all will be read
 * within SHORT_READING. */
#define PATIENCE (250 * G_TIME_SPAN_MILLISECOND)
#define SHORT_READING (600 * G_TIME_SPAN_MILLISECOND)

/* A live file is looked at this often, unless that would take more than a part of the time. */
#define LIVE_INTERVAL (400 * G_TIME_SPAN_MILLISECOND)
#define FOLLOWING_PART 5

/* One piece of work off the main thread. It owns all that it refers to. */
struct _MoraineLoaderTask
{
  MoraineInput input;
  MoraineReader *reader;
  MoraineAnalysis *whole; /* to go on from, or to analyse anew; NULL to open the input */
  MoraineAnalysis *shown;
  MoraineRules *splits;
  guint64 kept[2];
  MoraineLoading loading;

  gint64 start;
  MoraineProgress progress;
  MoraineAnalysis *provisional; /* the latest that has not been taken; atomic */
  gboolean has_shown;
};

static void
free_task (gpointer data)
{
  MoraineLoaderTask *task = data;

  g_clear_pointer (&task->reader, moraine_reader_free);
  moraine_input_clear (&task->input);
  moraine_analysis_unref (task->whole);
  moraine_analysis_unref (task->shown);
  moraine_analysis_unref (task->provisional);
  moraine_rules_unref (task->splits);
  moraine_rules_unref (task->loading.rules);
  g_free (task);
}

static void
keep_provisional (gpointer data, MoraineAnalysis *analysis)
{
  MoraineLoaderTask *task = data;

  moraine_analysis_unref (
      g_atomic_pointer_exchange (&task->provisional, moraine_analysis_ref (analysis)));
}

static gpointer
run_reading (gpointer data, GCancellable *cancellable, GError **error)
{
  MoraineLoaderTask *task = data;

  task->loading.options.cancellable = cancellable;
  if (task->reader == NULL &&
      (task->reader = moraine_input_open (&task->input, cancellable, error)) == NULL)
    return NULL;
  return moraine_loading_run (&task->loading, task->reader, task->whole, error);
}

static gpointer
run_deriving (gpointer data, GCancellable *cancellable, GError **error)
{
  MoraineLoaderTask *task = data;

  task->loading.options.cancellable = cancellable;
  return moraine_loading_derive (&task->loading, task->whole, task->shown, task->splits, task->kept,
                                 G_N_ELEMENTS (task->kept), error);
}

static MoraineLoaderTask *
make_task (const MoraineLoader *self, MoraineRules *rules, guint n_bands, gboolean shows_steps)
{
  MoraineLoaderTask *task = g_new0 (MoraineLoaderTask, 1);

  task->loading = (MoraineLoading){ moraine_rules_ref (rules),
                                    n_bands,
                                    { .progress = &task->progress },
                                    shows_steps ? keep_provisional : NULL,
                                    task };
  task->start = g_get_monotonic_time ();
  memcpy (task->kept, self->kept, sizeof self->kept);
  return task;
}

static void
start_reading (MoraineLoader *self, MoraineLoaderTask *task, const MoraineInput *input)
{
  moraine_input_copy (&task->input, input);
  task->loading.options.nth = input->nth;
  task->loading.options.parts = (const char *const *) task->input.parts;
  task->loading.options.lists_others =
      self->lists_others && (moraine_input_get_path (input) != NULL || input->text != NULL);
  moraine_job_start (self->read_job, self->reading = task);
}

/* A file that grows is analysed anew with each update, so those show nothing provisional. */
static void
derive (MoraineLoader *self, gboolean is_update)
{
  MoraineLoaderTask *task = make_task (self, self->rules, self->n_bands, !is_update);

  task->whole = moraine_analysis_ref (self->whole);
  task->shown = moraine_analysis_ref (self->analysis);
  task->splits = moraine_rules_ref (self->splits);
  moraine_job_start (self->derive_job, self->deriving = task);
}

static void
stop_deriving (MoraineLoader *self)
{
  moraine_job_cancel (self->derive_job);
  self->deriving = NULL;
}

static void
set_analysis (MoraineAnalysis **field, MoraineAnalysis *analysis)
{
  G_GNUC_UNUSED g_autoptr (MoraineAnalysis) earlier = *field;

  *field = moraine_analysis_ref (analysis);
}

static gboolean
is_whole (const MoraineAnalysis *analysis)
{
  return analysis != NULL && analysis->profile->timeline->coverage == MORAINE_TIMELINE_WHOLE;
}

static gboolean
has_the_rules (const MoraineLoader *self, const MoraineAnalysis *analysis)
{
  return analysis->rules == self->rules && analysis->n_wanted == self->n_bands;
}

MoraineStage
moraine_loader_get_stage (const MoraineLoader *self)
{
  if (self->analysis == NULL)
    return self->reading != NULL ? MORAINE_STAGE_READING
           : self->error != NULL ? MORAINE_STAGE_FAILED
                                 : MORAINE_STAGE_EMPTY;
  if (!is_whole (self->analysis))
    return MORAINE_STAGE_PROVISIONAL;
  return self->status == MORAINE_READER_WAITING ? MORAINE_STAGE_LIVE : MORAINE_STAGE_READY;
}

gboolean
moraine_loader_is_opening (const MoraineLoader *self)
{
  return self->reading != NULL && self->reading->whole == NULL;
}

gboolean
moraine_loader_is_busy (const MoraineLoader *self)
{
  return moraine_loader_is_opening (self) || self->deriving != NULL;
}

double
moraine_loader_get_progress (const MoraineLoader *self)
{
  const MoraineLoaderTask *task = moraine_loader_is_opening (self) ? self->reading : self->deriving;

  return task != NULL ? moraine_progress_get_fraction (&task->progress) : 0;
}

static gboolean on_tick (gpointer data);

/* A tick shows how far a task has come, and looks at the file when that is due. */
static void
plan_tick (MoraineLoader *self)
{
  gint64 wait = MAX (self->next_look - g_get_monotonic_time (), 0) / G_TIME_SPAN_MILLISECOND;

  g_clear_handle_id (&self->tick, g_source_remove);
  if (moraine_loader_is_busy (self))
    self->tick = g_timeout_add (TICK_MILLISECONDS, on_tick, self);
  else if (self->next_look != 0 && self->reading == NULL)
    self->tick = g_timeout_add (wait + 1, on_tick, self);
}

static void
notify (MoraineLoader *self, MoraineLoaderEvent event)
{
  plan_tick (self);
  self->notify (self->owner, self, event);
}

/* Has the reader take a step. What is added to the file is read under the rules of `whole`. */
static void
look (MoraineLoader *self)
{
  MoraineLoaderTask *task;

  self->next_look = 0;
  if (self->reader == NULL || moraine_input_get_path (&self->input) == NULL)
    {
      self->status = MORAINE_READER_REPLACED;
      return;
    }
  task = make_task (self, self->whole->rules, self->whole->n_wanted, FALSE);
  task->reader = g_steal_pointer (&self->reader);
  task->whole = moraine_analysis_ref (self->whole);
  start_reading (self, task, &self->input);
}

static void
look_soon (MoraineLoader *self)
{
  if (self->next_look == 0)
    self->next_look = g_get_monotonic_time ();
  plan_tick (self);
}

static void
on_file_changed (MoraineLoader *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event == G_FILE_MONITOR_EVENT_CHANGED || event == G_FILE_MONITOR_EVENT_DELETED ||
      event == G_FILE_MONITOR_EVENT_CREATED)
    look_soon (self);
}

static void
set_input (MoraineLoader *self, const MoraineInput *input)
{
  G_GNUC_UNUSED g_auto (MoraineInput) earlier = self->input;

  self->input = (MoraineInput){ 0 };
  if (input != NULL)
    moraine_input_copy (&self->input, input);
  g_clear_object (&self->input.stream);
  g_clear_pointer (&self->reader, moraine_reader_free);
  self->status = MORAINE_READER_HAS_MORE;
  self->next_look = 0;

  if (self->monitor != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->monitor, self);
      g_file_monitor_cancel (self->monitor);
      g_clear_object (&self->monitor);
    }
}

static void
watch_file (MoraineLoader *self)
{
  self->monitor = self->input.file != NULL
                      ? g_file_monitor_file (self->input.file, G_FILE_MONITOR_NONE, NULL, NULL)
                      : NULL;
  if (self->monitor != NULL)
    g_signal_connect_swapped (self->monitor, "changed", G_CALLBACK (on_file_changed), self);
}

/* Shows `whole`, or begins to make from it what is to be shown. Returns whether it is shown. */
static gboolean
show_whole (MoraineLoader *self, gboolean is_update)
{
  if (has_the_rules (self, self->whole) && self->splits == NULL)
    {
      stop_deriving (self);
      set_analysis (&self->analysis, self->whole);
      return TRUE;
    }
  if (!is_update || (self->deriving == NULL && is_whole (self->whole)))
    derive (self, is_update);
  return FALSE;
}

/* Takes an analysis of all that @task has read. Until the splits have been made anew, an input that
 * has just been opened is shown without them. */
static MoraineLoaderEvent
take_whole (MoraineLoader *self, MoraineLoaderTask *task, MoraineAnalysis *whole)
{
  set_analysis (&self->whole, whole);
  if (task->whole != NULL || task->has_shown)
    return show_whole (self, TRUE) ? MORAINE_LOADER_UPDATED : MORAINE_LOADER_PROGRESSED;

  if (task->input.file == NULL || task->input.file != self->input.file)
    g_clear_pointer (&self->splits, moraine_rules_unref);
  task->has_shown = TRUE;
  set_input (self, &task->input);
  watch_file (self);
  set_analysis (&self->analysis, whole);
  show_whole (self, FALSE);
  return MORAINE_LOADER_OPENED;
}

static MoraineAnalysis *
take_provisional (MoraineLoaderTask *task)
{
  return task != NULL &&
                 (double) (g_get_monotonic_time () - task->start) >=
                     MAX (PATIENCE, SHORT_READING * moraine_progress_get_fraction (&task->progress))
             ? g_atomic_pointer_exchange (&task->provisional, NULL)
             : NULL;
}

static gboolean
on_tick (gpointer data)
{
  MoraineLoader *self = data;
  g_autoptr (MoraineAnalysis) whole = take_provisional (self->reading);
  g_autoptr (MoraineAnalysis) derived = whole == NULL ? take_provisional (self->deriving) : NULL;
  MoraineLoaderEvent event = derived != NULL ? MORAINE_LOADER_UPDATED : MORAINE_LOADER_PROGRESSED;

  self->tick = 0;
  if (whole != NULL)
    event = take_whole (self, self->reading, whole);
  if (derived != NULL)
    set_analysis (&self->analysis, derived);
  if (self->reading == NULL && self->next_look != 0 && g_get_monotonic_time () >= self->next_look)
    look (self);
  notify (self, event);
  return G_SOURCE_REMOVE;
}

MoraineLoaderEvent
moraine_loader_fail (MoraineLoader *self, const GError *error)
{
  g_clear_error (&self->error);
  self->error = g_error_copy (error);
  return MORAINE_LOADER_FAILED;
}

static MoraineLoaderEvent
fail_to_open (MoraineLoader *self, const MoraineLoaderTask *task, const GError *error)
{
  g_autoptr (GError) gone = NULL;

  if (self->analysis != NULL && task->input.file == self->input.file &&
      g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    gone = g_error_new (error->domain, error->code,
                        _ ("%s has been deleted or moved. What was read of it is still shown."),
                        self->input.name);
  return moraine_loader_fail (self, gone != NULL ? gone : error);
}

/* A file is looked at once after it has been opened, as it was not yet watched while it was read.
 */
static void
on_read (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  MoraineLoader *self = owner;
  MoraineLoaderTask *task = data;
  g_autoptr (MoraineAnalysis) whole = result;
  MoraineLoaderEvent event = MORAINE_LOADER_PROGRESSED;
  gint64 now = g_get_monotonic_time ();

  self->reading = NULL;
  if (whole == NULL && task->whole == NULL)
    event = fail_to_open (self, task, error);
  else if (whole == NULL)
    self->status = MORAINE_READER_REPLACED;
  else if (whole != task->whole)
    event = take_whole (self, task, whole);

  if (whole != NULL)
    {
      self->reader = g_steal_pointer (&task->reader);
      self->status = moraine_reader_get_status (self->reader);
    }
  if (self->status == MORAINE_READER_WAITING)
    self->next_look = MAX (now + LIVE_INTERVAL, task->start + FOLLOWING_PART * (now - task->start));
  else if (whole != NULL && task->whole == NULL && moraine_input_get_path (&self->input) != NULL)
    self->next_look = now;
  notify (self, event);
}

static void
on_derived (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  MoraineLoader *self = owner;
  const MoraineLoaderTask *task = data;
  g_autoptr (MoraineAnalysis) analysis = result;
  MoraineAnalysis *unsplit = analysis;
  gboolean is_behind = task->whole != self->whole && is_whole (self->whole);

  self->deriving = NULL;
  if (analysis != NULL)
    set_analysis (&self->analysis, analysis);
  while (unsplit != NULL && unsplit->unsplit != NULL)
    unsplit = unsplit->unsplit;

  /* From now on, what is added to the file is read under these rules. */
  if (is_whole (unsplit) && unsplit->profile->contents == self->whole->profile->contents)
    set_analysis (&self->whole, unsplit);
  g_clear_pointer (&self->splits, moraine_rules_unref);
  if (self->analysis->unsplit != NULL)
    self->splits = moraine_rules_ref (self->analysis->rules);

  if (is_behind)
    derive (self, TRUE);
  if (analysis == NULL)
    moraine_loader_check (self);
  notify (self, analysis != NULL ? MORAINE_LOADER_UPDATED : moraine_loader_fail (self, error));
}

void
moraine_loader_init (MoraineLoader *self, MoraineLoaderFunc notify_owner, gpointer owner)
{
  GDestroyNotify unref = (GDestroyNotify) moraine_analysis_unref;

  *self = (MoraineLoader){
    .notify = notify_owner,
    .owner = owner,
    .read_job = moraine_job_new (&(MoraineJobKind){ run_reading, on_read, free_task, unref }, self),
    .derive_job =
        moraine_job_new (&(MoraineJobKind){ run_deriving, on_derived, free_task, unref }, self),
  };
}

void
moraine_loader_clear (MoraineLoader *self)
{
  moraine_loader_close (self);
  g_clear_pointer (&self->read_job, moraine_job_free);
  g_clear_pointer (&self->derive_job, moraine_job_free);
  g_clear_pointer (&self->rules, moraine_rules_unref);
}

void
moraine_loader_set_rules (MoraineLoader *self, MoraineRules *rules, guint n_bands)
{
  G_GNUC_UNUSED g_autoptr (MoraineRules) earlier = self->rules;

  self->rules = moraine_rules_ref (rules);
  self->n_bands = n_bands;
  g_clear_pointer (&self->splits, moraine_rules_unref);
  if (self->whole != NULL)
    derive (self, FALSE);
  plan_tick (self);
}

void
moraine_loader_open (MoraineLoader *self, const MoraineInput *input)
{
  g_clear_error (&self->error);
  start_reading (self, make_task (self, self->rules, self->n_bands, TRUE), input);
  if (self->analysis == NULL)
    set_input (self, input);
  plan_tick (self);
}

void
moraine_loader_reload (MoraineLoader *self)
{
  if (self->input.file != NULL)
    moraine_loader_open (self, &self->input);
}

void
moraine_loader_split (MoraineLoader *self, MoraineSplit split)
{
  g_clear_pointer (&self->splits, moraine_rules_unref);
  self->splits = moraine_rules_new_split (self->analysis->rules, split);
  derive (self, FALSE);
  plan_tick (self);
}

void
moraine_loader_unsplit (MoraineLoader *self, guint n_splits)
{
  MoraineAnalysis *earlier = self->analysis;

  stop_deriving (self);
  while (moraine_rules_count_splits (earlier->rules) > n_splits)
    earlier = earlier->unsplit;
  set_analysis (&self->analysis, earlier);
  g_clear_pointer (&self->splits, moraine_rules_unref);
  if (n_splits > 0)
    self->splits = moraine_rules_ref (self->analysis->rules);
  if (self->analysis->profile != self->whole->profile ||
      (n_splits == 0 && !has_the_rules (self, self->analysis)))
    show_whole (self, TRUE);
  plan_tick (self);
}

void
moraine_loader_cancel (MoraineLoader *self)
{
  if (!moraine_loader_is_opening (self))
    return;
  moraine_job_cancel (self->read_job);
  self->reading = NULL;
  if (self->analysis == NULL)
    moraine_loader_close (self);
  plan_tick (self);
}

void
moraine_loader_close (MoraineLoader *self)
{
  moraine_job_cancel (self->read_job);
  self->reading = NULL;
  stop_deriving (self);
  set_input (self, NULL);
  set_analysis (&self->analysis, NULL);
  set_analysis (&self->whole, NULL);
  g_clear_pointer (&self->splits, moraine_rules_unref);
  g_clear_error (&self->error);
  plan_tick (self);
}

void
moraine_loader_check (MoraineLoader *self)
{
  if (self->whole != NULL && moraine_profile_file_has_changed (&self->whole->profile->file))
    {
      self->status = MORAINE_READER_REPLACED;
      look_soon (self);
    }
}
