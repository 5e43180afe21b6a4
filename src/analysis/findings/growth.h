/* Finds the owners that grow through the run and are still growing near its end. That is a
 * reason to look, not proof of a leak. */
#pragma once

#include "analysis/bands/analysis.h"
#include "analysis/findings/floor.h"

#define MORAINE_SHAPE_LENGTH 60

typedef struct
{
  const char *name; /* belongs to the analysis */
  MoraineTrend trend;
  guint64 from_bytes; /* its floor early in the run */
  guint64 to_bytes;
  guint index;                       /* the snapshot at which it has `to_bytes` */
  double last_rise;                  /* as in MoraineFloor */
  float shape[MORAINE_SHAPE_LENGTH]; /* its bytes at even steps through the run */
} MoraineGrowth;

/* An array of MoraineGrowth: the growing owners first, then by their rise. Of thousands of owners,
 * only those that hold most are judged. */
GArray *moraine_growth_find (const MoraineAnalysis *analysis);

/* The bytes by which a floor must rise to count as growth. */
double moraine_growth_get_least_gain (const MoraineTimeline *timeline);

/* How many of them have this trend. */
guint moraine_growth_count (const GArray *growths, MoraineTrend trend);

/* NULL if no owner has this name. */
const MoraineGrowth *moraine_growth_look_up (const GArray *growths, const char *name);

/* Whether the recording has too few trees, or too high a threshold, to show that nothing grows. */
gboolean moraine_growth_is_uncertain (const MoraineAnalysis *analysis, const GArray *growths);

/* The last snapshot with a tree before the program cleans up. The timeline must have a tree. */
guint moraine_growth_find_end (const MoraineTimeline *timeline);

/* Translated: what such a recording lacks, and how to make a better one. */
const char *moraine_growth_explain_uncertainty (const MoraineRun *run);

/* Translated: "Growing", "Not growing" or "Cannot tell". */
const char *moraine_trend_describe (MoraineTrend trend);
