/* A memory budget, what was measured against it, and whether it holds. */
#pragma once

#include "model/format.h"

typedef struct
{
  char *name;
  gint64 limit;
  gint64 actual;
  guint index; /* the snapshot at which it was measured */
  gboolean measures_nothing;
  MoraineMeasure measure;
} MoraineCheck;

static inline gboolean
moraine_budget_passed (const MoraineCheck *check)
{
  return check->actual <= check->limit;
}
