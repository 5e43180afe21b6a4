#include "render/ticks.h"

#include <math.h>

MoraineTicks
moraine_ticks_choose (MoraineRange range, MoraineMultiple multiple, double most)
{
  double least_step = MAX ((range.to - range.from) / MAX (most, 1), 1) / multiple.factor;
  double power = floor (log10 (least_step));
  double leading = least_step / pow (10, power);
  double step = (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10) * pow (10, power);
  MoraineTicks ticks = { .multiple = multiple, .step = step * multiple.factor };

  ticks.first = ceil (range.from / ticks.step) * ticks.step;
  ticks.count =
      ticks.first <= range.to ? (guint) ((range.to - ticks.first) / ticks.step + 1e-9) + 1 : 0;
  ticks.decimals = (int) MAX (-floor (log10 (step) + 1e-9), 0);
  return ticks;
}

char *
moraine_ticks_format (const MoraineTicks *ticks, guint i)
{
  double value = moraine_ticks_get (ticks, i) / ticks->multiple.factor;

  if (value == 0)
    return g_strdup ("0");
  return g_strchomp (g_strdup_printf ("%.*f %s", ticks->decimals, value, ticks->multiple.symbol));
}
