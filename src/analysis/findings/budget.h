/* A memory budget, what was measured against it, and whether it holds. */
#pragma once

#include "reader/profile.h"

/* From the best to the worst. A failure needs evidence, and a pass needs coverage. */
typedef enum
{
  MORAINE_BUDGET_PASSED,
  MORAINE_BUDGET_NOT_CHECKED,
  MORAINE_BUDGET_EXCEEDED,
} MoraineBudgetResult;

typedef struct
{
  char *name;
  gint64 limit;
  gint64 actual;
  guint index;       /* the snapshot at which it was measured */
  const char *doubt; /* what could hide an excess, and what to do; or NULL */
  MoraineMeasure measure;
  MoraineProfile *profile;  /* of the process that did worst */
  MoraineProfile *baseline; /* of that process; or NULL */
  char *owner;              /* that did, of a budget on all of them; or NULL */
} MoraineBudget;

static inline void
moraine_budget_clear (MoraineBudget *self)
{
  g_free (self->name);
  g_free (self->owner);
}

static inline MoraineBudgetResult
moraine_budget_judge (const MoraineBudget *self)
{
  if (self->actual > self->limit)
    return MORAINE_BUDGET_EXCEEDED;
  return self->doubt != NULL ? MORAINE_BUDGET_NOT_CHECKED : MORAINE_BUDGET_PASSED;
}
