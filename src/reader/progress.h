/* How far a pass over a file has come. Workers write it, and any thread may read it. */
#pragma once

#include <glib.h>

typedef struct
{
  _Atomic guint64 size; /* in bytes; 0 if it is not known */
  _Atomic guint64 done;
} MoraineProgress;

/* From 0 to 1, or negative if the size is not known. */
static inline double
moraine_progress_get_fraction (const MoraineProgress *self)
{
  guint64 size = self->size;

  return size > 0 ? MIN ((double) self->done / (double) size, 1) : -1;
}
