#include "analysis/findings/floor.h"

#include <math.h>
#include <stdlib.h>

#include "model/maths.h"

/* Shares of the run. */
#define CLEAN_UP 0.8 /* it begins no earlier */
#define SPIKE 0.08   /* what is shorter is no floor */

/* What began later cannot be told; and within half of this, it is a leap. */
#define SHORT_RISE 0.25

/* After so long a rise, a wait that is overdue but no longer than this cannot be told. */
#define LONG_RISE 0.6
#define SHORT_WAIT 0.3

#define N_SLICES 12
#define LEAST_RISES 3
#define OVERDUE 2.1    /* times an earlier wait: an array that doubles needs 2 */
#define MIN_SHARE 0.02 /* of the series */

/* How many times its noise a gain must be, to be sure and to be doubted. */
#define SURE 2.7
#define DOUBTED 1.3

/* A warm-up may hide a slower leak, so the floor is judged from each of these on. */
static const double starts[] = { 0.1, 0.4, 0.6 };

/* The highest level that a series keeps for longer than a spike, up to a moment near its end. */
static double
find_late_floor (const MoraineLevel *levels, guint n)
{
  g_autofree guint *lows = g_new (guint, n); /* rising: the least in each rest of that time */
  guint first = 0;
  guint end = 0;
  double highest = 0;

  for (guint i = 0; i < n; i++)
    {
      while (end > first && levels[lows[end - 1]].bytes >= levels[i].bytes)
        end--;
      lows[end++] = i;
      while (first + 1 < end && levels[lows[first]].time < levels[i].time - SPIKE)
        first++;
      if (levels[i].time >= CLEAN_UP || i + 1 == n)
        highest = MAX (highest, levels[lows[first]].bytes);
    }
  return highest;
}

/* The clean-up is the last fall from the highest floor that there is near the end. */
guint
moraine_floor_count_working (const MoraineLevel *levels, guint n)
{
  double highest = find_late_floor (levels, n);
  guint end = n;

  while (levels[end - 1].bytes < highest)
    end--;
  while (end > 1 && levels[end - 2].bytes > levels[end - 1].bytes &&
         levels[end - 2].time >= CLEAN_UP)
    end--;
  return end;
}

/* The levels below which a series never falls again. */
typedef struct
{
  const MoraineLevel **at;
  guint n;
  guint n_unsure; /* that follow those */
} Corners;

/* The longest that a series has stayed above its floor, unless it has long been calm since. Ripples
 * that are nothing beside both the floor and @rise do not count. */
static double
measure_absence (const MoraineLevel *levels, guint n, double rise)
{
  const MoraineLevel *back = &levels[n - 1];
  double floor = back->bytes;
  double longest = 0;

  for (guint i = n - 1; i-- > 0;)
    {
      double away = back->time - levels[i].time;

      if (&levels[i + 1] < back && OVERDUE * away >= levels[n - 1].time - back->time)
        longest = MAX (longest, away);
      if (levels[i].bytes <= floor + MIN_SHARE * MIN (floor, rise))
        back = &levels[i];
      floor = MIN (floor, levels[i].bytes);
    }
  return longest;
}

static Corners
doubt_end (Corners floor, double time)
{
  double end = floor.at[floor.n - 1]->time;

  for (; floor.n > 1 && time > 0 && floor.at[floor.n - 2]->time >= end - time; floor.n--)
    floor.n_unsure++;
  return floor;
}

/* At the end, a series may only not have come back down yet. So as much time is left out as it has
 * stayed away before. That is measured twice, as the first time tells which rise is in doubt. */
static Corners
find_corners (const MoraineLevel *levels, guint n, const MoraineLevel **room)
{
  Corners floor = { room + n - 1, 1 };
  Corners sure;

  *floor.at = &levels[n - 1];
  for (guint i = n - 1; i-- > 0;)
    if (levels[i].bytes <= (*floor.at)->bytes)
      {
        *--floor.at = &levels[i];
        floor.n++;
      }
  sure = doubt_end (floor, measure_absence (levels, n, 0));
  return doubt_end (floor,
                    measure_absence (levels, n, levels[n - 1].bytes - sure.at[sure.n - 1]->bytes));
}

static double
pick (double *numbers, guint n, guint position)
{
  qsort (numbers, n, sizeof *numbers, moraine_maths_compare);
  return numbers[position];
}

/* Few levels may line up by chance, so the higher ones among them count. */
static double
measure_noise (Corners floor, const MoraineLevel *first)
{
  guint n = floor.at[floor.n - 1] + 1 - first;
  g_autofree double *heights = g_new (double, n);

  for (guint i = 0, corner = 0; i < n; i++)
    {
      corner += corner + 1 < floor.n && floor.at[corner] < first + i;
      heights[i] = first[i].bytes - floor.at[corner]->bytes;
    }
  return pick (heights, n, MIN (n / 7 + 5, n - 1));
}

/* The gain up to each corner. A step or two are no growth, so no rise counts for more than it
 * would in an array that doubles, beside the @nth largest. */
static void
add_up_rises (Corners floor, guint nth, double *gains)
{
  double most;

  gains[0] = 0;
  for (guint i = 1; i < floor.n; i++)
    gains[i] = floor.at[i]->bytes - floor.at[i - 1]->bytes;
  most = floor.n > nth ? OVERDUE * OVERDUE * pick (gains, floor.n, floor.n - nth) : 0;
  gains[0] = 0;
  for (guint i = 1; i < floor.n; i++)
    gains[i] = gains[i - 1] + MIN (floor.at[i]->bytes - floor.at[i - 1]->bytes, most);
}

/* When a floor began to rise, for how long it may wait between slices, and for how long it has
 * waited lately. */
typedef struct
{
  double length;
  double allowed;
  double late;
} Pace;

/* While a series is away, its floor is already what it will come back to. */
static Pace
measure_pace (Corners floor, const double *gains)
{
  double slice_size = gains[floor.n - 1] / N_SLICES;
  double end = floor.at[floor.n - 1]->time;
  double waits[N_SLICES] = { 0 };
  double since = 0;
  Pace pace = { 0 };

  g_assert (floor.n > 1);
  for (guint i = floor.n; i < floor.n + floor.n_unsure; i++)
    if (floor.at[i]->bytes - floor.at[floor.n - 1]->bytes < slice_size)
      end = floor.at[i]->time;
  for (guint slice = 0, i = 1; slice < N_SLICES; slice++)
    {
      const MoraineLevel *last_below;

      while (i + 1 < floor.n && gains[i] <= slice_size * (slice + 0.01))
        i++;
      last_below = floor.at[i - 1];
      if (slice == 0)
        pace.length = end - last_below[1].time;
      else if (3 * slice > 2 * N_SLICES)
        pace.late = MAX (pace.late, last_below->time - since);
      else if (last_below->time > since)
        waits[slice] = last_below[1].time - since;
      since = last_below[1].time;
    }
  pick (waits, N_SLICES, 0);
  pace.late = MAX (pace.late, end - since);
  pace.allowed =
      OVERDUE * MAX (MIN (waits[N_SLICES - 1], 2 * waits[N_SLICES - 2]), pace.length / N_SLICES);
  return pace;
}

static double
get_worth (double bytes, double least)
{
  return MAX (MIN_SHARE * bytes, CLAMP (bytes / 4, least, MORAINE_LEAST_GAIN));
}

static MoraineFloor
judge_from (Corners floor, const MoraineLevel *first, guint n_rises, double least)
{
  MoraineFloor verdict = { .early = *floor.at[0],
                           *floor.at[floor.n - 1],
                           .noise = measure_noise (floor, first) };
  double worth = get_worth (verdict.late.bytes, least);
  g_autofree double *gains = g_new (double, floor.n);
  Pace pace;
  double gain;

  if (verdict.late.bytes - verdict.early.bytes > SURE * verdict.noise)
    verdict.rise = verdict.late.bytes - verdict.early.bytes;
  add_up_rises (floor, n_rises, gains);
  if ((gain = gains[floor.n - 1]) <= DOUBTED * verdict.noise)
    return verdict;
  pace = measure_pace (floor, gains);
  if (pace.length < SHORT_RISE / 2 ||
      pace.late > MAX (pace.allowed, pace.length > LONG_RISE ? SHORT_WAIT : 0))
    return verdict;
  verdict.trend =
      gain > SURE * verdict.noise && pace.length >= SHORT_RISE && pace.late <= pace.allowed
          ? MORAINE_TREND_GROWING
          : MORAINE_TREND_UNKNOWN;
  verdict.is_slight = gain < worth && verdict.trend == MORAINE_TREND_GROWING;
  if (gain < worth)
    verdict.trend = MORAINE_TREND_LEVEL;
  return verdict;
}

/* A rise begins where the floor leaves its level, which may be in the warm-up if it was no faster
 * there. Of a level series, the last stretch is shown. */
static MoraineLevel
find_start (Corners floor, const MoraineFloor *verdict, double least)
{
  double pace = (verdict->late.bytes - verdict->early.bytes) /
                MAX (verdict->late.time - verdict->early.time, G_MINDOUBLE);
  guint i = 0;

  if (verdict->trend == MORAINE_TREND_LEVEL && !verdict->is_slight)
    {
      double worth = get_worth (verdict->late.bytes, least);

      while (i + 1 < floor.n && (floor.at[i]->time < verdict->early.time ||
                                 verdict->late.bytes - floor.at[i]->bytes >= worth))
        i++;
      return *floor.at[i];
    }
  while (i + 1 < floor.n && floor.at[i]->time < verdict->early.time &&
         verdict->early.bytes - floor.at[i]->bytes >
             1.5 * pace * (verdict->early.time - floor.at[i]->time))
    i++;
  while (i + 1 < floor.n && floor.at[i + 1]->bytes == floor.at[i]->bytes)
    i++;
  return *floor.at[i];
}

MoraineFloor
moraine_floor_judge (const MoraineLevel *levels, guint n, double least, gboolean has_warm_up)
{
  g_autofree const MoraineLevel **room = g_new (const MoraineLevel *, n);
  Corners whole = find_corners (levels, moraine_floor_count_working (levels, n), room);
  Corners floor = whole;
  gboolean is_sparse = levels[n - 1].index - levels[0].index > 2 * n;
  MoraineFloor best = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (starts) && best.trend != MORAINE_TREND_GROWING; i++)
    {
      double start = i > 0 || has_warm_up ? starts[i] : 0;
      MoraineFloor verdict;

      while (levels < whole.at[whole.n - 1] && levels->time < start)
        levels++;
      for (; floor.at[0] < levels; floor.n--)
        floor.at++;
      verdict = judge_from (floor, levels, LEAST_RISES, least);
      /* Where most snapshots have no level, more rises may lie in one. */
      if (verdict.trend == MORAINE_TREND_LEVEL && !verdict.is_slight && is_sparse)
        {
          verdict = judge_from (floor, levels, LEAST_RISES - 1, least);
          verdict.trend = MIN (verdict.trend, MORAINE_TREND_UNKNOWN);
        }
      if (i == 0 || 2 * verdict.trend + verdict.is_slight > 2 * best.trend + best.is_slight)
        best = verdict;
    }
  best.early = find_start (whole, &best, least);
  return best;
}
