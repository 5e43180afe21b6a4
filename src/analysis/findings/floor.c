#include "analysis/findings/floor.h"

#include <stdlib.h>

#include "model/maths.h"

/* Shares of the run's time. */
#define START_UP 0.05
#define CLEAN_UP 0.85 /* from here on, a fall may be the program cleaning up */
#define NEAR_END 0.7  /* the owner must have been seen growing later than this */
#define JUST_BEFORE 0.08
#define LAST_STRETCH 0.25
#define MIN_SPAN 0.3 /* for how long it must have grown */

/* Shares of the owner's gain. */
#define MAX_SETBACK 0.15 /* all the falls of its floor together */
#define MAX_LEAP 0.7     /* one rise between neighbouring trees that are close in time */
#define MIN_PACE 0.25    /* late in its span, against an even pace */

#define LEAST_PAUSE 0.1
#define STEPS_PER_PAUSE 1.8

/* For an array that doubles: shares of the level that it leaps to, and of the time that it took. */
#define SAME_LEVEL 0.93
#define LEAST_BEFORE_LEAP 0.3
#define MOST_BEFORE_LEAP 0.7
#define OVERDUE 2.05
#define LEAST_FOR_DOUBLING 40 /* levels; between fewer, any ramp leaps */

#define MIN_RISES 3
#define CLEAN_UP_FALL 0.9 /* to less than this share of the floor before it */

/* A noisy owner's floor is its lowest level in each third of the run. It must have made the first
 * of these shares of its gain by half way, and have the second left after the middle third. */
#define N_PARTS 3
#define MIN_PER_PART 5
#define MIN_EARLY_RISE 0.15
#define MIN_LATE_RISE 0.28

/* Noise may hold the middle third up. Then the floor must have risen by this share between the
 * second half and the last part. */
#define MIN_LAST_RISE 0.2
#define LAST_PART 0.82

/* How far the lowest few levels lie apart shows how well the floor is known. A gain must be so many
 * times that. */
#define N_LOWEST 4
#define MIN_SIGNAL 2.2

/* The least of the levels before @end, back to @since. */
static double
find_least_before (const MoraineLevel *levels, guint end, double since)
{
  double least = levels[end - 1].bytes;

  for (guint i = end; i > 0 && levels[i - 1].time >= since; i--)
    least = MIN (least, levels[i - 1].bytes);
  return least;
}

guint
moraine_floor_count_before_clean_up (const MoraineLevel *levels, guint n)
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
  if (levels[n - 1].bytes >= CLEAN_UP_FALL * floor)
    return n;

  /* Back over the last fall, which may pause, or rise a little while it is low. */
  for (guint i = n - 1; i >= late; i--)
    {
      if (levels[i - 1].bytes > levels[top].bytes)
        top = i - 1;
      else if (levels[top].bytes >= CLEAN_UP_FALL * floor)
        break;
    }
  return top + 1;
}

static double
bytes_at (const MoraineLevel *levels, guint n, double time)
{
  guint i = 1;

  while (i + 1 < n && levels[i].time < time)
    i++;
  if (levels[i].time <= levels[i - 1].time)
    return levels[i].bytes;
  return levels[i - 1].bytes + (levels[i].bytes - levels[i - 1].bytes) *
                                   (time - levels[i - 1].time) /
                                   (levels[i].time - levels[i - 1].time);
}

/* Whether the floor rises in the last @share of its span at no less than MIN_PACE. */
static gboolean
keeps_pace (const MoraineLevel *floor, guint n, double share)
{
  const MoraineLevel *last = &floor[n - 1];
  double rise = last->bytes - bytes_at (floor, n, last->time - share * (last->time - floor->time));

  return rise > MIN_PACE * share * (last->bytes - floor->bytes);
}

/* The share of its span for which an owner that grows in steps may stand still. */
static double
measure_longest_pause (const MoraineLevel *levels, guint n)
{
  guint n_rises = 1;

  for (guint i = 1; i < n; i++)
    n_rises += levels[i].bytes > levels[i - 1].bytes;
  return CLAMP (STEPS_PER_PAUSE / n_rises, LEAST_PAUSE, 1.0 / 3);
}

static double
add_up_falls (const MoraineLevel *levels, guint n)
{
  double sum = 0;

  for (guint i = 1; i < n; i++)
    sum += MAX (levels[i - 1].bytes - levels[i].bytes, 0);
  return sum;
}

static gboolean
rises_through_the_run (const MoraineLevel *floor, guint n, double least)
{
  const MoraineLevel *last = &floor[n - 1];
  double span = last->time - floor->time;
  double gain = last->bytes - floor->bytes;
  guint n_rises = 0;

  for (guint i = 1; i < n; i++)
    {
      double rise = floor[i].bytes - floor[i - 1].bytes;

      if (rise > MAX_LEAP * gain && floor[i].time - floor[i - 1].time < MIN_SPAN * span)
        return FALSE;
      n_rises += rise > 0;
    }

  /* What came out from below the threshold was there all along. */
  return n_rises >= MIN_RISES && gain - MAX (floor->hidden - last->hidden, 0) >= least &&
         add_up_falls (floor, n) <= MAX_SETBACK * gain && last->time >= NEAR_END &&
         span >= MIN_SPAN && bytes_at (floor, n, floor->time + span * 2 / 3) > floor->bytes;
}

/* Whether the floor is that of an array that doubles whenever it is full: it has leapt several
 * times, each after a pause, and the next leap is not yet overdue. */
static gboolean
keeps_doubling (const MoraineLevel *levels, guint n, double least)
{
  double bytes = levels[n - 1].bytes;
  guint n_falls = 0;
  guint i;

  for (i = 0; i + 1 < n; i++)
    n_falls += levels[i + 1].bytes < SAME_LEVEL * levels[i].bytes;
  for (guint leap = 0; leap < MIN_RISES; leap++)
    {
      double before = bytes;
      double time;

      while (i > 0 && levels[i - 1].bytes >= SAME_LEVEL * bytes)
        i--;
      time = levels[i].time;
      if (i == 0 || (leap == 0 && (levels[n - 1].time > OVERDUE * time || bytes < 2 * least)))
        return FALSE;
      for (; i > 0 && levels[i].time >= SAME_LEVEL * time; i--)
        before = MIN (before, levels[i - 1].bytes);
      if (before > MOST_BEFORE_LEAP * bytes || before < LEAST_BEFORE_LEAP * bytes)
        return FALSE;
      bytes = before;
    }
  /* It falls only where a snapshot has caught it with both the old array and the new. */
  return levels[n - 1].time >= NEAR_END && n_falls <= MIN_RISES;
}

static int
compare_levels (const void *a, const void *b)
{
  const MoraineLevel *first = a;
  const MoraineLevel *second = b;

  return first->bytes != second->bytes ? MORAINE_COMPARE (first->bytes, second->bytes)
                                       : MORAINE_COMPARE (second->index, first->index);
}

/* Fills @floor, and returns how uncertain it is. Massif's snapshots are not evenly spaced, so the
 * parts are of equal time. */
static double
find_floor (const MoraineLevel *levels, guint n, MoraineLevel floor[N_PARTS])
{
  g_autofree MoraineLevel *sorted = g_memdup2 (levels, n * sizeof *levels);
  double doubt = 0;

  for (guint part = 0, first = 0, end = 0; part < N_PARTS; part++, first = end)
    {
      while (end < n &&
             (part + 1 == N_PARTS || levels[end].time <= levels[n - 1].time * (part + 1) / N_PARTS))
        end++;
      qsort (sorted + first, end - first, sizeof *sorted, compare_levels);
      floor[part] = sorted[MIN (first, n - 1)];
      if (end > first)
        doubt += (sorted[MIN (first + N_LOWEST, end) - 1].bytes - sorted[first].bytes) / N_PARTS;
    }
  return doubt;
}

static double
find_least_since (const MoraineLevel *levels, guint n, double share)
{
  return find_least_before (levels, n, share * levels[n - 1].time);
}

static gboolean
floor_rises (const MoraineLevel *levels, guint n, const MoraineLevel floor[N_PARTS], double least)
{
  double gain = floor[2].bytes - floor[0].bytes;
  double second_half = find_least_since (levels, n, 0.5);

  return gain - MAX (floor[0].hidden - floor[2].hidden, 0) >= least &&
         floor[0].bytes - floor[1].bytes <= MAX_SETBACK * gain &&
         second_half - floor[0].bytes >= MIN_EARLY_RISE * gain &&
         (floor[2].bytes - floor[1].bytes >= MIN_LATE_RISE * gain ||
          find_least_since (levels, n, LAST_PART) - second_half >=
              MAX (MIN_LAST_RISE * gain, least));
}

/* The floor has more than doubled, and the noise is so high that it may still be rising. */
static gboolean
may_rise_under_noise (const MoraineLevel *levels, guint n, const MoraineLevel floor[N_PARTS],
                      double least)
{
  double gain = floor[2].bytes - floor[0].bytes;
  double most = 0;

  for (guint i = n; i > 0 && levels[i - 1].time >= NEAR_END; i--)
    most = MAX (most, levels[i - 1].bytes);
  return gain >= MAX (least, floor[0].bytes) && most - floor[2].bytes >= gain / 3 &&
         find_least_since (levels, n, 0.5) - floor[0].bytes >= gain / 2;
}

/* Whether it climbs to the very end, step by step, though it began too late to call it growth. */
static gboolean
climbs_at_the_end (const MoraineLevel *levels, guint n, double least)
{
  double end = levels[n - 1].time;
  double gain = levels[n - 1].bytes - find_least_since (levels, n, 1 - LAST_STRETCH);
  guint n_rises = 0;

  for (guint i = n - 1; i > 0 && levels[i - 1].time >= end - LEAST_PAUSE; i--)
    {
      if (levels[i].bytes - levels[i - 1].bytes > MAX_LEAP * gain)
        return FALSE;
      n_rises += levels[i].bytes > levels[i - 1].bytes;
    }
  return end >= NEAR_END && gain >= least && n_rises >= MIN_RISES &&
         levels[n - 1].bytes - bytes_at (levels, n, end - LEAST_PAUSE) >= MIN_PACE * gain;
}

MoraineFloor
moraine_floor_judge (const MoraineLevel *levels, guint n, double least)
{
  MoraineLevel floor[N_PARTS];
  MoraineFloor verdict;
  guint first = 0;
  double doubt;
  gboolean is_calm;

  n = moraine_floor_count_before_clean_up (levels, n);

  /* An owner that hardly ever falls is its own floor. */
  if ((n > MIN_RISES && rises_through_the_run (levels, n, least) &&
       keeps_pace (levels, n, 1.0 / 3) &&
       keeps_pace (levels, n, measure_longest_pause (levels, n))) ||
      (n >= LEAST_FOR_DOUBLING && keeps_doubling (levels, n, least)))
    return (MoraineFloor){ MORAINE_TREND_GROWING, levels[levels->is_bound].bytes,
                           levels[n - 1].bytes, levels[n - 1].index };

  while (first + 1 < n && levels[first].time < START_UP)
    first++;
  levels += first;
  n -= first;
  doubt = find_floor (levels, n, floor);
  verdict = (MoraineFloor){ MORAINE_TREND_LEVEL, floor[0].is_bound ? 0 : floor[0].bytes,
                            floor[N_PARTS - 1].is_bound ? 0 : floor[N_PARTS - 1].bytes,
                            floor[N_PARTS - 1].index };

  is_calm = add_up_falls (levels, n) <= MAX_SETBACK * (levels[n - 1].bytes - levels->bytes);
  if (is_calm && n > 1)
    verdict.last_rise = levels[n - 1].bytes -
                        bytes_at (levels, n, MAX (levels[n - 1].time - LAST_STRETCH, levels->time));
  if (n >= N_PARTS * MIN_PER_PART)
    {
      if (!is_calm && levels[n - 1].time >= NEAR_END &&
          floor_rises (levels, n, floor, MAX (least, MIN_SIGNAL * doubt)))
        verdict.trend = MORAINE_TREND_GROWING;
      else if (is_calm ? climbs_at_the_end (levels, n, least)
                       : may_rise_under_noise (levels, n, floor, least))
        verdict.trend = MORAINE_TREND_UNKNOWN;
    }
  else if (n == 1 ? levels->bytes >= least
                  : verdict.late - verdict.early >= least &&
                        (!is_calm || levels[n - 1].bytes > levels[n - 2].bytes))
    {
      verdict.trend = MORAINE_TREND_UNKNOWN;
    }
  if (is_calm && verdict.trend == MORAINE_TREND_UNKNOWN)
    {
      verdict.late = levels[n - 1].bytes;
      verdict.index = levels[n - 1].index;
    }
  return verdict;
}
