#include "reader/thinning.h"

#define N_TREES 12

/* A pass over fewer nodes than this takes a tenth of a second. */
#define FEW_NODES 2000000

static void
keep_tree (GArray *snapshots, const MoraineTimeline *timeline, guint index)
{
  if (index != MORAINE_NONE)
    {
      index = moraine_timeline_nearest_tree (timeline, index);
      g_array_index (snapshots, MoraineSnapshot, index).n_nodes =
          timeline->snapshots[index].n_nodes;
    }
}

MoraineProfile *
moraine_thinning_apply (MoraineProfile *profile, const guint64 *kept, guint n_kept)
{
  const MoraineTimeline *timeline = profile->timeline;
  MoraineRange run = moraine_timeline_get_extent (timeline);
  MoraineProfile *self;
  GArray *snapshots;
  guint64 n_nodes = 0;

  for (guint tree = 0; tree < timeline->n_trees; tree++)
    n_nodes += timeline->snapshots[timeline->trees[tree]].n_nodes;
  if (n_nodes < FEW_NODES || timeline->n_trees < 2 * N_TREES || profile->kind->surveys_at_once)
    return moraine_profile_ref (profile);

  snapshots = moraine_timeline_copy_snapshots (timeline, 0, timeline->n_snapshots);
  for (guint i = 0; i < snapshots->len; i++)
    g_array_index (snapshots, MoraineSnapshot, i).n_nodes = 0;
  for (guint i = 0; i < N_TREES; i++)
    keep_tree (snapshots, timeline,
               MIN (moraine_timeline_count_before (timeline, run.from + (run.to - run.from) * i /
                                                                            (N_TREES - 1)),
                    timeline->n_snapshots - 1));
  keep_tree (snapshots, timeline, timeline->largest_tree);
  for (guint i = 0; i < n_kept; i++)
    keep_tree (snapshots, timeline, moraine_timeline_find_number (timeline, kept[i]));

  self = moraine_profile_share (profile);
  self->timeline = moraine_timeline_new_like (timeline, snapshots);
  self->timeline->coverage = MAX (timeline->coverage, MORAINE_TIMELINE_THINNED);
  return self;
}
