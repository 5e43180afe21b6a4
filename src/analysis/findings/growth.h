/* Finds what grows through the run and is still growing near its end. That is a reason to look, not
 * proof of a leak. */
#pragma once

#include "analysis/bands/analysis.h"
#include "analysis/findings/floor.h"

#define MORAINE_SHAPE_LENGTH 60

typedef enum
{
  MORAINE_GROWTH_OF_OWNER,
  MORAINE_GROWTH_BELOW_THRESHOLD,
  MORAINE_GROWTH_OF_SMALL_OWNERS,
  MORAINE_GROWTH_OF_TOTAL, /* beyond the owners that grow */
} MoraineGrowthKind;

typedef struct
{
  const char *name; /* belongs to the analysis */
  MoraineGrowthKind kind;
  MoraineTrend trend;
  gboolean is_slight; /* as in MoraineFloor, like the next two */
  guint64 from_bytes;
  guint64 to_bytes;
  guint64 snapshot;                  /* the number of that at which it has `to_bytes` */
  MoraineRange shares;               /* of the run, at which it has the two */
  double duration;                   /* between the two, in ticks */
  gboolean is_freed;                 /* most of its growth was gone by the last snapshot */
  float shape[MORAINE_SHAPE_LENGTH]; /* its bytes at even steps through the run */
} MoraineGrowth;

/* An array of MoraineGrowth: those that grow first, then by their rise. Of thousands of owners,
 * only those that hold most are judged alone. One row is of no owner, if some growth has no name or
 * the recording cannot rule it out. It is empty for any measure but the bytes in use. */
GArray *moraine_growth_find (const MoraineAnalysis *analysis);

static inline double
moraine_growth_get_gain (const MoraineGrowth *growth)
{
  return (double) growth->to_bytes - (double) growth->from_bytes;
}

/* The bytes by which a floor must rise to count as growth. */
double moraine_growth_get_least_gain (const MoraineTimeline *timeline);

/* How many of them have this trend. */
guint moraine_growth_count (const GArray *growths, MoraineTrend trend);

/* Whether something grows that the program was not seen to free. */
gboolean moraine_growth_is_kept (const GArray *growths);

/* NULL if none has this name. */
const MoraineGrowth *moraine_growth_look_up (const GArray *growths, const char *name);

/* Whether the recording is too short or too coarse to show that nothing else grows. */
static inline gboolean
moraine_growth_is_uncertain (const GArray *growths)
{
  return moraine_growth_count (growths, MORAINE_TREND_UNKNOWN) > 0;
}

/* The last snapshot with a tree before the program cleans up. The timeline must have a tree. */
guint moraine_growth_find_end (const MoraineTimeline *timeline);
