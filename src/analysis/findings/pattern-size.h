/* Measures what a memory budget names, in every tree. */
#pragma once

#include "analysis/owners/rules.h"
#include "reader/profile.h"

typedef struct
{
  const char *pattern;
  gboolean is_inclusive; /* all that passes through the functions, and not only what they own */

  /* Results. */
  gboolean matches_a_frame; /* in any tree, as an owner or not */
  gboolean misses_inlined;  /* it names a class, and owners that were inlined have none */
  guint64 largest;          /* the largest sum */
  guint index;              /* the first snapshot with that sum */
} MoraineBudget;

gboolean moraine_budget_measure (const MoraineProfile *profile, MoraineRules *rules,
                                 MoraineBudget *budgets, guint n_budgets,
                                 const MoraineReadOptions *options, GError **error);
