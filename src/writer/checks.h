/* Memory budgets, each with what was measured against it. */
#pragma once

#include "writer/document.h"

typedef struct
{
  char *name;
  gint64 limit;
  gint64 actual;
  guint index; /* the snapshot at which it was measured */
  gboolean measures_nothing;
} MoraineCheck;

static inline gboolean
moraine_check_passed (const MoraineCheck *check)
{
  return check->actual <= check->limit;
}

/* @checks is an array of MoraineCheck. */
void moraine_write_checks (MoraineDocument *document, const GArray *checks);
