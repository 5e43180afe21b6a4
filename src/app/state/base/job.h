/* One kind of work off the main thread, of which only the latest request counts. A new request
 * cancels the one that runs and replaces any that waits, so a held key queues nothing. */
#pragma once

#include <gio/gio.h>

/* Runs in another thread. Returns NULL with an error on failure. */
typedef gpointer (*MoraineJobFunc) (gpointer request, GCancellable *cancellable, GError **error);

/* In the main thread, unless the request was cancelled. It takes @result. */
typedef void (*MoraineJobDoneFunc) (gpointer owner, gpointer request, gpointer result,
                                    const GError *error);

typedef struct
{
  MoraineJobFunc run;

  MoraineJobDoneFunc done;
  GDestroyNotify free_request;
  GDestroyNotify free_result;
} MoraineJobKind;

typedef struct _MoraineJob MoraineJob;

MoraineJob *moraine_job_new (const MoraineJobKind *kind, gpointer owner);

/* Cancels the job; `done` is not called again. */
void moraine_job_free (MoraineJob *self);

void moraine_job_cancel (MoraineJob *self);

/* Takes @request. */
void moraine_job_start (MoraineJob *self, gpointer request);

/* The same with a job that @object keeps for this @kind, which must be static. @object is its
 * owner, and cancels it by being finalized. */
void moraine_job_start_for (gpointer object, const MoraineJobKind *kind, gpointer request);
