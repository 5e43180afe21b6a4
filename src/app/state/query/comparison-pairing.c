#include "app/state/query/comparison-pairing.h"

#include "analysis/findings/comparison-time-axis.h"
#include "analysis/findings/growing-owners.h"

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
      query->baseline.index = moraine_comparison_find_same_point (
          timeline, moraine_query_get_moment (query).index, other);
    }
  else
    {
      query->snapshot = find_landmark (timeline, query->pairing);
      query->baseline.index = find_landmark (other, query->pairing);
    }
  return MORAINE_CHANGED_SNAPSHOT | MORAINE_CHANGED_BASELINE;
}
