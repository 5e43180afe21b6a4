#include "analysis/progressive-loading.h"

#include <glib/gi18n.h>

#include "model/error.h"
#include "reader/open/file-change.h"
#include "reader/open/open.h"
#include "reader/provisional-trees.h"

#define LEAST_SIZE (64 << 20)

/* A step is sized to take about this long. Between steps some cores wait, so they are not short. */
#define STEP_TIME (700 * G_TIME_SPAN_MILLISECOND)
#define FIRST_STEP (256 << 20)
#define LEAST_STEP (32 << 20)
#define MOST_STEP_GROWTH 8

/* How often input that is read in order is looked at. */
#define ARRIVAL_INTERVAL (400 * G_TIME_SPAN_MILLISECOND)

/* One run of steps through a file. */
typedef struct
{
  const MoraineLoading *loading;
  MoraineOwnerTableRequest request;
  MoraineSurvey survey;
  MoraineAnalysis *latest;
} Steps;

static void
steps_init (Steps *steps, const MoraineLoading *loading)
{
  *steps = (Steps){ loading, { loading->rules } };
  steps->survey = moraine_owner_table_survey (&steps->request);
}

static void
steps_clear (Steps *steps)
{
  moraine_survey_clear (&steps->survey);
  g_clear_pointer (&steps->latest, moraine_analysis_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Steps, steps_clear)

/* Takes @read, which may be NULL. Returns whether there is a new analysis. */
static gboolean
take_step (Steps *steps, MoraineProfile *read, gboolean extends, GError **error)
{
  g_autoptr (MoraineProfile) profile = read;
  MoraineAnalysis *analysis =
      profile != NULL ? moraine_analysis_conclude (profile, &steps->survey, steps->loading->n_bands,
                                                   steps->latest, extends && steps->latest != NULL,
                                                   &steps->loading->options, error)
                      : NULL;

  if (analysis == NULL)
    return FALSE;
  g_clear_pointer (&steps->latest, moraine_analysis_unref);
  steps->latest = analysis;
  if (profile->timeline->coverage != MORAINE_TIMELINE_WHOLE)
    steps->loading->update (steps->loading->data, analysis);
  return TRUE;
}

/* Returns FALSE without an error if the file turns out to be one for the importer. */
static gboolean
read_in_steps (Steps *steps, const char *path, GError **error)
{
  const MoraineLoading *self = steps->loading;
  guint64 size = self->step_size > 0 ? self->step_size : FIRST_STEP;

  if (!take_step (steps,
                  moraine_profile_open_sample (path,
                                               self->least_size > 0 ? self->least_size : LEAST_SIZE,
                                               &steps->survey, &self->options, error),
                  TRUE, error))
    return FALSE;

  while (steps->latest->profile->timeline->coverage != MORAINE_TIMELINE_WHOLE)
    {
      gint64 start = g_get_monotonic_time ();

      if (!take_step (steps,
                      moraine_profile_read_on (steps->latest->profile, size, &steps->survey,
                                               &self->options, error),
                      TRUE, error))
        return FALSE;
      if (self->step_size == 0)
        size = MAX (size * STEP_TIME /
                        MAX (g_get_monotonic_time () - start, STEP_TIME / MOST_STEP_GROWTH),
                    LEAST_STEP);
    }
  return TRUE;
}

/* Follows the importer's output from a thread of its own, as the importer may be waiting for input.
 */
typedef struct
{
  Steps *steps;
  GThread *thread;
  GMutex lock;
  GCond changed;
  MoraineProfile *start; /* of the importer's output, or the latest part that is read already */
  guint64 size;          /* or how many of those parts there were */
  gint64 first_wait;
  gboolean has_ended;
} Arrivals;

/* Takes in what has arrived beyond the first @read bytes, of @size. */
static gboolean
take_arrival (Steps *steps, MoraineProfile *start, guint64 read, guint64 size)
{
  MoraineReadOptions options = { .cancellable = steps->loading->options.cancellable,
                                 .n_threads = 1 };

  if (start->timeline != NULL)
    return moraine_profile_survey (start, &steps->survey, &options, NULL) &&
           take_step (steps, moraine_profile_ref (start), FALSE, NULL);
  return take_step (steps,
                    moraine_profile_read_on (read > 0 ? steps->latest->profile : start, size,
                                             &steps->survey, &options, NULL),
                    read > 0, NULL);
}

static gpointer
follow_arrivals (gpointer data)
{
  Arrivals *self = data;

  for (guint64 size = 0, read = 0;; read = size)
    {
      gint64 until = g_get_monotonic_time () + (read > 0 ? ARRIVAL_INTERVAL : self->first_wait);
      g_autoptr (MoraineProfile) start = NULL;

      g_mutex_lock (&self->lock);
      while (!self->has_ended && g_cond_wait_until (&self->changed, &self->lock, until))
        ;
      start = self->has_ended ? NULL : moraine_profile_ref (self->start);
      size = self->size;
      g_mutex_unlock (&self->lock);

      if (start == NULL || (size > read && !take_arrival (self->steps, start, read, size)))
        return NULL;
    }
}

static void
on_arrived (gpointer data, MoraineProfile *part)
{
  Arrivals *self = data;
  gboolean is_read = part->timeline != NULL;

  g_mutex_lock (&self->lock);
  self->size = is_read ? self->size + 1 : part->file.size;
  if (is_read || self->start == NULL)
    {
      moraine_profile_unref (self->start);
      self->start = is_read ? moraine_profile_ref (part) : moraine_profile_copy (part);
    }
  g_mutex_unlock (&self->lock);
  if (self->thread == NULL)
    {
      self->first_wait = is_read ? 0 : ARRIVAL_INTERVAL;
      self->thread = g_thread_new ("arrivals", follow_arrivals, self);
    }
}

static void
end_arrivals (Arrivals *self)
{
  g_mutex_lock (&self->lock);
  self->has_ended = TRUE;
  g_cond_signal (&self->changed);
  g_mutex_unlock (&self->lock);
  if (self->thread != NULL)
    g_thread_join (self->thread);
  g_clear_pointer (&self->start, moraine_profile_unref);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
}

/* Reads @stream, or without one the file that has this @name. */
static MoraineAnalysis *
read_at_once (Steps *steps, GInputStream *stream, const char *name, GError **error)
{
  Arrivals arrivals = { steps };
  MoraineReadOptions options = steps->loading->options;
  MoraineSurvey survey = moraine_owner_table_survey (&steps->request);
  MoraineProfile *profile;

  moraine_survey_clear (&steps->survey);
  g_mutex_init (&arrivals.lock);
  g_cond_init (&arrivals.changed);
  options.arrived = on_arrived;
  options.data = &arrivals;
  options.measure = steps->loading->rules->measure;
  profile = stream != NULL ? moraine_profile_open_stream (stream, name, &survey, &options, error)
                           : moraine_profile_open (name, &survey, &options, error);
  end_arrivals (&arrivals);

  moraine_survey_clear (&steps->survey);
  steps->survey = survey;
  return take_step (steps, profile, FALSE, error) ? g_steal_pointer (&steps->latest) : NULL;
}

MoraineAnalysis *
moraine_loading_open (const MoraineLoading *self, const char *path, GInputStream *stream,
                      GError **error)
{
  g_auto (Steps) steps = { 0 };
  GError *failure = NULL;

  steps_init (&steps, self);
  if (stream == NULL && read_in_steps (&steps, path, &failure))
    return g_steal_pointer (&steps.latest);
  if (failure == NULL)
    return read_at_once (&steps, stream, path, error);
  g_propagate_error (error, failure);
  return NULL;
}

MoraineAnalysis *
moraine_loading_follow (const MoraineLoading *self, MoraineAnalysis *earlier, const char *path,
                        GError **error)
{
  MoraineFileChange change = moraine_file_change_find (earlier->profile, path);
  MoraineReadOptions options = self->options;
  g_autoptr (MoraineProfile) profile = NULL;
  g_auto (Steps) steps = { 0 };

  if (change == MORAINE_FILE_UNCHANGED)
    return moraine_analysis_ref (earlier);

  steps_init (&steps, self);
  steps.latest = moraine_analysis_ref (earlier);
  options.may_grow = TRUE;
  options.measure = self->rules->measure;
  if (change == MORAINE_FILE_GROWN)
    profile = moraine_profile_read_on (earlier->profile, G_MAXINT64, &steps.survey, &options, NULL);
  if (profile != NULL)
    return take_step (&steps, g_steal_pointer (&profile), TRUE, error)
               ? g_steal_pointer (&steps.latest)
               : NULL;

  if (change != MORAINE_FILE_DIFFERENT)
    profile = moraine_profile_open (path, &steps.survey, &options, NULL);
  if (profile != NULL && moraine_file_change_is_same_run (earlier->profile, profile))
    return take_step (&steps, g_steal_pointer (&profile), FALSE, error)
               ? g_steal_pointer (&steps.latest)
               : NULL;
  g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_CHANGED,
                       _ ("the file has changed since it was opened"));
  return NULL;
}

static gboolean
is_same_split (const MoraineSplit *first, const MoraineSplit *second)
{
  return first->kind == second->kind &&
         g_strv_equal ((const char *const *) first->owners, (const char *const *) second->owners);
}

/* The analysis, among @shown and those that it is a band of, that has @n_splits; or NULL. */
static MoraineAnalysis *
find_level (MoraineAnalysis *shown, guint n_splits)
{
  while (shown != NULL && moraine_rules_count_splits (shown->rules) != n_splits)
    shown = shown->unsplit;
  return shown;
}

/* Makes what is missing from @profile, which is that of @whole or that thinned. */
static MoraineAnalysis *
derive_from (const MoraineLoading *self, MoraineAnalysis *whole, MoraineProfile *profile,
             MoraineAnalysis *shown, MoraineRules *splits, GError **error)
{
  MoraineAnalysis *like = find_level (shown, 0);
  gboolean has_same_rules =
      like != NULL && like->rules == self->rules && like->n_wanted == self->n_bands;
  MoraineAnalysis *analysis =
      whole->rules == self->rules && whole->n_wanted == self->n_bands
          ? moraine_analysis_ref (whole)
          : moraine_analysis_new (profile, self->rules, self->n_bands, has_same_rules ? like : NULL,
                                  &self->options, error);

  for (guint level = 0;
       analysis != NULL && splits != NULL && level < moraine_rules_count_splits (splits); level++)
    {
      const MoraineSplit *split = moraine_rules_get_split (splits, level);
      g_autoptr (MoraineAnalysis) unsplit = analysis;

      if (!moraine_analysis_can_split (unsplit, split->name, split->kind))
        return g_steal_pointer (&unsplit);
      like = find_level (shown, level + 1);
      if (like != NULL && !is_same_split (moraine_analysis_get_split (like), split))
        like = NULL;
      if (like != NULL && like->unsplit == unsplit && like->profile == whole->profile)
        analysis = moraine_analysis_ref (like);
      else
        analysis = moraine_analysis_split (
            unsplit, profile,
            (MoraineSplit){ split->kind, g_strdup (split->name), g_strdupv (split->owners) }, like,
            &self->options, error);
    }
  return analysis;
}

MoraineAnalysis *
moraine_loading_derive (const MoraineLoading *self, MoraineAnalysis *whole, MoraineAnalysis *shown,
                        MoraineRules *splits, const guint64 *kept, guint n_kept, GError **error)
{
  g_autoptr (MoraineProfile) thin = moraine_thinning_apply (whole->profile, kept, n_kept);
  g_autoptr (MoraineAnalysis) rough = NULL;

  if (thin != whole->profile && self->update != NULL)
    {
      if ((rough = derive_from (self, whole, thin, shown, splits, error)) == NULL)
        return NULL;
      if (whole->profile->timeline->coverage == MORAINE_TIMELINE_PARTIAL)
        return g_steal_pointer (&rough);
      self->update (self->data, rough);
    }
  return derive_from (self, whole, whole->profile, rough != NULL ? rough : shown, splits, error);
}
