/* A span of time, in ticks. */
#pragma once

#include <glib.h>

typedef struct
{
  double from;
  double to;
} MoraineRange;

static inline gboolean
moraine_range_contains (MoraineRange range, double position)
{
  return position >= range.from && position <= range.to;
}

static inline gboolean
moraine_range_equal (MoraineRange a, MoraineRange b)
{
  return a.from == b.from && a.to == b.to;
}

/* What the two have in common. Where that is nothing, `from` is not before `to`. */
static inline MoraineRange
moraine_range_intersect (MoraineRange a, MoraineRange b)
{
  return (MoraineRange){ MAX (a.from, b.from), MIN (a.to, b.to) };
}

static inline MoraineRange
moraine_range_shift (MoraineRange range, double distance)
{
  return (MoraineRange){ range.from + distance, range.to + distance };
}

/* @range moved, and if need be shrunk or widened, to be a view of @extent that can be drawn. */
MoraineRange moraine_range_clamp (MoraineRange range, MoraineRange extent);
