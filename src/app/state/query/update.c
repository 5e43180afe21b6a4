#include "app/state/query/update.h"

#include "analysis/findings/outcome.h"
#include "analysis/source-finder.h"
#include "app/state/query/carry-over.h"
#include "app/state/query/source-text.h"

/* Finds the selected row and the flame graph's zoom in a new tree. */
static void
follow_tree (MoraineChoices *self)
{
  const MoraineTree *tree = moraine_choices_get_tree (self);
  guint zoom = tree != NULL && self->flame_path != NULL
                   ? moraine_tree_find_path (tree, (const char *const *) self->flame_path)
                   : MORAINE_NONE;

  moraine_choices_put_flame_zoom (self, zoom != MORAINE_NONE ? zoom : 0);
  moraine_selection_locate (&self->query.selection, tree, self->query.bands);
}

/* Names the source file that goes with the selection. */
static MoraineChanges
follow_source (MoraineChoices *self, const char *path)
{
  MoraineQuery *query = &self->query;
  const char *label =
      query->needs & MORAINE_NEEDS_SOURCE
          ? moraine_source_text_choose_label (query, moraine_choices_get_tree (self))
          : NULL;
  g_autofree char *earlier = g_steal_pointer (&query->source_name);
  g_auto (MoraineFrame) frame = { 0 };

  if (label != NULL)
    {
      moraine_frame_parse (&frame, label);
      query->source_name = g_steal_pointer (&frame.file);
      g_strfreev (query->source_folders);
      query->source_folders =
          moraine_source_finder_list_folders (path, (const char *const *) self->added_folders);
    }
  return g_strcmp0 (earlier, query->source_name) != 0 ? MORAINE_CHANGED_TEXT : 0;
}

static MoraineChanges
follow_verdict (MoraineChoices *self)
{
  const MoraineOutcome *outcome =
      moraine_results_get (self->results, MORAINE_RESULT_OUTCOME)->value;

  if (!self->awaits_verdict || outcome == NULL || outcome->baseline != self->query.other_run)
    return 0;
  self->awaits_verdict = FALSE;
  if (self->query.pairing != MORAINE_PAIR_PEAKS)
    return 0;
  self->query.pairing = moraine_outcome_get_pairing (outcome);
  return moraine_query_pair (&self->query);
}

static MoraineChanges
follow_range (MoraineChoices *self)
{
  MoraineQuery *query = &self->query;

  self->compares_range &=
      query->analysis != NULL && query->baseline.profile == query->analysis->profile;
  if (!self->compares_range)
    return 0;
  self->compares_range =
      moraine_query_is_zoomed (query) && moraine_query_get_timeline (query)->n_trees > 1;
  if (!self->compares_range)
    return moraine_carry_over_to_baseline (self, (MoraineMoment){ NULL, MORAINE_NONE });
  moraine_query_find_range_trees (query, &query->baseline.index, &query->snapshot);
  return MORAINE_CHANGED_SNAPSHOT | MORAINE_CHANGED_BASELINE;
}

/* The bands and the tree come first, because what else is wanted depends on what is selected in
 * them. */
MoraineChanges
moraine_update_all (MoraineChoices *self, const char *path, MoraineChanges changes)
{
  changes |= follow_verdict (self) | (changes & MORAINE_CHANGED_RANGE ? follow_range (self) : 0);
  for (MoraineResultId id = 0; id < MORAINE_N_RESULTS && self->query.analysis != NULL; id++)
    {
      if (moraine_results_update (self->results, id, &self->query))
        changes |= moraine_result_kinds[id].change;
      if (id == MORAINE_RESULT_TREE && (changes & MORAINE_CHANGED_TREE))
        follow_tree (self);
      if (id == MORAINE_RESULT_TREE)
        changes |= follow_source (self, path);
      if (id == MORAINE_RESULT_BANDS)
        changes |= moraine_carry_over_to_bands (self);
    }
  return changes;
}
