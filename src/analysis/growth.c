#include "analysis/growth.h"

#include "model/maths.h"

/* Shares of the run's time. */
#define TEARDOWN 0.15 /* at the end, where a fall is the program cleaning up */
#define NEAR_END 0.7  /* the owner must have been seen growing later than this */
#define MIN_SPAN 0.3  /* for how long it must have grown */

/* Shares of the owner's growth. */
#define MAX_SETBACK 0.15 /* all its falls together */
#define MAX_LEAP 0.7     /* one rise between neighbouring trees that are close in time */
#define MIN_PACE 0.25 /* in the last third and the last tenth of its span, against an even pace */

#define MIN_SHARE_OF_PEAK 0.01
#define MIN_RISES 3

/* Each is followed through every tree, so only those that hold most near the end are judged. */
#define MAX_CANDIDATES 128

typedef struct
{
  double time;
  double bytes;
  double hidden; /* below the threshold in the same tree */
  guint index;
  gboolean is_bound; /* the owner is missing, and `bytes` is the most that it can have */
} Point;

/* The owner's bytes where they are known. Missing from a tree, it may be in what the threshold
 * hides; only if that is too small to hold it is it known to have fallen. */
static GArray *
collect_points (const MoraineAnalysis *analysis, guint32 owner)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  g_autofree guint64 *column =
      moraine_owner_table_tabulate (analysis->owner_table, &owner, 1, 1, NULL);
  GArray *points = g_array_new (FALSE, FALSE, sizeof (Point));
  double previous = 0;

  for (gsize tree = 0; tree < timeline->n_trees; tree++)
    {
      Point point = { timeline->positions[timeline->trees[tree]], (double) column[tree],
                      (double) analysis->owner_table->rows[tree].below_threshold,
                      timeline->trees[tree] };

      /* The tree before it first shows gives a start: at most what that tree hides. */
      if (points->len == 0 && tree + 1 < timeline->n_trees && point.bytes == 0 &&
          point.hidden >= (double) column[tree + 1])
        continue;
      if (points->len > 0 && point.bytes == 0 && point.hidden >= previous)
        continue;
      point.is_bound = point.bytes == 0 && point.hidden > 0;
      if (point.is_bound)
        point.bytes = point.hidden;
      previous = point.bytes;
      g_array_append_val (points, point);
    }
  return points;
}

/* How many points are left without the falls at the very end. */
static guint
count_before_teardown (const Point *points, guint n, double teardown_time)
{
  guint kept = n;

  for (guint i = n; i > 0; i--)
    {
      if (points[i - 1].bytes > points[kept - 1].bytes)
        kept = i;
      if (points[i - 1].time < teardown_time)
        break;
    }
  return kept;
}

static double
bytes_at (const Point *points, guint n, double time)
{
  guint i = 1;

  while (i + 1 < n && points[i].time < time)
    i++;
  if (points[i].time <= points[i - 1].time)
    return points[i].bytes;
  return points[i - 1].bytes + (points[i].bytes - points[i - 1].bytes) *
                                   (time - points[i - 1].time) /
                                   (points[i].time - points[i - 1].time);
}

static gboolean
keeps_pace (const Point *points, guint n)
{
  static const MoraineRange parts[] = { { 0, 2.0 / 3 }, { 2.0 / 3, 1 }, { 0.9, 1 } };
  double span = points[n - 1].time - points[0].time;
  double growth = points[n - 1].bytes - points[0].bytes;

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      double rise = bytes_at (points, n, points[0].time + parts[i].to * span) -
                    bytes_at (points, n, points[0].time + parts[i].from * span);
      /* What speeds up or pauses is growing too, so early on any rise will do. */
      double needed = i == 0 ? 0 : MIN_PACE * (parts[i].to - parts[i].from) * growth;

      if (rise <= needed)
        return FALSE;
    }
  return TRUE;
}

static gboolean
rises_steadily (const Point *points, guint n)
{
  double span = points[n - 1].time - points[0].time;
  double growth = points[n - 1].bytes - points[0].bytes;
  double setback = 0;
  guint n_rises = 0;

  for (guint i = 1; i < n; i++)
    {
      double rise = points[i].bytes - points[i - 1].bytes;

      if (rise > MAX_LEAP * growth && points[i].time - points[i - 1].time < MIN_SPAN * span)
        return FALSE;
      n_rises += rise > 0;
      setback += MAX (-rise, 0);
    }
  return n_rises >= MIN_RISES && setback <= MAX_SETBACK * growth;
}

static gboolean
is_growing (const MoraineTimeline *timeline, const GArray *all, MoraineGrowth *growth)
{
  MoraineRange run = moraine_timeline_get_extent (timeline);
  double length = run.to - run.from;
  const Point *points = (const Point *) all->data;
  guint n = count_before_teardown (points, all->len, run.to - TEARDOWN * length);
  double gained;

  if (n <= MIN_RISES)
    return FALSE;
  growth->from_bytes = (guint64) (points[0].is_bound ? points[1].bytes : points[0].bytes);
  growth->to_bytes = (guint64) points[n - 1].bytes;
  growth->index = points[n - 1].index;

  /* What came out from below the threshold was there all along. */
  gained = points[n - 1].bytes - points[0].bytes - MAX (points[0].hidden - points[n - 1].hidden, 0);
  return gained >= MIN_SHARE_OF_PEAK * (double) timeline->totals[timeline->peak] &&
         points[n - 1].time >= run.from + NEAR_END * length &&
         points[n - 1].time - points[0].time >= MIN_SPAN * length && rises_steadily (points, n) &&
         keeps_pace (points, n);
}

/* The owners that are large enough to matter in some tree near the end. */
static int
compare_late_bytes (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *late_bytes = data;

  return MORAINE_COMPARE (late_bytes[*(const guint32 *) b], late_bytes[*(const guint32 *) a]);
}

/* The owners that are large enough to matter in some tree near the end. */
static GArray *
find_candidates (const MoraineAnalysis *analysis)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  MoraineRange run = moraine_timeline_get_extent (timeline);
  guint late = moraine_timeline_count_before (timeline, run.from + NEAR_END * (run.to - run.from));
  g_autofree double *late_bytes =
      g_new0 (double, moraine_strings_count (analysis->owner_table->owners) + 1);
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint tree = moraine_timeline_count_trees_before (timeline, late); tree < timeline->n_trees;
       tree++)
    {
      const MoraineOwnerTableRow *row = &analysis->owner_table->rows[tree];

      for (const MoraineOwnerBytes *entry = row->entries; entry < row->entries + row->n_entries;
           entry++)
        if ((double) entry->bytes >= MIN_SHARE_OF_PEAK * (double) timeline->totals[timeline->peak])
          {
            if (late_bytes[entry->owner] == 0)
              g_array_append_val (candidates, entry->owner);
            late_bytes[entry->owner] += (double) entry->bytes;
          }
    }
  g_array_sort_with_data (candidates, compare_late_bytes, late_bytes);
  return g_array_set_size (candidates, MIN (candidates->len, MAX_CANDIDATES));
}

static int
compare_growth (gconstpointer a, gconstpointer b)
{
  const MoraineGrowth *first = a;
  const MoraineGrowth *second = b;
  int order =
      MORAINE_COMPARE (second->to_bytes - second->from_bytes, first->to_bytes - first->from_bytes);

  return order != 0 ? order : strcmp (first->name, second->name);
}

GArray *
moraine_growth_find (const MoraineAnalysis *analysis)
{
  g_autoptr (GArray) candidates = find_candidates (analysis);
  const guint32 *owners = (const guint32 *) candidates->data;
  GArray *found = g_array_new (FALSE, FALSE, sizeof (MoraineGrowth));

  for (guint i = 0; i < candidates->len; i++)
    {
      g_autoptr (GArray) points = collect_points (analysis, owners[i]);
      MoraineGrowth growth = { .name =
                                   moraine_strings_get (analysis->owner_table->owners, owners[i]) };

      if (is_growing (analysis->profile->timeline, points, &growth))
        g_array_append_val (found, growth);
    }
  g_array_sort (found, compare_growth);
  return found;
}
