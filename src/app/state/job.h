/* One kind of work off the main thread, of which only the latest request counts. A new request
 * cancels the one that runs and replaces any that waits, so a held key queues nothing. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  /* In another thread. Returns NULL with an error on failure. */
  gpointer (*run) (gpointer request, GCancellable *cancellable, GError **error);

  /* In the main thread, unless the request was cancelled. It takes @result. */
  void (*done) (gpointer owner, gpointer request, gpointer result, const GError *error);

  GDestroyNotify free_request;
  GDestroyNotify free_result;
} MoraineJobKind;

typedef struct _MoraineJob MoraineJob;

MoraineJob *moraine_job_new (const MoraineJobKind *kind, gpointer owner);

/* Cancels the job; `done` is not called again. */
void moraine_job_free (MoraineJob *self);

/* Takes @request. */
void moraine_job_start (MoraineJob *self, gpointer request);
void moraine_job_cancel (MoraineJob *self);
