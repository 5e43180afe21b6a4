#include "reader/open/reader.h"

#include <gio/gunixinputstream.h>
#include <sys/stat.h>

#include "reader/massif/layout-sample.h"
#include "reader/massif/massif-profile.h"
#include "reader/massif/steps.h"
#include "reader/open/import-thread.h"
#include "reader/open/imported.h"
#include "reader/open/merged.h"
#include "reader/open/probe.h"
#include "reader/profile.h"
#include "reader/recording-lock.h"

/* A raw Massif file that is larger is read in steps, of which the first is a sample. */
#define LEAST_SIZE (64 << 20)

/* A step is sized to take about this long. Between steps some cores wait, so they are not short. */
#define STEP_TIME (700 * G_TIME_SPAN_MILLISECOND)
#define FIRST_STEP (256 << 20)
#define LEAST_STEP (32 << 20)
#define MOST_STEP_GROWTH 8

/* A file that no recorder holds is taken to be finished when it has not grown for this long. */
#define QUIET (5 * G_TIME_SPAN_SECOND)

/* What has become of a profile's file: it has grown, or has been replaced by a longer version of
 * the run, or by another run. */

typedef enum
{
  MORAINE_FILE_UNCHANGED,
  MORAINE_FILE_GROWN,
  MORAINE_FILE_SIMILAR, /* it may be a longer version of the same run */
  MORAINE_FILE_DIFFERENT,
} MoraineFileChange;

/* Of the earlier snapshots, at least one in so many is in a later version of the run. */
#define MOST_CULLING 4

static gboolean
have_same_header (const MoraineRun *first, const MoraineRun *second)
{
  return g_str_equal (first->command, second->command) &&
         g_str_equal (first->options, second->options) && first->time_unit == second->time_unit;
}

/* What has become of the file at @path, which was as @seen when @profile was read from it. */
static MoraineFileChange
file_change_find (const MoraineProfileFile *seen, const MoraineProfile *profile, const char *path)
{
  g_autoptr (MoraineProfile) now = NULL;
  struct stat status;

  if (moraine_profile_file_is_at (seen, path))
    return MORAINE_FILE_UNCHANGED;
  if (stat (path, &status) == 0 &&
      moraine_profile_file_is_same (seen, &(MoraineProfileFile){ status.st_dev, status.st_ino }) &&
      !moraine_profile_file_has_changed (seen))
    return MORAINE_FILE_GROWN;
  now = moraine_probe_header (path);
  return now != NULL && have_same_header (&now->run, &profile->run) &&
                 now->file.size >= profile->file.size / 2
             ? MORAINE_FILE_SIMILAR
             : MORAINE_FILE_DIFFERENT;
}

/* Whether @later has the snapshots of @earlier, or those that Massif has kept of them, and more. */
static gboolean
file_change_is_same_run (const MoraineProfile *earlier, const MoraineProfile *later)
{
  const MoraineTimeline *old = earlier->timeline;
  const MoraineTimeline *new = later->timeline;
  guint n_used = 0;
  guint n_kept = 0;

  if (!have_same_header (&earlier->run, &later->run) ||
      new->positions[new->n_snapshots - 1] < old->positions[old->n_snapshots - 1])
    return FALSE;
  if (earlier->run.has_counts && later->run.has_counts)
    return moraine_profile_get_total (later, MORAINE_MEASURE_ALLOCATIONS) >=
           moraine_profile_get_total (earlier, MORAINE_MEASURE_ALLOCATIONS);
  for (guint i = 0; i < old->n_snapshots; i++)
    {
      guint same = moraine_timeline_find_same (new, old, i);

      if (new->positions[same] == old->positions[i] &&
          new->snapshots[same].heap != old->snapshots[i].heap)
        return FALSE;
      n_used += old->snapshots[i].heap > 0;
      n_kept += old->snapshots[i].heap > 0 && new->positions[same] == old->positions[i];
    }
  return n_kept * (guint64) MOST_CULLING >= n_used &&
         (later->file.size > earlier->file.size ||
          new->positions[new->n_snapshots - 1] > old->positions[old->n_snapshots - 1]);
}

struct _MoraineReader
{
  char *path;
  gboolean in_steps;
  MoraineReaderStatus status;
  MoraineProfile *latest;
  guint64 step_size;

  MoraineProfile *file;    /* has the input's name and descriptor, and no snapshots */
  MoraineProfileFile seen; /* that file, when it was last read; not in place unless it can grow */
  gint64 last_growth;
  gboolean was_locked; /* by a recorder, so it is finished when that lets go */

  /* For all input but raw Massif files. */
  GInputStream *stream;
  MoraineImportThread *import;
};

/* What one step works with. */
typedef struct
{
  MoraineSurvey *survey;
  MoraineReadOptions options;
  gboolean extends;
  GError *error;
} Step;

MoraineReader *
moraine_reader_new (const char *path, GInputStream *stream, gboolean in_steps)
{
  MoraineReader *self = g_new (MoraineReader, 1);

  *self = (MoraineReader){ g_strdup (path), in_steps, .step_size = FIRST_STEP,
                           .file = stream != NULL ? moraine_profile_new (path) : NULL,
                           .stream = stream != NULL ? g_object_ref (stream) : NULL };
  return self;
}

void
moraine_reader_free (MoraineReader *self)
{
  g_clear_pointer (&self->import, moraine_import_thread_free);
  g_clear_object (&self->stream);
  moraine_profile_unref (self->file);
  moraine_profile_unref (self->latest);
  g_free (self->path);
  g_free (self);
}

MoraineReaderStatus
moraine_reader_get_status (const MoraineReader *self)
{
  return self->status;
}

static MoraineProfile *
read_parts (Step *step)
{
  const MoraineReadOptions *options = &step->options;
  g_autoptr (MoraineProfile) merged = NULL;

  for (const char *const *path = options->parts; *path != NULL; path++)
    {
      MoraineProfile *part = moraine_reader_open (
          *path, NULL, &(MoraineReadOptions){ options->cancellable }, &step->error);

      if (part == NULL)
        return NULL;
      merged = moraine_merged_add (merged, part, *path);
    }
  return moraine_merged_finish (merged, options, &step->error) &&
                 (step->survey == NULL ||
                  moraine_profile_survey (merged, step->survey, options, &step->error))
             ? g_steal_pointer (&merged)
             : NULL;
}

/* Of text that is being imported, what is new is read as a raw file that grows. A failure to do so
 * is left for the importer to find. */
static MoraineProfile *
read_arrived (MoraineReader *self, Step *step, MoraineProfile *part)
{
  step->extends = self->latest != NULL && !self->latest->file.is_in_place;
  if (!step->extends && step->survey != NULL)
    moraine_survey_clear (step->survey);
  return moraine_steps_read_on (
      step->extends ? self->latest : part, part->file.size, step->survey,
      &(MoraineReadOptions){ .cancellable = step->options.cancellable, .n_threads = 1 }, NULL);
}

static MoraineProfile *
import (MoraineReader *self, Step *step)
{
  g_auto (MoraineImport) import = { 0 };
  gboolean has_ended = TRUE;

  if (self->stream == NULL)
    self->stream = g_unix_input_stream_new (self->file->file.fd, FALSE);
  if (self->in_steps && self->import == NULL)
    self->import = moraine_import_thread_new (self->file, self->stream, self->seen.is_in_place);
  if (self->in_steps)
    has_ended = moraine_import_thread_run (self->import, self->status == MORAINE_READER_HAS_MORE,
                                           &step->options, &import, &step->error);
  else
    moraine_imported_choose (self->file, self->stream, &step->options, &import, &step->error);

  if (has_ended && self->import != NULL && !moraine_import_thread_is_paused (self->import))
    {
      g_clear_pointer (&self->import, moraine_import_thread_free);
      moraine_profile_file_measure (&self->seen);
    }
  if (step->error != NULL)
    return NULL;
  return has_ended || import.profile->timeline != NULL
             ? moraine_imported_adopt (&import, step->survey, &step->options, &step->error)
             : read_arrived (self, step, import.profile);
}

/* Like the next, it returns NULL without an error if the file has to be imported. */
static MoraineProfile *
read_in_place (const MoraineReader *self, Step *step)
{
  const MoraineReadOptions *options = &step->options;
  gboolean samples = self->in_steps && self->status == MORAINE_READER_HAS_MORE &&
                     self->seen.size > (options->step_size > 0 ? 0 : LEAST_SIZE);

  return self->file->file.is_in_place && options->nth <= 1 &&
                 (samples ? moraine_steps_sample : moraine_massif_profile_read) (
                     self->file, step->survey, options, &step->error)
             ? moraine_profile_ref (self->file)
             : NULL;
}

static MoraineProfile *
read_on (MoraineReader *self, Step *step)
{
  gint64 start = g_get_monotonic_time ();
  guint64 size = step->options.step_size > 0 ? step->options.step_size : self->step_size;
  MoraineProfile *profile = moraine_steps_read_on (
      self->latest, self->status == MORAINE_READER_HAS_MORE ? size : G_MAXINT64, step->survey,
      &step->options, &step->error);

  self->step_size =
      MAX (size * STEP_TIME / MAX (g_get_monotonic_time () - start, STEP_TIME / MOST_STEP_GROWTH),
           LEAST_STEP);
  step->extends = profile != NULL;
  return profile;
}

/* Opens the file that is at the path now, and takes the first step in it. */
static MoraineProfile *
begin (MoraineReader *self, Step *step)
{
  MoraineProfile *file = moraine_probe (self->path, &step->error);
  MoraineProfile *profile;

  if (file == NULL)
    return NULL;
  g_clear_pointer (&self->import, moraine_import_thread_free);
  g_clear_object (&self->stream);
  moraine_profile_unref (self->file);
  self->file = file;
  self->seen = file->file;
  self->seen.is_in_place = self->in_steps && file->file.written != 0;
  moraine_profile_file_measure (&self->seen);

  if (step->options.parts != NULL)
    return read_parts (step);
  profile = read_in_place (self, step);
  return profile != NULL || step->error != NULL ? profile : import (self, step);
}

static MoraineProfile *
read_more (MoraineReader *self, Step *step)
{
  MoraineProfile *profile;

  if (self->file == NULL)
    return begin (self, step);
  profile = self->stream == NULL ? read_on (self, step) : NULL;
  return profile != NULL || step->error != NULL ? profile : import (self, step);
}

/* A small raw file is read anew, so that its layout is known from all of it. */
static gboolean
can_resume (const MoraineReader *self)
{
  return self->import != NULL || (self->stream == NULL && self->latest->file.is_in_place &&
                                  self->latest->file.size > MORAINE_LAYOUT_SAMPLE_SIZE);
}

/* All has been read once. If only the end of its writing is new, the last snapshot may be cut. */
static MoraineProfile *
follow (MoraineReader *self, Step *step, MoraineFileChange change)
{
  g_autoptr (MoraineProfile) profile = NULL;

  if (change == MORAINE_FILE_UNCHANGED &&
      step->options.may_grow == (self->status == MORAINE_READER_WAITING) &&
      self->status != MORAINE_READER_REPLACED)
    return NULL;
  if (change <= MORAINE_FILE_GROWN && can_resume (self))
    {
      moraine_profile_file_measure (&self->seen);
      profile = read_more (self, step);
    }
  else if (change != MORAINE_FILE_DIFFERENT && step->options.parts == NULL)
    {
      profile = begin (self, step);
      if (profile != NULL && change != MORAINE_FILE_UNCHANGED &&
          !file_change_is_same_run (self->latest, profile))
        g_clear_pointer (&profile, moraine_profile_unref);
    }
  if (profile != NULL)
    return g_steal_pointer (&profile);

  g_clear_error (&step->error);
  g_clear_pointer (&self->import, moraine_import_thread_free);
  self->seen.inode = 0;
  self->status = MORAINE_READER_REPLACED;
  return NULL;
}

static gboolean
is_being_written (MoraineReader *self)
{
  if (!self->in_steps || (self->file != NULL && !self->seen.is_in_place))
    return FALSE;
  if (moraine_recording_lock_is_held (self->path))
    return self->was_locked = TRUE;
  return !self->was_locked && self->last_growth > 0 &&
         g_get_monotonic_time () - self->last_growth < QUIET;
}

MoraineProfile *
moraine_reader_step (MoraineReader *self, MoraineSurvey *survey, const MoraineReadOptions *options,
                     gboolean *extends, GError **error)
{
  gboolean follows = self->status != MORAINE_READER_HAS_MORE;
  MoraineFileChange change = follows && self->seen.is_in_place
                                 ? file_change_find (&self->seen, self->latest, self->path)
                                 : MORAINE_FILE_UNCHANGED;
  Step step = { survey, *options };
  MoraineProfile *profile;

  if (change != MORAINE_FILE_UNCHANGED)
    self->last_growth = change == MORAINE_FILE_GROWN ? g_get_monotonic_time () : 0;
  step.options.may_grow = is_being_written (self);
  profile = follows ? follow (self, &step, change) : read_more (self, &step);
  if (profile != NULL)
    {
      moraine_profile_unref (self->latest);
      self->latest = moraine_profile_ref (profile);
    }
  if (profile != NULL && profile->timeline->coverage == MORAINE_TIMELINE_WHOLE)
    self->status = step.options.may_grow ? MORAINE_READER_WAITING : MORAINE_READER_FINISHED;
  if (step.error != NULL)
    g_propagate_error (error, step.error);
  *extends = step.extends;
  return profile;
}

MoraineProfile *
moraine_reader_open (const char *path, MoraineSurvey *survey, const MoraineReadOptions *options,
                     GError **error)
{
  g_autoptr (MoraineReader) self = moraine_reader_new (path, NULL, FALSE);

  return moraine_reader_step (self, survey, options, &(gboolean){ 0 }, error);
}

gboolean
moraine_reader_open_each (const char *path, GInputStream *stream, MoraineProfileFunc func,
                          gpointer data, const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineReader) self = moraine_reader_new (path, stream, FALSE);
  g_autoptr (MoraineProfile) profile = NULL;
  Step step = { .options = *options };

  if (stream == NULL && (self->file = moraine_probe (path, error)) == NULL)
    return FALSE;
  if (stream == NULL)
    profile = read_in_place (self, &step);
  if (step.error != NULL)
    {
      g_propagate_error (error, step.error);
      return FALSE;
    }
  if (profile != NULL)
    {
      func (data, profile, NULL);
      return TRUE;
    }
  if (stream == NULL)
    self->stream = g_unix_input_stream_new (self->file->file.fd, FALSE);
  return moraine_imported_open_each (self->file, self->stream, func, data, options, error);
}
