#include "analysis/findings/clean-up.h"

/* Shares of the run's time. */
#define CLEAN_UP 0.85 /* from here on, a fall may be the program cleaning up */
#define NEAR_END 0.7
#define JUST_BEFORE 0.08

#define CLEAN_UP_FALL 0.9 /* to less than this share of the floor before it */

/* The least of the levels before @end, back to @since. */
static double
find_least_before (const MoraineLevel *levels, guint end, double since)
{
  double least = levels[end - 1].bytes;

  for (guint i = end; i > 0 && levels[i - 1].time >= since; i--)
    least = MIN (least, levels[i - 1].bytes);
  return least;
}

/* The fall is measured in what the levels have above @base. */
static guint
find_fall (const MoraineLevel *levels, guint n, double base)
{
  guint late = n;
  guint fall = n - 1;
  guint top = n - 1;
  double floor;

  while (late > 1 && levels[late - 1].time >= CLEAN_UP)
    late--;
  while (fall >= late && levels[fall - 1].bytes >= levels[fall].bytes)
    fall--;

  /* Under a leak, the floor just before the last fall is the higher one. */
  floor = find_least_before (levels, late, NEAR_END);
  if (fall > 0)
    floor = MAX (floor, find_least_before (levels, fall, levels[fall].time - JUST_BEFORE));
  floor = base + CLEAN_UP_FALL * (floor - base);
  if (levels[n - 1].bytes >= floor)
    return n;

  /* Back over the last fall, which may pause, or rise a little while it is low. */
  for (guint i = n - 1; i >= late; i--)
    {
      if (levels[i - 1].bytes > levels[top].bytes)
        top = i - 1;
      else if (levels[top].bytes >= floor)
        break;
    }
  return top + 1;
}

guint
moraine_clean_up_find (const MoraineLevel *levels, guint n)
{
  return find_fall (levels, n, 0);
}

guint
moraine_clean_up_find_above (const MoraineLevel *levels, guint n, double time)
{
  return find_fall (levels, n, find_least_before (levels, find_fall (levels, n, 0), time));
}
