/* Ticks for an axis, on round values of the unit that it shows. */
#pragma once

#include "model/timeline.h"

typedef struct
{
  MoraineMultiple multiple;
  double first; /* in bytes or ticks of time */
  double step;
  guint count;
  int decimals;
} MoraineTicks;

/* Up to about @most ticks in @range, and none between whole bytes or ticks of time. */
MoraineTicks moraine_ticks_choose (MoraineRange range, MoraineMultiple multiple, double most);

static inline double
moraine_ticks_get (const MoraineTicks *ticks, guint i)
{
  return ticks->first + i * ticks->step;
}

/* "2.5 MiB" */
char *moraine_ticks_format (const MoraineTicks *ticks, guint i);
