#include "analysis/findings/floor.h"

#include <stdlib.h>

#include "analysis/findings/clean-up.h"
#include "model/maths.h"

#define N_PARTS 5
#define PART ((1 - MORAINE_WARM_UP) / N_PARTS)
#define MIN_RISES 3
#define MIN_PACE 0.4   /* of the last part or step, against the middle one */
#define EVEN 0.75      /* the smaller of two rises, against the larger */
#define MIN_SHARE 0.01 /* of the series */
#define MIN_SIGNAL 3   /* times the noise */
#define OVERDUE 1.25   /* times the wait that was to be expected */
#define FEW_LEVELS 15  /* after the warm-up; fewer do not show noise for what it is */

/* For a straight floor under noise: the share of its gain by which the series may stay above it,
 * and how many times its own uncertainty the gain must be. A little less cannot be told. */
#define MAX_BEND 0.15
#define SURE 7
#define NEARLY_SURE 0.7

typedef struct
{
  const MoraineLevel *levels; /* after the warm-up, and before the clean-up */
  guint n_levels;
  double end;

  /* The floor: all levels below which the series never falls again. */
  const MoraineLevel **at;
  guint n;
  guint first; /* after the warm-up */
} Series;

/* At the end, a series may only not have come back down yet. So as much time is left out as it has
 * stayed away before, unless it has been overdue since. */
static void
find_floor (Series *self, const MoraineLevel *levels, guint n)
{
  double longest = 0;
  guint next = n - 1;

  *self = (Series){ levels, n, levels[next].time, g_new (const MoraineLevel *, n), 1 };
  self->at[next] = &levels[next];
  for (guint i = n - 1; i-- > 0;)
    {
      double away = levels[next].time - levels[i].time;

      if (i + 1 < next && OVERDUE * away >= self->end - levels[next].time)
        longest = MAX (longest, away);
      if (levels[i].bytes <= levels[next].bytes)
        self->at[n - ++self->n] = &levels[next = i];
    }
  memmove ((gpointer) self->at, (gconstpointer) (self->at + n - self->n),
           self->n * sizeof (gpointer));
  while (self->n > 1 && self->at[self->n - 2]->time >= self->end - longest)
    self->n--;
  for (; self->n_levels > 1 && self->levels->time < MORAINE_WARM_UP * self->end; self->n_levels--)
    self->levels++;
  while (self->first + 1 < self->n && self->at[self->first] < self->levels)
    self->first++;
}

/* Between neighbouring snapshots the floor is a line. Where the series is away, it is what the
 * series comes back to. */
static double
get_height (const Series *self, double time)
{
  guint low = self->first;
  const MoraineLevel *next;

  for (guint high = self->n - 1; low < high;)
    if (self->at[(low + high) / 2]->time < time)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  next = self->at[low];
  if (low == self->first || time >= next->time || self->at[low - 1] + 1 < next)
    return next->bytes;
  return next->bytes -
         (next->bytes - next[-1].bytes) * (next->time - time) / (next->time - next[-1].time);
}

static int
compare_numbers (const void *a, const void *b)
{
  return MORAINE_COMPARE (*(const double *) a, *(const double *) b);
}

/* Sorts @numbers, and returns the one that is then at @position. */
static double
pick (double *numbers, guint n, guint position)
{
  qsort (numbers, n, sizeof *numbers, compare_numbers);
  return position < n ? numbers[position] : 0;
}

/* How far the lowest quarter of the series reaches above its floor. */
static double
measure_noise (const Series *self)
{
  g_autofree double *heights = g_new (double, self->n_levels);
  guint n = 0;

  for (; self->levels + n <= self->at[self->n - 1]; n++)
    heights[n] = self->levels[n].bytes - get_height (self, self->levels[n].time);
  return pick (heights, n, n / 4);
}

static guint
count_rises (const Series *self, double since)
{
  guint n = 0;

  for (guint i = self->n - 1; i > self->first && self->at[i]->time > since; i--)
    n += self->at[i]->bytes > self->at[i - 1]->bytes;
  return n;
}

/* Whether the time that was left out at the end shows that the floor has not kept this pace. */
static gboolean
falls_behind (const Series *self, double pace)
{
  const MoraineLevel *last = self->at[self->n - 1];

  for (const MoraineLevel *level = last; level < self->levels + self->n_levels; level++)
    if (level->time - last->time > PART / 2 &&
        level->bytes - last->bytes < MIN_PACE * pace * (level->time - last->time))
      return TRUE;
  return FALSE;
}

/* The next three give the pace, in bytes for a whole run, at which a floor keeps rising to the end;
 * or 0. Most floors are seen often enough to be cut into parts. The middle one of their rises
 * counts: no one step changes that, and no warm-up that ends a little late. */
static double
find_pace (const Series *self, double noise)
{
  double start = MORAINE_WARM_UP * self->end;
  double part = (self->at[self->n - 1]->time - start) / N_PARTS;
  double rises[N_PARTS];
  double middle;
  double before_last;
  double last;

  for (guint i = 0; i < N_PARTS; i++)
    rises[i] = get_height (self, start + (i + 1) * part) - get_height (self, start + i * part);
  last = rises[N_PARTS - 1];
  before_last = rises[N_PARTS - 2];
  middle = pick (rises, N_PARTS, N_PARTS / 2);
  /* A warm-up may end later still, and leave a slower rise that is even. */
  if (MIN (last, before_last) > EVEN * MAX (last, before_last) + noise && last < MIN_PACE * middle)
    middle = before_last;
  for (guint i = self->n - 1; i > self->first && self->at[i]->time > start + (N_PARTS - 1) * part;
       i--)
    if (self->at[i]->bytes - self->at[i - 1]->bytes > MIN_RISES * middle)
      last -= MIN (self->at[i]->bytes - self->at[i - 1]->bytes, last);
  return part > PART / 3 && count_rises (self, start) >= MIN_RISES && last >= MIN_PACE * middle &&
                 N_PARTS * middle > MIN_SIGNAL * noise && !falls_behind (self, middle / part)
             ? middle / part
             : 0;
}

/* A floor may pause for longer than a part, as that of an array that doubles does. Rises that
 * follow each other closely are then one step, and the next step must not be overdue. */
static double
find_pace_of_steps (const Series *self, double noise)
{
  g_autofree double *steps = g_new0 (double, self->n);
  double longest = 0;
  double first = 0;
  double latest = 0;
  double wait;
  double last;
  double middle;
  guint n = 0;

  for (guint i = 1, previous = 0; i < self->n; i++)
    if (self->at[i]->bytes > self->at[i - 1]->bytes)
      {
        longest = MAX (longest, self->at[i]->time - self->at[previous]->time);
        previous = i;
      }
  for (guint i = 1; i < self->n; i++)
    if (self->at[i]->bytes > self->at[i - 1]->bytes)
      {
        if (self->at[i]->time >= PART && N_PARTS * (self->at[i]->time - latest) >= longest &&
            n++ == 0)
          first = self->at[i]->time;
        if (n > 0)
          steps[n - 1] += self->at[i]->bytes - self->at[i - 1]->bytes;
        latest = self->at[i]->time;
      }
  if (n < MIN_RISES || longest < PART || latest < MORAINE_WARM_UP)
    return 0;
  last = steps[n - 1];
  wait = longest * CLAMP (last / steps[n - 2], 1, 2);
  middle = pick (steps, n, n / 2);
  return self->at[self->n - 1]->time - latest <= OVERDUE * wait && last >= MIN_PACE * middle &&
                 last <= N_PARTS * middle && N_PARTS * steps[(n - 1) / 3] >= middle &&
                 middle > 2 * MIN_SIGNAL * noise
             ? n * middle / (latest - first + longest)
             : 0;
}

/* Under much noise a series is seldom at its floor. A straight edge is then laid under its levels
 * from @first on. It must come down to that in each quarter, and the lowest few levels show how
 * well the edge is known. Sets @certainty, which is to be 1 or more. */
static double
find_pace_under_noise (const Series *self, const MoraineLevel *first, double noise,
                       double *certainty)
{
  guint n_levels = self->levels + self->n_levels - first;
  g_autofree const MoraineLevel **hull = g_new (const MoraineLevel *, n_levels);
  g_autofree double *heights = g_new (double, n_levels);
  double span = self->end - first->time;
  double lowest[] = { G_MAXDOUBLE, G_MAXDOUBLE, G_MAXDOUBLE, G_MAXDOUBLE };
  guint n = 0;
  double pace;

  for (const MoraineLevel *c = first; c < first + n_levels; hull[n++] = c++)
    while (n > 1 && (hull[n - 1]->bytes - hull[n - 2]->bytes) * (c->time - hull[n - 2]->time) >=
                        (c->bytes - hull[n - 2]->bytes) * (hull[n - 1]->time - hull[n - 2]->time))
      n--;
  while (n > 2 && hull[n - 2]->time > self->end - span / 2)
    n--;
  if (n < 2 || span < MORAINE_WARM_UP || hull[n - 1]->time <= hull[n - 2]->time)
    return *certainty = 0;
  pace = (hull[n - 1]->bytes - hull[n - 2]->bytes) / (hull[n - 1]->time - hull[n - 2]->time);
  for (guint i = 0; i < n_levels; i++)
    {
      guint quarter = MIN ((guint) (4 * (first[i].time - first->time) / span), 3);

      heights[i] = first[i].bytes - hull[n - 2]->bytes - pace * (first[i].time - hull[n - 2]->time);
      lowest[quarter] = MIN (lowest[quarter], heights[i]);
    }
  *certainty = pace * span /
               MAX (MAX (SURE * pick (heights, n_levels, N_PARTS), 1.5 * noise),
                    pick (lowest, 4, 3) / MAX_BEND);
  return pace;
}

/* The warm-up helps to show a floor that is straight from the start. */
static double
find_straight_pace (const Series *self, double noise, double *certainty)
{
  const MoraineLevel *first = self->levels;
  double pace = find_pace_under_noise (self, first, noise, certainty);
  double whole_certainty;
  double whole_pace;

  while (first > self->at[0] && first[-1].time > PART / 3)
    first--;
  whole_pace = find_pace_under_noise (self, first, noise, &whole_certainty);
  if (whole_certainty <= *certainty || 3 * pace < 2 * whole_pace)
    return pace;
  *certainty = whole_certainty;
  return whole_pace;
}

/* What came out from below the threshold was there all along. */
static gboolean
has_only_surfaced (const Series *self, double rise)
{
  double least = G_MAXDOUBLE;

  for (const MoraineLevel *level = self->levels; level < self->levels + self->n_levels; level++)
    {
      if (level->bytes + level->hidden - least >= rise / 4)
        return FALSE;
      least = MIN (least, level->bytes + level->hidden);
    }
  return TRUE;
}

/* Where a rise began, which may be in the warm-up if it was no faster there. */
static const MoraineLevel *
find_start (const Series *self, double pace)
{
  const MoraineLevel *first = self->at[self->first];
  guint start = self->first;

  for (guint i = start; i-- > 0;)
    if (first->bytes - self->at[i]->bytes <= 1.5 * pace * (first->time - self->at[i]->time))
      start = i;
  while (start + 2 < self->n && self->at[start + 1]->bytes == self->at[start]->bytes)
    start++;
  return self->at[start];
}

static gboolean
is_calm (const Series *self)
{
  return self->n - self->first == self->n_levels;
}

/* Whether it rises at the end, but began too late or has too few levels to be called growth. */
static gboolean
may_grow (const Series *self, double rise, double worth)
{
  const MoraineLevel *last = self->at[self->n - 1];

  if (self->n_levels < FEW_LEVELS)
    return last->bytes - get_height (self, last->time - 2 * PART) >= worth &&
           (self->n_levels <= MIN_RISES || count_rises (self, 0) > 1 || !is_calm (self));
  return count_rises (self, last->time - PART) >= MIN_RISES &&
         last->bytes - get_height (self, last->time - PART) >= MAX (worth, MIN_PACE * rise);
}

static MoraineFloor
judge (const Series *self, double least)
{
  MoraineFloor verdict = { .early = *self->at[self->first], .late = *self->at[self->n - 1] };
  double worth = MAX (least, MIN_SHARE * verdict.late.bytes);
  double noise = measure_noise (self);
  double certainty = 1;
  double pace = 0;

  verdict.rise = verdict.late.bytes - verdict.early.bytes;
  if (self->end > 1 - 2 * PART && (self->n_levels >= FEW_LEVELS || is_calm (self)) &&
      !has_only_surfaced (self, verdict.rise))
    {
      pace = MAX (find_pace (self, noise), find_pace_of_steps (self, noise));
      if (pace == 0 && noise > 0 && (pace = find_straight_pace (self, noise, &certainty)) < worth)
        pace = 0;
    }

  if (pace > 0 && certainty > NEARLY_SURE)
    {
      verdict.early = *find_start (self, pace);
      verdict.is_slight = MIN (pace, verdict.late.bytes - verdict.early.bytes) < worth;
      if (!verdict.is_slight)
        verdict.trend = certainty >= 1 ? MORAINE_TREND_GROWING : MORAINE_TREND_UNKNOWN;
    }
  else if (verdict.rise - MAX (verdict.early.hidden - verdict.late.hidden, 0) >=
               worth + MIN_SIGNAL * noise &&
           may_grow (self, verdict.rise, worth))
    {
      verdict.trend = MORAINE_TREND_UNKNOWN;
    }
  else
    {
      for (guint i = self->first; verdict.late.bytes - verdict.early.bytes >= worth; i++)
        verdict.early = *self->at[i];
    }
  return verdict;
}

MoraineFloor
moraine_floor_judge (const MoraineLevel *levels, guint n, double least)
{
  Series series;
  MoraineFloor verdict;

  find_floor (&series, levels, moraine_clean_up_find_above (levels, n, MORAINE_WARM_UP));
  verdict = judge (&series, least);
  g_free ((gpointer) series.at);
  return verdict;
}
