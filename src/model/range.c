#include "model/range.h"

#include <math.h>

/* Beyond this a range is too narrow for doubles to place points in it. */
#define MAX_ZOOM 1e12

MoraineRange
moraine_range_clamp (MoraineRange range, MoraineRange extent)
{
  double least = MAX (extent.to / MAX_ZOOM, 1);
  double length = MAX (range.to - range.from, least);

  if (!isfinite (range.to - range.from) || length >= extent.to - extent.from)
    return extent;
  if (range.from < extent.from)
    return (MoraineRange){ extent.from, extent.from + length };
  if (range.to > extent.to || range.from + least > extent.to)
    return (MoraineRange){ extent.to - length, extent.to };
  return (MoraineRange){ range.from, MAX (range.to, range.from + least) };
}
