#include "analysis/findings/growth.h"

#include <glib/gi18n.h>

#include "model/maths.h"

#define MIN_SHARE_OF_PEAK 0.01
#define LATE 0.7 /* of the run */
#define FEW_TREES 4

/* Each owner is followed through every tree. So many steps are taken in all, but never for fewer
 * owners than the second, who are tabulated together. */
#define MAX_STEPS 4000000
#define OWNERS_AT_ONCE 16
#define LEAST_OWNERS 128

static double
get_share (const MoraineTimeline *timeline, guint index)
{
  MoraineRange run = moraine_timeline_get_extent (timeline);

  return (timeline->positions[index] - run.from) / (run.to - run.from);
}

double
moraine_growth_get_least_gain (const MoraineTimeline *timeline)
{
  return MIN_SHARE_OF_PEAK * (double) timeline->totals[timeline->peak];
}

/* The owner's bytes where they are known. Missing from a tree, it may be in what the threshold
 * hides; only if that is too small to hold it is it known to have fallen. */
static GArray *
collect_levels (const MoraineAnalysis *analysis, const guint64 *column)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  GArray *levels = g_array_new (FALSE, FALSE, sizeof (MoraineLevel));
  double previous = 0;

  for (gsize tree = 0; tree < timeline->n_trees; tree++)
    {
      MoraineLevel level = { get_share (timeline, timeline->trees[tree]), (double) column[tree],
                             (double) analysis->owner_table->rows[tree].below_threshold,
                             timeline->trees[tree] };

      /* The tree before it first shows gives a start: at most what that tree hides. */
      if (levels->len == 0 && tree + 1 < timeline->n_trees && level.bytes == 0 &&
          level.hidden >= (double) column[tree + 1])
        continue;
      if (levels->len > 0 && level.bytes == 0 && level.hidden >= previous)
        continue;
      level.is_bound = level.bytes == 0 && level.hidden > 0;
      if (level.is_bound)
        level.bytes = level.hidden;
      previous = level.bytes;
      g_array_append_val (levels, level);
    }
  return levels;
}

static void
trace_shape (const MoraineTimeline *timeline, const guint64 *column, float *shape)
{
  guint tree = 0;

  for (guint i = 0; i < MORAINE_SHAPE_LENGTH; i++)
    {
      double time = (double) i / (MORAINE_SHAPE_LENGTH - 1);
      guint before;
      double from;
      double to;

      while (tree + 1 < timeline->n_trees && get_share (timeline, timeline->trees[tree]) < time)
        tree++;
      before = tree - (tree > 0);
      from = get_share (timeline, timeline->trees[before]);
      to = get_share (timeline, timeline->trees[tree]);
      shape[i] = (float) ((double) column[before] +
                          ((double) column[tree] - (double) column[before]) *
                              (to > from ? CLAMP ((time - from) / (to - from), 0, 1) : 1));
    }
}

static MoraineGrowth
judge (const MoraineAnalysis *analysis, guint32 owner, const guint64 *column)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  g_autoptr (GArray) levels = collect_levels (analysis, column);
  MoraineFloor floor = moraine_floor_judge ((const MoraineLevel *) levels->data, levels->len,
                                            moraine_growth_get_least_gain (timeline));
  MoraineGrowth growth = { moraine_strings_get (analysis->owner_table->owners, owner),
                           floor.trend,
                           (guint64) floor.early,
                           (guint64) floor.late,
                           floor.index,
                           floor.last_rise };

  trace_shape (timeline, column, growth.shape);
  return growth;
}

static int
compare_late_bytes (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *late_bytes = data;

  return MORAINE_COMPARE (late_bytes[*(const guint32 *) b], late_bytes[*(const guint32 *) a]);
}

/* Those that hold most near the end come first. */
static GArray *
choose_owners (const MoraineAnalysis *analysis)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  g_autofree double *late_bytes =
      g_new0 (double, moraine_strings_count (analysis->owner_table->owners) + 1);
  GArray *owners = g_array_copy (analysis->ranking);

  for (guint tree = timeline->n_trees;
       tree > 0 && get_share (timeline, timeline->trees[tree - 1]) >= LATE; tree--)
    {
      const MoraineOwnerTableRow *row = &analysis->owner_table->rows[tree - 1];

      for (guint i = 0; i < row->n_entries; i++)
        late_bytes[row->entries[i].owner] += (double) row->entries[i].bytes;
    }
  g_array_sort_with_data (owners, compare_late_bytes, late_bytes);
  return g_array_set_size (
      owners, MIN (owners->len, MAX (MAX_STEPS / (timeline->n_trees + MORAINE_SHAPE_LENGTH * 10),
                                     LEAST_OWNERS)));
}

static int
compare_growth (gconstpointer a, gconstpointer b)
{
  const MoraineGrowth *first = a;
  const MoraineGrowth *second = b;
  int order = (second->trend == MORAINE_TREND_GROWING) - (first->trend == MORAINE_TREND_GROWING);

  if (order == 0)
    order = MORAINE_COMPARE ((gint64) (second->to_bytes - second->from_bytes),
                             (gint64) (first->to_bytes - first->from_bytes));
  if (order == 0)
    order = MORAINE_COMPARE (second->to_bytes, first->to_bytes);
  return order != 0 ? order : strcmp (first->name, second->name);
}

GArray *
moraine_growth_find (const MoraineAnalysis *analysis)
{
  g_autoptr (GArray) owners = choose_owners (analysis);
  GArray *found = g_array_new (FALSE, FALSE, sizeof (MoraineGrowth));

  for (guint first = 0; first < owners->len; first += OWNERS_AT_ONCE)
    {
      const guint32 *ids = &g_array_index (owners, guint32, first);
      guint n = MIN (owners->len - first, OWNERS_AT_ONCE);
      g_autofree guint64 *columns = moraine_owner_table_tabulate (analysis->owner_table, ids, n);

      for (gsize i = 0; i < n; i++)
        {
          MoraineGrowth growth =
              judge (analysis, ids[i], columns + i * analysis->owner_table->n_rows);

          g_array_append_val (found, growth);
        }
    }
  g_array_sort (found, compare_growth);
  return found;
}

guint
moraine_growth_count (const GArray *growths, MoraineTrend trend)
{
  guint n = 0;

  for (guint i = 0; i < growths->len; i++)
    n += g_array_index (growths, MoraineGrowth, i).trend == trend;
  return n;
}

const MoraineGrowth *
moraine_growth_look_up (const GArray *growths, const char *name)
{
  for (guint i = 0; name != NULL && i < growths->len; i++)
    if (g_str_equal (g_array_index (growths, MoraineGrowth, i).name, name))
      return &g_array_index (growths, MoraineGrowth, i);
  return NULL;
}

gboolean
moraine_growth_is_uncertain (const MoraineAnalysis *analysis, const GArray *growths)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;

  return timeline->totals[timeline->peak] > 0 &&
         (timeline->n_trees < FEW_TREES ||
          moraine_growth_count (growths, MORAINE_TREND_UNKNOWN) > 0);
}

guint
moraine_growth_find_end (const MoraineTimeline *timeline)
{
  g_autofree MoraineLevel *levels = g_new0 (MoraineLevel, timeline->n_snapshots);
  guint n;

  for (guint i = 0; i < timeline->n_snapshots; i++)
    levels[i] = (MoraineLevel){ get_share (timeline, i), (double) timeline->snapshots[i].heap };
  n = moraine_floor_count_before_clean_up (levels, timeline->n_snapshots);
  return timeline->trees[MAX (moraine_timeline_count_trees_before (timeline, n), 1) - 1];
}

const char *
moraine_growth_explain_uncertainty (const MoraineRun *run)
{
  if (run->producer != MORAINE_PRODUCER_MASSIF || run->ignores_heap)
    return _ ("This recording cannot show whether every owner is growing. One by “moraine-cli "
              "record” can.");
  if (!run->has_every_tree)
    return _ ("This recording cannot show whether every owner is growing. Record with "
              "--detailed-freq=1 and --threshold=0.1, as “moraine-cli record” does.");
  if (run->threshold > MORAINE_RECORDERS_THRESHOLD)
    return _ (
        "This recording cannot show whether every owner is growing. Record with --threshold=0.1.");
  return _ ("This recording cannot show whether every owner is growing. Let the program do more of "
            "its work.");
}

const char *
moraine_trend_describe (MoraineTrend trend)
{
  if (trend == MORAINE_TREND_GROWING)
    return _ ("Growing");
  /* Translators: whether an owner's memory is growing */
  return trend == MORAINE_TREND_LEVEL ? _ ("Not growing") : _ ("Cannot tell");
}
