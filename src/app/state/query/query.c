#include "app/state/query/query.h"

#include "analysis/bands/band-choice.h"
#include "analysis/bands/band-order.h"
#include "analysis/findings/comparison.h"
#include "analysis/owners/name.h"

MoraineQuery *
moraine_query_copy (const MoraineQuery *self)
{
  MoraineQuery *copy = g_memdup2 (self, sizeof *self);

  moraine_analysis_ref (self->analysis);
  moraine_profile_ref (self->baseline.profile);
  moraine_analysis_ref (self->other_run);
  moraine_bands_ref (self->bands);
  copy->only = g_strdupv (self->only);
  copy->hidden = g_strdupv (self->hidden);
  copy->coloured = g_strdupv (self->coloured);
  copy->source_name = g_strdup (self->source_name);
  copy->source_folders = g_strdupv (self->source_folders);
  copy->chosen_sources = g_strdupv (self->chosen_sources);
  copy->search = g_strdup (self->search);
  moraine_selection_copy (&copy->selection, &self->selection);
  return copy;
}

void
moraine_query_clear (MoraineQuery *self)
{
  g_clear_pointer (&self->bands, moraine_bands_unref);
  g_clear_pointer (&self->analysis, moraine_analysis_unref);
  g_clear_pointer (&self->other_run, moraine_analysis_unref);
  g_clear_pointer (&self->thin_profile, moraine_profile_unref);
  g_clear_pointer (&self->only, g_strfreev);
  g_clear_pointer (&self->hidden, g_strfreev);
  g_clear_pointer (&self->coloured, g_strfreev);
  g_clear_pointer (&self->source_name, g_free);
  g_clear_pointer (&self->source_folders, g_strfreev);
  g_clear_pointer (&self->chosen_sources, g_strfreev);
  g_clear_pointer (&self->baseline.profile, moraine_profile_unref);
  g_clear_pointer (&self->search, g_free);
  moraine_selection_clear (&self->selection);
}

void
moraine_query_free (MoraineQuery *self)
{
  moraine_query_clear (self);
  g_free (self);
}

const MoraineTimeline *
moraine_query_get_baseline_timeline (const MoraineQuery *self)
{
  return self->baseline.profile != NULL ? self->baseline.profile->timeline : NULL;
}

const MoraineAnalysis *
moraine_query_get_like_run (const MoraineQuery *self)
{
  return self->other_run != NULL &&
                 moraine_rules_are_alike (self->other_run->rules, self->analysis->rules) &&
                 self->other_run->profile->timeline->measure == moraine_query_get_measure (self)
             ? self->other_run
             : NULL;
}

gboolean
moraine_query_shares_time (const MoraineQuery *self)
{
  return self->other_run != NULL &&
         moraine_comparison_shares_time (self->other_run->profile->timeline,
                                         moraine_query_get_timeline (self), self->is_live);
}

MoraineRange
moraine_query_get_extent (const MoraineQuery *self)
{
  return moraine_comparison_get_extent (moraine_query_get_baseline_timeline (self),
                                        moraine_query_get_timeline (self),
                                        moraine_query_shares_time (self));
}

gboolean
moraine_query_is_zoomed (const MoraineQuery *self)
{
  return !moraine_range_equal (self->range, moraine_query_get_extent (self));
}

MoraineRange
moraine_query_get_range_before (const MoraineQuery *self)
{
  return moraine_comparison_align (self->other_run->profile->timeline,
                                   moraine_query_get_timeline (self),
                                   moraine_query_shares_time (self), self->range);
}

guint64
moraine_query_get_hidden_runtime (const MoraineQuery *self)
{
  return self->analysis != NULL && !self->wants_runtime && self->only == NULL
             ? moraine_analysis_get_drowning (self->analysis)
             : 0;
}

void
moraine_query_find_range_trees (const MoraineQuery *self, guint *first, guint *last)
{
  const MoraineTimeline *timeline = moraine_query_get_timeline (self);

  moraine_timeline_find_ends (timeline, self->range, first, last);
  *first = MIN (moraine_timeline_nearest_tree (timeline, *first),
                timeline->trees[timeline->n_trees - 2]);
  *last = MAX (moraine_timeline_nearest_tree (timeline, *last),
               moraine_timeline_next_tree (timeline, *first));
}

MoraineMoment
moraine_query_get_moment (const MoraineQuery *self)
{
  return (MoraineMoment){ self->analysis->profile,
                          moraine_timeline_nearest_tree (moraine_query_get_timeline (self),
                                                         self->snapshot) };
}

const MoraineMoment *
moraine_query_get_baseline (const MoraineQuery *self)
{
  gboolean has_trees =
      self->baseline.profile != NULL && self->baseline.index != MORAINE_NONE &&
      moraine_query_get_timeline (self)->n_trees > 0 &&
      self->baseline.profile->timeline->measure == moraine_query_get_measure (self);

  return has_trees ? &self->baseline : NULL;
}

gboolean
moraine_query_shows_all_owners (const MoraineQuery *self)
{
  return self->tree_kind == MORAINE_TREE_OWNERS && self->search == NULL;
}

MoraineTreeSpec
moraine_query_get_tree_spec (const MoraineQuery *self)
{
  MoraineTreeSpec spec = { .kind = self->tree_kind,
                           .rules = self->analysis->rules,
                           .search = self->search,
                           .is_for_display = TRUE };
  MoraineMoment moment = moraine_query_get_moment (self);

  moraine_tree_spec_set_baseline (&spec, &moment, moraine_query_get_baseline (self));
  return spec;
}

MoraineBands *
moraine_query_choose_bands (const MoraineQuery *self)
{
  MoraineBandChoice choice = { self->range,
                               (const char *const *) self->only,
                               (const char *const *) self->hidden,
                               (const char *const *) self->coloured,
                               TRUE,
                               moraine_query_get_hidden_runtime (self) > 0,
                               moraine_query_get_like_run (self) };
  g_autoptr (MoraineBands) bands = NULL;

  if (choice.before != NULL)
    choice.range_before = moraine_query_get_range_before (self);
  bands = moraine_band_choice_apply (&choice, self->analysis);
  return moraine_band_order_stack (bands, self->analysis->stacked);
}

guint
moraine_query_find_selected_band (const MoraineQuery *self)
{
  const char *owner = self->selection.owner;
  guint band = moraine_bands_find (self->bands, owner);

  if (band == MORAINE_NONE || self->bands->bands[band].kind != MORAINE_BAND_OTHER ||
      moraine_name_is_group (owner))
    return band;
  return moraine_query_has_owner (self, owner) ? band : MORAINE_NONE;
}

MoraineChanges
moraine_query_pair (MoraineQuery *self)
{
  const MoraineTimeline *timeline = moraine_query_get_timeline (self);
  const MoraineTimeline *other = moraine_query_get_baseline_timeline (self);

  if (self->other_run == NULL || other->n_trees == 0 || timeline->n_trees == 0 ||
      self->pairing == MORAINE_PAIR_FREELY)
    return 0;
  moraine_comparison_pair (self->pairing, other, &self->baseline.index, timeline, &self->snapshot);
  return MORAINE_CHANGED_SNAPSHOT | MORAINE_CHANGED_BASELINE;
}
