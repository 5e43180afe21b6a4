/* Judges whether one series of sizes grows, by its floor: the level that it keeps coming back to.
 */
#pragma once

#include "analysis/findings/level.h"

/* What happens in this first share of a run is warm-up. */
#define MORAINE_WARM_UP 0.4

typedef enum
{
  MORAINE_TREND_LEVEL,
  MORAINE_TREND_UNKNOWN, /* the recording cannot tell */
  MORAINE_TREND_GROWING,
} MoraineTrend;

typedef struct
{
  MoraineTrend trend;
  gboolean is_slight; /* it is level only because it grows by too little to count */
  MoraineLevel early; /* the ends of the rise, or of the last stretch without one */
  MoraineLevel late;
  double rise; /* since the warm-up, in whatever way */
} MoraineFloor;

/* @n is at least 1. To gain less than @least bytes in a run is no growth. */
MoraineFloor moraine_floor_judge (const MoraineLevel *levels, guint n, double least);
