#include "app/state/base/job.h"

struct _MoraineJob
{
  MoraineJobKind kind;
  gpointer owner;
  GCancellable *cancellable; /* while a request runs */
  gpointer running;
  gpointer waiting;
};

MoraineJob *
moraine_job_new (const MoraineJobKind *kind, gpointer owner)
{
  MoraineJob *self = g_rc_box_new0 (MoraineJob);

  self->kind = *kind;
  self->owner = owner;
  return self;
}

void
moraine_job_free (MoraineJob *self)
{
  moraine_job_cancel (self);
  g_rc_box_release (self);
}

static void
run_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  MoraineJob *self = data;
  GError *error = NULL;
  gpointer result = self->kind.run (self->running, cancellable, &error);

  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, result, self->kind.free_result);
}

static void
on_finished (GObject *source, GAsyncResult *task, gpointer data)
{
  MoraineJob *self = data;
  g_autoptr (GCancellable) cancellable = g_steal_pointer (&self->cancellable);
  gpointer request = g_steal_pointer (&self->running);

  if (!g_cancellable_is_cancelled (cancellable))
    {
      g_autoptr (GError) error = NULL;
      gpointer result = g_task_propagate_pointer (G_TASK (task), &error);

      self->kind.done (self->owner, request, result, error);
    }
  self->kind.free_request (request);
  if (self->waiting != NULL)
    moraine_job_start (self, g_steal_pointer (&self->waiting));
  g_rc_box_release (self);
}

void
moraine_job_start (MoraineJob *self, gpointer request)
{
  g_autoptr (GTask) task = NULL;

  moraine_job_cancel (self);
  if (self->cancellable != NULL)
    {
      self->waiting = request;
      return;
    }

  self->cancellable = g_cancellable_new ();
  self->running = request;
  task = g_task_new (NULL, self->cancellable, on_finished, g_rc_box_acquire (self));
  g_task_set_task_data (task, self, NULL);
  g_task_run_in_thread (task, run_in_thread);
}

void
moraine_job_cancel (MoraineJob *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_pointer (&self->waiting, self->kind.free_request);
}

void
moraine_job_start_for (gpointer object, const MoraineJobKind *kind, gpointer request)
{
  g_autofree char *key = g_strdup_printf ("moraine-job-%p", (gconstpointer) kind);

  if (g_object_get_data (object, key) == NULL)
    g_object_set_data_full (object, key, moraine_job_new (kind, object),
                            (GDestroyNotify) moraine_job_free);
  moraine_job_start (g_object_get_data (object, key), request);
}
