/* Judges whether one owner grows, by its floor: the level that it keeps coming back to. */
#pragma once

#include "model/range.h"

typedef enum
{
  MORAINE_TREND_LEVEL,
  MORAINE_TREND_UNKNOWN, /* the recording cannot tell */
  MORAINE_TREND_GROWING,
} MoraineTrend;

typedef struct
{
  double time; /* as a share of the run */
  double bytes;
  double hidden;     /* below the threshold in the same tree */
  guint index;       /* of the snapshot */
  gboolean is_bound; /* the owner is missing, and `bytes` is the most that it can have */
} MoraineLevel;

typedef struct
{
  MoraineTrend trend;
  double early;
  double late;
  guint index;      /* a snapshot late in the run, at which the owner is at its floor */
  double last_rise; /* in the last quarter, of an owner that is not growing yet hardly ever falls */
} MoraineFloor;

/* How many of @n levels are left without the fall of a program that cleans up as it exits. */
guint moraine_floor_count_before_clean_up (const MoraineLevel *levels, guint n);

/* @n is at least 1. A gain of less than @least bytes is no growth. */
MoraineFloor moraine_floor_judge (const MoraineLevel *levels, guint n, double least);
