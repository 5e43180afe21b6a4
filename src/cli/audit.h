/* Measures each process of a recording against the budgets of `check`. */
#pragma once

#include "analysis/findings/budget.h"
#include "analysis/findings/sight.h"
#include "analysis/pattern-size.h"
#include "cli/invocation.h"

typedef enum
{
  MORAINE_LIMIT_PEAK,
  MORAINE_LIMIT_HEAP,
  MORAINE_LIMIT_STACKS,
  MORAINE_LIMIT_RESIDENT,
  MORAINE_LIMIT_INCREASE, /* from here on they are against the baseline */
  MORAINE_LIMIT_OWNER_INCREASE,
  MORAINE_N_LIMITS
} MoraineLimit;

/* A budget on what a run comes to in the end: its counts, or the bytes that it leaves. */
typedef struct
{
  MoraineMeasure measure;
  const char *option;
  const char *pattern; /* NULL for the whole run */
  guint64 limit;
} MoraineEndBudget;

typedef struct
{
  /* What is asked for. */
  char *texts[MORAINE_N_LIMITS]; /* as typed; NULL for a budget that is not */
  guint64 limits[MORAINE_N_LIMITS];
  double percents[MORAINE_N_LIMITS]; /* of the baseline's peak; 0 for a limit that is a size */
  GArray *patterns;                  /* of MorainePatternSize */
  GArray *end_budgets;
  MoraineMeasure increase_measure;
  gboolean no_growth;
  gboolean no_new_growth;
  char *baseline_path;

  /* What is found. */
  GPtrArray *profiles;       /* of the processes; the one that was named comes first */
  GPtrArray *baselines;      /* the same of the baseline; it may be empty */
  MoraineAnalysis *analysis; /* of the process that grows most, like the next; or NULL */
  GArray *growth;
  GArray *checks;     /* of MoraineBudget */
  MoraineSight sight; /* of all processes together */
  GStrvBuilder *warnings;
} MoraineAudit;

void moraine_audit_init (MoraineAudit *self);
void moraine_audit_clear (MoraineAudit *self);

/* Its first process; or NULL. */
static inline MoraineProfile *
moraine_audit_get_baseline (const MoraineAudit *self)
{
  return self->baselines->len > 0 ? self->baselines->pdata[0] : NULL;
}

/* Opens the files, and puts each warning on standard error too. */
gboolean moraine_audit_measure (MoraineAudit *self, MoraineInvocation *invocation, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineAudit, moraine_audit_clear)
