#include "reader/progress.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

/* The file is divided into this many parts, and the first snapshot of each is kept. */
#define N_SAMPLES 1024

struct _MoraineProgress
{
  _Atomic guint64 size;
  _Atomic guint64 done;

  pthread_mutex_t lock;
  MoraineTimeUnit unit;
  atomic_bool taken[N_SAMPLES];
  MoraineSnapshot samples[N_SAMPLES];
};

MoraineProgress *
moraine_progress_new (void)
{
  MoraineProgress *self = g_atomic_rc_box_new0 (MoraineProgress);

  pthread_mutex_init (&self->lock, NULL);
  return self;
}

static void
clear (gpointer data)
{
  pthread_mutex_destroy (&((MoraineProgress *) data)->lock);
}

MoraineProgress *
moraine_progress_ref (MoraineProgress *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
moraine_progress_unref (MoraineProgress *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

void
moraine_progress_begin (MoraineProgress *self, guint64 size, MoraineTimeUnit unit)
{
  pthread_mutex_lock (&self->lock);
  self->size = size;
  self->done = 0;
  self->unit = unit;
  for (guint i = 0; i < N_SAMPLES; i++)
    self->taken[i] = FALSE;
  pthread_mutex_unlock (&self->lock);
}

void
moraine_progress_advance (MoraineProgress *self, guint64 bytes)
{
  self->done += bytes;
}

void
moraine_progress_add_sample (MoraineProgress *self, const MoraineSnapshot *snapshot, guint64 offset)
{
  guint64 part = offset / (self->size / N_SAMPLES + 1);

  if (part >= N_SAMPLES || self->taken[part])
    return;
  pthread_mutex_lock (&self->lock);
  self->samples[part] = *snapshot;
  self->samples[part].n_nodes = 0;
  self->taken[part] = TRUE;
  pthread_mutex_unlock (&self->lock);
}

double
moraine_progress_get_fraction (MoraineProgress *self)
{
  guint64 size = self->size;

  return size > 0 ? MIN ((double) self->done / (double) size, 1) : -1;
}

GArray *
moraine_progress_get_samples (MoraineProgress *self, MoraineTimeUnit *unit)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (MoraineSnapshot));

  pthread_mutex_lock (&self->lock);
  *unit = self->unit;
  for (guint i = 0; i < N_SAMPLES; i++)
    if (self->taken[i])
      g_array_append_val (samples, self->samples[i]);
  pthread_mutex_unlock (&self->lock);
  return samples;
}
