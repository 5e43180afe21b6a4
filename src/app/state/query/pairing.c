#include "app/state/query/pairing.h"

#include "analysis/findings/growth.h"

/* The tree of @other that is as far through its run as @index is through its own. */
static guint
find_same_point (const MoraineTimeline *timeline, guint index, const MoraineTimeline *other)
{
  MoraineRange from = moraine_timeline_get_extent (timeline);
  MoraineRange to = moraine_timeline_get_extent (other);
  double position = to.from + (timeline->positions[index] - from.from) / (from.to - from.from) *
                                  (to.to - to.from);
  guint after = MIN (moraine_timeline_count_before (other, position), other->n_snapshots - 1);

  if (index + 1 == timeline->n_snapshots)
    after = other->n_snapshots - 1;
  else if (after > 0 && position - other->positions[after - 1] < other->positions[after] - position)
    after--;
  return moraine_timeline_nearest_tree (other, after);
}

static guint
find_landmark (const MoraineTimeline *timeline, MorainePairing pairing)
{
  return pairing == MORAINE_PAIR_PEAKS ? timeline->largest_tree
                                       : moraine_growth_find_end (timeline);
}

MoraineChanges
moraine_pairing_apply (MoraineQuery *query)
{
  const MoraineTimeline *timeline = moraine_query_get_timeline (query);
  const MoraineTimeline *other = moraine_query_get_baseline_timeline (query);

  if (query->other_run == NULL || other->n_trees == 0 || timeline->n_trees == 0 ||
      query->pairing == MORAINE_PAIR_FREELY)
    return 0;

  if (query->pairing == MORAINE_PAIR_SAME_POINT)
    {
      query->baseline.index =
          find_same_point (timeline, moraine_query_get_moment (query).index, other);
    }
  else
    {
      query->snapshot = find_landmark (timeline, query->pairing);
      query->baseline.index = find_landmark (other, query->pairing);
    }
  return MORAINE_CHANGED_SNAPSHOT | MORAINE_CHANGED_BASELINE;
}
