/* Measures the owners that a memory budget names, in every tree. */
#pragma once

#include "analysis/rules.h"
#include "reader/profile.h"

typedef struct
{
  const char *pattern;

  /* Results. */
  gboolean matches_a_frame; /* in any tree, as an owner or not */
  guint64 largest;          /* the matching owners' largest sum */
  guint index;              /* the first snapshot with that sum */
} MoraineOwnerMeasure;

gboolean moraine_budget_measure_owners (const MoraineProfile *profile, MoraineRules *rules,
                                        MoraineOwnerMeasure *measures, guint n_measures,
                                        const MoraineReadOptions *options, GError **error);
