/* Judges whether one series of sizes grows, by its floor: the level that it keeps coming back to.
 * There is one rule. The floor's gain is cut into equal slices, and the series is growing unless
 * the wait for the last slice is out of line with the earlier ones. */
#pragma once

#include <glib.h>

/* In bytes. Less is growth only in a small program, and only as a quarter of the series. */
#define MORAINE_LEAST_GAIN (64.0 * 1024)

typedef enum
{
  MORAINE_TREND_LEVEL,
  MORAINE_TREND_UNKNOWN, /* the recording cannot tell */
  MORAINE_TREND_GROWING,
} MoraineTrend;

/* One point of a series. */
typedef struct
{
  double time; /* as a share of the run */
  double bytes;
  guint index;       /* of the snapshot */
  gboolean is_bound; /* the owner is missing, and `bytes` is the most that it can have */
} MoraineLevel;

typedef struct
{
  MoraineTrend trend;
  gboolean is_slight; /* it is level only because it grows by too little to count */
  MoraineLevel early; /* the ends of the rise, or of the last stretch without one */
  MoraineLevel late;
  double rise;  /* in whatever way, if that stands clear of the noise; or 0 */
  double noise; /* how far above its floor the series usually is */
} MoraineFloor;

/* How many of @n levels come before the program cleans up. @n is at least 1. */
guint moraine_floor_count_working (const MoraineLevel *levels, guint n);

/* To gain less than @least bytes is no growth. With @has_warm_up, what happens at the start is
 * none either. */
MoraineFloor moraine_floor_judge (const MoraineLevel *levels, guint n, double least,
                                  gboolean has_warm_up);
