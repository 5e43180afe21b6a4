#include "app/state/query.h"

#include "analysis/comparison.h"

#define SHARE(pointer, ref) ((pointer) != NULL ? (ref) (pointer) : NULL)

MoraineSight *
moraine_sight_copy (const MoraineSight *self, gboolean with_results)
{
  MoraineSight *copy = g_memdup2 (self, sizeof *self);
  const MoraineSight nothing = { 0 };
  const MoraineSight *results = with_results ? self : &nothing;

  copy->analysis = SHARE (self->analysis, moraine_analysis_ref);
  copy->baseline.profile = SHARE (self->baseline.profile, moraine_profile_ref);
  copy->search = g_strdup (self->search);
  copy->owner = g_strdup (self->owner);
  copy->path = g_strdupv (self->path);
  copy->row_name = g_strdup (self->row_name);
  copy->tree = SHARE (results->tree, moraine_tree_ref);
  copy->changes = SHARE (results->changes, moraine_tree_ref);
  copy->graph = SHARE (results->graph, moraine_call_graph_ref);
  copy->matches = SHARE (results->matches, moraine_series_ref);
  copy->history = SHARE (results->history, moraine_series_ref);
  return copy;
}

void
moraine_sight_clear (MoraineSight *self)
{
  g_clear_pointer (&self->analysis, moraine_analysis_unref);
  g_clear_pointer (&self->baseline.profile, moraine_profile_unref);
  g_clear_pointer (&self->search, g_free);
  g_clear_pointer (&self->owner, g_free);
  g_clear_pointer (&self->path, g_strfreev);
  g_clear_pointer (&self->row_name, g_free);
  g_clear_pointer (&self->tree, moraine_tree_unref);
  g_clear_pointer (&self->changes, moraine_tree_unref);
  g_clear_pointer (&self->graph, moraine_call_graph_unref);
  g_clear_pointer (&self->matches, moraine_series_unref);
  g_clear_pointer (&self->history, moraine_series_unref);
}

void
moraine_sight_free (MoraineSight *self)
{
  moraine_sight_clear (self);
  g_free (self);
}

static const MoraineTimeline *
get_baseline_timeline (const MoraineSight *self)
{
  return self->baseline.profile != NULL ? self->baseline.profile->timeline : NULL;
}

MoraineRange
moraine_sight_get_extent (const MoraineSight *self)
{
  return moraine_comparison_get_extent (get_baseline_timeline (self),
                                        moraine_sight_get_timeline (self));
}

gboolean
moraine_sight_is_zoomed (const MoraineSight *self)
{
  return !moraine_range_equal (self->range, moraine_sight_get_extent (self));
}

MoraineMoment
moraine_sight_get_moment (const MoraineSight *self)
{
  return (MoraineMoment){ self->analysis->profile,
                          moraine_timeline_nearest_tree (moraine_sight_get_timeline (self),
                                                         self->snapshot) };
}

const MoraineMoment *
moraine_sight_get_baseline (const MoraineSight *self)
{
  gboolean has_trees = self->baseline.profile != NULL && self->baseline.index != MORAINE_NONE &&
                       moraine_sight_get_timeline (self)->n_trees > 0;

  return has_trees ? &self->baseline : NULL;
}

gboolean
moraine_sight_shows_all_owners (const MoraineSight *self)
{
  return self->view == MORAINE_TREE_OWNERS && self->search == NULL;
}

const MoraineTree *
moraine_sight_get_changes (const MoraineSight *self)
{
  const MoraineTree *tree = moraine_sight_shows_all_owners (self) ? self->tree : self->changes;

  return moraine_sight_get_baseline (self) != NULL && self->tree_is_current && tree != NULL ? tree
                                                                                            : NULL;
}

MoraineTreeSpec
moraine_sight_get_view (const MoraineSight *self)
{
  MoraineTreeSpec view = { .kind = self->view,
                           .rules = self->analysis->rules,
                           .search = self->search,
                           .folds_unnamed = TRUE };
  MoraineMoment moment = moraine_sight_get_moment (self);

  moraine_tree_spec_set_baseline (&view, &moment, moraine_sight_get_baseline (self));
  return view;
}

MoraineChart
moraine_sight_get_chart (const MoraineSight *self)
{
  return (MoraineChart){
    .timeline = moraine_sight_get_timeline (self),
    .bands = self->analysis->bands,
    .range = self->range,
    .selected = self->snapshot,
    .highlighted_band = moraine_bands_find (self->analysis->bands, self->owner),
    .search = self->search != NULL ? self->matches : NULL,
    .search_text = self->search,
    .history = self->row_name != NULL ? self->history : NULL,
    .history_name = self->row_name,
    .baseline = get_baseline_timeline (self),
    .baseline_index = self->baseline.index,
  };
}

MoraineFlame
moraine_sight_get_flame (const MoraineSight *self)
{
  return (MoraineFlame){ self->tree, self->analysis->bands, self->flame_zoom, self->node,
                         self->search };
}

MorainePicture
moraine_sight_get_picture (const MoraineSight *self, gboolean as_flame)
{
  const MoraineMoment *baseline = moraine_sight_get_baseline (self);

  return (MorainePicture){
    .moment = moraine_sight_get_moment (self),
    .baseline = baseline != NULL ? *baseline : (MoraineMoment){ 0 },
    .chart = moraine_sight_get_chart (self),
    .flame = as_flame ? moraine_sight_get_flame (self) : (MoraineFlame){ 0 },
    .changes = moraine_sight_get_changes (self),
    .width = MORAINE_PICTURE_WIDTH,
    .height = MORAINE_PICTURE_HEIGHT,
  };
}

GStrv
moraine_sight_list_warnings (const MoraineSight *self)
{
  const MoraineProfile *profile = self->analysis->profile;

  return moraine_comparison_list_warnings (
      self->baseline.profile != profile ? self->baseline.profile : NULL, profile);
}
