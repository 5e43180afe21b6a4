#include "analysis/bands/ranking.h"

#include <string.h>

/* An owner that is large only in some lesser spike counts for this much of one at the peak. */
#define SPIKE_WEIGHT 0.5

typedef struct
{
  const char *name;
  guint32 owner;
  guint64 at_peak;
  guint64 largest;
  double area;
  double importance;
} Candidate;

static int
compare_importance (gconstpointer a, gconstpointer b)
{
  const Candidate *first = a;
  const Candidate *second = b;

  if (first->importance != second->importance)
    return first->importance > second->importance ? -1 : 1;
  return strcmp (first->name, second->name);
}

static int
compare_at_peak (gconstpointer a, gconstpointer b)
{
  const Candidate *first = a;
  const Candidate *second = b;

  if (first->at_peak != second->at_peak)
    return first->at_peak > second->at_peak ? -1 : 1;
  return compare_importance (a, b);
}

/* How much of @range is nearer to this tree than to any other. */
static double
get_tree_span (const MoraineTimeline *timeline, guint tree, MoraineRange range)
{
  double here = timeline->positions[timeline->trees[tree]];
  MoraineRange near = {
    tree > 0 ? (timeline->positions[timeline->trees[tree - 1]] + here) / 2 : range.from,
    tree + 1 < timeline->n_trees ? (timeline->positions[timeline->trees[tree + 1]] + here) / 2
                                 : range.to,
  };

  near = moraine_range_intersect (near, range);
  return MAX (near.to - near.from, 0);
}

/* The trees on either side count too, as the estimates at the range's edges are made from them. */
static void
weigh (Candidate *candidates, const MoraineOwnerTable *owner_table, const MoraineTimeline *timeline,
       MoraineRange range)
{
  guint peak =
      moraine_timeline_nearest_tree (timeline, moraine_timeline_choose_snapshot (timeline, range));
  guint first = moraine_timeline_count_trees_before (
      timeline, moraine_timeline_count_before (timeline, range.from));
  guint end = moraine_timeline_count_trees_before (
      timeline, moraine_timeline_count_through (timeline, range.to));
  double whole_area = 1;

  for (guint tree = first - (first > 0); tree < MIN (end + 1, timeline->n_trees); tree++)
    {
      const MoraineOwnerTableRow *row = &owner_table->rows[tree];
      double span = get_tree_span (timeline, tree, range);

      whole_area += span * (double) timeline->totals[timeline->trees[tree]];
      for (const MoraineOwnerBytes *entry = row->entries; entry < row->entries + row->n_entries;
           entry++)
        {
          Candidate *candidate = &candidates[entry->owner];

          candidate->area += span * (double) entry->bytes;
          candidate->largest =
              MAX (candidate->largest, tree >= first && tree < end ? entry->bytes : 1);
          if (timeline->trees[tree] == peak)
            candidate->at_peak = entry->bytes;
        }
    }

  for (Candidate *candidate = candidates;
       candidate < candidates + moraine_strings_count (owner_table->owners); candidate++)
    candidate->importance =
        ((double) candidate->at_peak + SPIKE_WEIGHT * (double) candidate->largest) /
            (double) MAX (timeline->totals[peak], 1) +
        candidate->area / whole_area;
}

GArray *
moraine_ranking_rank (const MoraineOwnerTable *owner_table, const MoraineTimeline *timeline,
                      MoraineRange range, guint n)
{
  guint n_owners = moraine_strings_count (owner_table->owners);
  g_autofree Candidate *candidates = g_new0 (Candidate, n_owners + 1);
  GArray *ranking = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint n_present = 0;

  if (timeline->n_trees > 0)
    weigh (candidates, owner_table, timeline, range);
  for (guint32 owner = 0; owner < n_owners; owner++)
    if (candidates[owner].largest > 0)
      {
        candidates[n_present] = candidates[owner];
        candidates[n_present].owner = owner;
        candidates[n_present++].name = moraine_strings_get (owner_table->owners, owner);
      }

  qsort (candidates, n_present, sizeof *candidates, compare_importance);
  qsort (candidates, MIN (n, n_present), sizeof *candidates, compare_at_peak);
  for (guint i = 0; i < n_present; i++)
    g_array_append_val (ranking, candidates[i].owner);
  return ranking;
}

static guint
find_rank (const GArray *ranking, guint32 owner)
{
  guint rank = 0;

  while (rank < ranking->len && g_array_index (ranking, guint32, rank) != owner)
    rank++;
  return rank;
}

void
moraine_ranking_steady (GArray *ranking, const MoraineStrings *owners, guint n,
                        const char *const *earlier, gboolean is_final)
{
  guint n_places = MIN (n, ranking->len);
  guint n_sure = is_final ? n_places : (n_places + 1) / 2;
  guint n_free = n_places - n_sure;
  g_autofree guint32 *kept = g_new0 (guint32, n_places + 1); /* by place: an id + 1 */
  g_autoptr (GArray) fresh = g_array_copy (ranking);

  for (guint place = 0; place < n_places && earlier[place] != NULL; place++)
    {
      guint32 owner = moraine_strings_lookup (owners, earlier[place]);
      guint rank = find_rank (fresh, owner);

      if (rank == fresh->len || (rank >= n_sure && n_free == 0))
        continue;
      n_free -= rank >= n_sure;
      kept[place] = owner + 1;
      g_array_remove_index (ranking, find_rank (ranking, owner));
    }

  /* The others fill the gaps, in their order. */
  for (guint place = 0; place < n_places; place++)
    if (kept[place] != 0)
      g_array_insert_vals (ranking, place, &(guint32){ kept[place] - 1 }, 1);
}
