/* One point of a series of sizes. */
#pragma once

#include <glib.h>

typedef struct
{
  double time; /* as a share of the run */
  double bytes;
  double hidden;     /* below the threshold in the same tree */
  guint index;       /* of the snapshot */
  gboolean is_bound; /* the owner is missing, and `bytes` is the most that it can have */
} MoraineLevel;
