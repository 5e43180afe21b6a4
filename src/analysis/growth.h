/* Finds the owners that grow through the run and are still growing near its end. That is a
 * reason to look, not proof of a leak. */
#pragma once

#include "analysis/analysis.h"

typedef struct
{
  const char *name; /* belongs to the analysis */
  guint64 from_bytes;
  guint64 to_bytes;
  guint index; /* the snapshot at which it has `to_bytes` */
} MoraineGrowth;

/* An array of MoraineGrowth, with the largest growth first. */
GArray *moraine_growth_find (const MoraineAnalysis *analysis);
