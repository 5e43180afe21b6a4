#include "reader/open/import-thread.h"

#include "reader/open/imported.h"

#define GLANCE (50 * G_TIME_SPAN_MILLISECOND)

/* Text is handed on this often. heaptrack's reader sets its own pace. */
#define PART_INTERVAL (400 * G_TIME_SPAN_MILLISECOND)

typedef enum
{
  RUNNING,
  PAUSED,
  ENDED,
} State;

struct _MoraineImportThread
{
  const MoraineProfile *file;
  GInputStream *stream;
  MoraineReadOptions options;
  MoraineProgress progress;
  GThread *thread;

  GMutex lock; /* for the rest */
  GCond changed;
  State state;
  MoraineImport import; /* what has not been taken yet */
  GError *error;
};

static void
hand_over (MoraineImportThread *self, State state, MoraineImport import)
{
  moraine_import_clear (&self->import);
  self->import = import;
  self->state = state;
  if (state != RUNNING || import.profile->timeline != NULL)
    g_cond_signal (&self->changed);
}

static void
on_arrived (gpointer data, MoraineProfile *part)
{
  MoraineImportThread *self = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (part->timeline != NULL)
    hand_over (self, RUNNING, (MoraineImport){ moraine_profile_ref (part) });
  else if (self->import.profile == NULL)
    hand_over (self, RUNNING, (MoraineImport){ moraine_profile_copy (part) });
  else
    self->import.profile->file.size = part->file.size;
}

static gboolean
on_paused (gpointer data, MoraineProfile *profile)
{
  MoraineImportThread *self = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  profile->nth = 1;
  hand_over (self, PAUSED, (MoraineImport){ moraine_profile_ref (profile) });
  while (self->state == PAUSED && !g_cancellable_is_cancelled (self->options.cancellable))
    g_cond_wait (&self->changed, &self->lock);
  return self->state == RUNNING;
}

static gpointer
import_all (gpointer data)
{
  MoraineImportThread *self = data;
  MoraineImport import = { 0 };
  GError *error = NULL;

  moraine_imported_choose (self->file, self->stream, &self->options, &import, &error);
  g_mutex_lock (&self->lock);
  self->error = error;
  hand_over (self, ENDED, import);
  g_mutex_unlock (&self->lock);
  return NULL;
}

MoraineImportThread *
moraine_import_thread_new (const MoraineProfile *file, GInputStream *stream, gboolean can_grow)
{
  MoraineImportThread *self = g_new (MoraineImportThread, 1);

  *self = (MoraineImportThread){ file,
                                 stream,
                                 { g_cancellable_new (), &self->progress, .arrived = on_arrived,
                                   .paused = can_grow ? on_paused : NULL, .data = self },
                                 .state = PAUSED };
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  return self;
}

void
moraine_import_thread_free (MoraineImportThread *self)
{
  g_mutex_lock (&self->lock);
  g_cancellable_cancel (self->options.cancellable);
  g_cond_signal (&self->changed);
  g_mutex_unlock (&self->lock);
  g_clear_pointer (&self->thread, g_thread_join);

  g_object_unref (self->options.cancellable);
  moraine_import_clear (&self->import);
  g_clear_error (&self->error);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
  g_free (self);
}

static void
resume (MoraineImportThread *self, const MoraineReadOptions *options)
{
  self->state = RUNNING;
  self->options.nth = options->nth;
  self->options.lists_others = options->lists_others;
  self->options.may_grow = options->may_grow;
  self->options.watch = options->watch;
  self->options.watcher = options->watcher;
  if (self->thread == NULL)
    self->thread = g_thread_new ("import", import_all, self);
  g_cond_signal (&self->changed);
}

gboolean
moraine_import_thread_run (MoraineImportThread *self, gboolean wants_parts,
                           const MoraineReadOptions *options, MoraineImport *import, GError **error)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  gint64 due = g_get_monotonic_time () + PART_INTERVAL;

  if (self->state == PAUSED && self->import.profile == NULL)
    resume (self, options);
  while (self->state == RUNNING &&
         !(wants_parts && self->import.profile != NULL &&
           (self->import.profile->timeline != NULL || g_get_monotonic_time () >= due)))
    {
      if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
        return FALSE;
      g_cond_wait_until (&self->changed, &self->lock, g_get_monotonic_time () + GLANCE);
      if (options->progress != NULL)
        {
          options->progress->size = self->progress.size;
          options->progress->done = self->progress.done;
        }
    }
  *import = self->import;
  self->import = (MoraineImport){ 0 };
  if (self->error != NULL)
    g_propagate_error (error, g_steal_pointer (&self->error));
  return self->state != RUNNING;
}

gboolean
moraine_import_thread_is_paused (const MoraineImportThread *self)
{
  return self->state == PAUSED;
}
