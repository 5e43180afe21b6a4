#include "reader/progress.h"

#include <stdatomic.h>

struct _MoraineProgress
{
  _Atomic guint64 size;
  _Atomic guint64 done;
};

MoraineProgress *
moraine_progress_new (void)
{
  return g_atomic_rc_box_new0 (MoraineProgress);
}

MoraineProgress *
moraine_progress_ref (MoraineProgress *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
moraine_progress_unref (MoraineProgress *self)
{
  g_atomic_rc_box_release (self);
}

void
moraine_progress_begin (MoraineProgress *self, guint64 size, guint64 done)
{
  self->size = size;
  self->done = done;
}

void
moraine_progress_advance (MoraineProgress *self, guint64 bytes)
{
  self->done += bytes;
}

double
moraine_progress_get_fraction (MoraineProgress *self)
{
  guint64 size = self->size;

  return size > 0 ? MIN ((double) self->done / (double) size, 1) : -1;
}
