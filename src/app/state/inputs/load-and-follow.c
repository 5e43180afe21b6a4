#include "app/state/inputs/load-and-follow.h"

#include "reader/being-recorded.h"

#define TICK_MILLISECONDS 50
#define LIVE_TICK_MILLISECONDS 500

/* A provisional picture waits for PATIENCE. There is none if, at the pace so far, all will be read
 * within SHORT_READING. */
#define PATIENCE (250 * G_TIME_SPAN_MILLISECOND)
#define SHORT_READING (600 * G_TIME_SPAN_MILLISECOND)

/* A file that no recorder holds is taken to be finished when it has not grown for this long. */
#define QUIET (5 * G_TIME_SPAN_SECOND)

/* Following a file that is being recorded takes at most about this part of the time. */
#define FOLLOWING_PART 5

static gboolean on_tick (gpointer data);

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

static void
update_flags (MoraineLoader *self)
{
  const MoraineLoaderTask *busy;

  self->is_opening = self->task != NULL && self->task->whole == NULL;
  busy = self->is_opening ? self->task : self->deriving;
  self->is_busy = busy != NULL;
  self->progress = busy != NULL ? moraine_progress_get_fraction (&busy->progress) : 0;
  self->is_live = is_whole (self->whole) && !self->is_stale &&
                  moraine_input_get_path (&self->input) != NULL &&
                  ((self->must_follow && self->is_live) ||
                   (self->last_growth > 0 && g_get_monotonic_time () - self->last_growth < QUIET) ||
                   moraine_recording_lock_is_held (moraine_input_get_path (&self->input)));

  g_clear_handle_id (&self->tick, g_source_remove);
  if (self->is_busy || self->is_live)
    self->tick =
        g_timeout_add (self->is_busy ? TICK_MILLISECONDS : LIVE_TICK_MILLISECONDS, on_tick, self);
}

static MoraineLoaderTask *
start (MoraineLoader *self, MoraineJob *job, MoraineLoaderTask request)
{
  MoraineLoaderTask *task;

  request.rules = request.rules != NULL ? request.rules : self->rules;
  request.n_bands = request.n_bands > 0 ? request.n_bands : self->n_bands;
  memcpy (request.kept, self->kept, sizeof self->kept);
  task = moraine_loader_task_new (&request);
  moraine_job_start (job, task);
  return task;
}

static void
stop_deriving (MoraineLoader *self)
{
  moraine_job_cancel (self->derive_job);
  self->deriving = NULL;
  self->must_derive = FALSE;
}

/* A file that grows is analysed anew with each update, so those show nothing provisional. */
static void
derive (MoraineLoader *self, gboolean is_update)
{
  self->must_derive = FALSE;
  self->deriving = start (self, self->derive_job,
                          (MoraineLoaderTask){ .whole = self->whole,
                                               .shown = self->analysis,
                                               .splits = self->splits,
                                               .is_progressive = !is_update });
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
  if (is_update && self->deriving != NULL)
    self->must_derive = is_whole (self->whole);
  else if (!is_update || is_whole (self->whole))
    derive (self, is_update);
  return FALSE;
}

static void
follow (MoraineLoader *self)
{
  self->must_follow = self->task != NULL ||
                      (self->is_live && g_get_monotonic_time () < self->next_following &&
                       moraine_recording_lock_is_held (moraine_input_get_path (&self->input)));
  if (self->must_follow)
    return;
  if (is_whole (self->whole) && moraine_input_get_path (&self->input) != NULL &&
      self->input.parts == NULL)
    self->task = start (self, self->read_job,
                        (MoraineLoaderTask){ .input = self->input,
                                             .whole = self->whole,
                                             .rules = self->whole->rules,
                                             .n_bands = self->whole->n_wanted });
  else
    self->is_stale = TRUE;
}

static void
on_file_changed (MoraineLoader *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event != G_FILE_MONITOR_EVENT_CHANGED && event != G_FILE_MONITOR_EVENT_DELETED &&
      event != G_FILE_MONITOR_EVENT_CREATED)
    return;
  follow (self);
  self->notify (self->owner, self, MORAINE_LOADER_PROGRESSED);
}

static void
set_input (MoraineLoader *self, const MoraineInput *input)
{
  G_GNUC_UNUSED g_auto (MoraineInput) earlier = self->input;

  self->input = (MoraineInput){ 0 };
  if (input != NULL)
    moraine_input_copy (&self->input, input);
  g_clear_object (&self->input.stream);
  self->is_stale = self->must_follow = FALSE;
  self->last_growth = self->next_following = 0;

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

/* Takes an analysis of all that @reading has read. Until the splits have been made anew, an input
 * that has just been opened is shown without them. */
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

static gboolean
takes_long (const MoraineLoaderTask *task)
{
  double fraction = moraine_progress_get_fraction (&task->progress);

  return (double) (g_get_monotonic_time () - task->start) >=
         MAX (PATIENCE, SHORT_READING * fraction);
}

static MoraineAnalysis *
take_provisional (MoraineLoaderTask *task)
{
  return task != NULL && takes_long (task) ? moraine_loader_task_take_provisional (task) : NULL;
}

static gboolean
on_tick (gpointer data)
{
  MoraineLoader *self = data;
  g_autoptr (MoraineAnalysis) whole = take_provisional (self->task);
  g_autoptr (MoraineAnalysis) derived = whole == NULL ? take_provisional (self->deriving) : NULL;
  MoraineLoaderEvent event = derived != NULL ? MORAINE_LOADER_UPDATED : MORAINE_LOADER_PROGRESSED;

  self->tick = 0;
  if (whole != NULL)
    event = take_whole (self, self->task, whole);
  if (derived != NULL)
    set_analysis (&self->analysis, derived);
  if (self->is_live && self->task == NULL)
    follow (self);
  update_flags (self);
  self->notify (self->owner, self, event);
  return G_SOURCE_REMOVE;
}

MoraineLoaderEvent
moraine_loader_fail (MoraineLoader *self, const GError *error)
{
  g_clear_error (&self->error);
  self->error = g_error_copy (error);
  return MORAINE_LOADER_FAILED;
}

static void
on_read (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  MoraineLoader *self = owner;
  MoraineLoaderTask *task = data;
  g_autoptr (MoraineAnalysis) whole = result;
  MoraineLoaderEvent event = MORAINE_LOADER_PROGRESSED;
  gboolean must_follow = self->must_follow;

  self->task = NULL;
  self->next_following = task->start + FOLLOWING_PART * (g_get_monotonic_time () - task->start);
  if (task->whole != NULL)
    self->is_stale = whole == NULL;
  else if (whole == NULL)
    event = moraine_loader_fail (self, error);
  if (whole != NULL && whole != task->whole)
    {
      gboolean has_grown =
          task->whole != NULL &&
          moraine_profile_file_is_same (&whole->profile->file, &task->whole->profile->file);

      self->last_growth = has_grown ? g_get_monotonic_time () : 0;
      event = take_whole (self, task, whole);
    }

  if (must_follow && self->whole != NULL)
    follow (self);
  else if (task->whole == NULL)
    moraine_loader_check (self);
  update_flags (self);
  self->notify (self->owner, self, event);
}

static void
on_derived (gpointer owner, gpointer data, gpointer result, const GError *error)
{
  MoraineLoader *self = owner;
  g_autoptr (MoraineAnalysis) analysis = result;
  MoraineAnalysis *unsplit = analysis;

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

  if (self->must_derive)
    derive (self, TRUE);
  if (analysis == NULL)
    moraine_loader_check (self);
  update_flags (self);
  self->notify (self->owner, self,
                analysis != NULL ? MORAINE_LOADER_UPDATED : moraine_loader_fail (self, error));
}

void
moraine_loader_init (MoraineLoader *self, MoraineLoaderFunc notify, gpointer owner)
{
  MoraineJobKind kind = { moraine_loader_task_run, on_read,
                          (GDestroyNotify) moraine_loader_task_free,
                          (GDestroyNotify) moraine_analysis_unref };

  *self = (MoraineLoader){ .notify = notify,
                           .owner = owner,
                           .read_job = moraine_job_new (&kind, self) };
  kind.done = on_derived;
  self->derive_job = moraine_job_new (&kind, self);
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
  update_flags (self);
}

void
moraine_loader_open (MoraineLoader *self, const MoraineInput *input)
{
  g_clear_error (&self->error);
  self->is_reloading = input == &self->input;
  self->must_follow = FALSE;
  self->task = start (
      self, self->read_job,
      (MoraineLoaderTask){ *input, .is_progressive = TRUE, .lists_others = self->lists_others });
  if (self->analysis == NULL)
    set_input (self, input);
  update_flags (self);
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
  update_flags (self);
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
  update_flags (self);
}

void
moraine_loader_cancel (MoraineLoader *self)
{
  if (!self->is_opening)
    return;
  moraine_job_cancel (self->read_job);
  self->task = NULL;
  if (self->analysis == NULL)
    moraine_loader_close (self);
  update_flags (self);
}

void
moraine_loader_close (MoraineLoader *self)
{
  moraine_job_cancel (self->read_job);
  self->task = NULL;
  stop_deriving (self);
  set_input (self, NULL);
  set_analysis (&self->analysis, NULL);
  set_analysis (&self->whole, NULL);
  g_clear_pointer (&self->splits, moraine_rules_unref);
  g_clear_error (&self->error);
  update_flags (self);
}

void
moraine_loader_check (MoraineLoader *self)
{
  if (self->whole != NULL && moraine_profile_file_has_changed (&self->whole->profile->file))
    {
      self->is_stale = TRUE;
      if (self->task == NULL)
        follow (self);
    }
}
