#include "app/state/query/carry-over.h"

#include "analysis/bands/band-choice.h"
#include "analysis/owners/name.h"

/* A chart that showed everything goes on doing so. */
static void
fit_range (MoraineQuery *query, gboolean was_zoomed)
{
  MoraineRange extent = moraine_query_get_extent (query);

  query->range = was_zoomed ? moraine_range_clamp (query->range, extent) : extent;
}

/* Most steps of a zoom choose the same bands again, and then nothing is to be painted anew. */
MoraineChanges
moraine_carry_over_to_bands (MoraineChoices *self)
{
  MoraineBands *chosen = moraine_results_get (self->results, MORAINE_RESULT_BANDS)->value;
  MoraineBands *bands = chosen != NULL ? chosen : self->query.analysis->stacked;
  MoraineBands *earlier = self->query.bands;

  if (bands == earlier || (earlier != NULL && moraine_bands_are_alike (bands, earlier)))
    return 0;
  self->query.bands = moraine_bands_ref (bands);
  g_clear_pointer (&earlier, moraine_bands_unref);
  return MORAINE_CHANGED_BANDS;
}

/* In another run, only its number says which snapshot is the same. */
static guint
find_same (const MoraineTimeline *timeline, const MoraineTimeline *earlier, guint index,
           gboolean is_same_run)
{
  return is_same_run ? moraine_timeline_find_same (timeline, earlier, index)
                     : moraine_timeline_find_number (timeline, earlier->snapshots[index].number);
}

static void
carry_baseline_over (MoraineQuery *query, gboolean is_same_run)
{
  const MoraineTimeline *timeline = moraine_query_get_timeline (query);
  guint same =
      find_same (timeline, query->baseline.profile->timeline, query->baseline.index, is_same_run);

  g_clear_pointer (&query->baseline.profile, moraine_profile_unref);
  if (same != MORAINE_NONE && timeline->n_trees > 0)
    query->baseline = (MoraineMoment){ moraine_profile_ref (query->analysis->profile),
                                       moraine_timeline_nearest_tree (timeline, same) };
}

static void
carry_query_over (MoraineChoices *self, const MoraineProfile *earlier, gboolean was_zoomed,
                  gboolean is_same_run)
{
  MoraineQuery *query = &self->query;
  const MoraineTimeline *timeline = moraine_query_get_timeline (query);
  guint same = self->has_chosen_snapshot || query->baseline.profile == earlier
                   ? find_same (timeline, earlier->timeline, query->snapshot, is_same_run)
                   : MORAINE_NONE;

  if (query->baseline.profile == earlier)
    carry_baseline_over (query, is_same_run);
  fit_range (query, was_zoomed && timeline->unit == earlier->timeline->unit);
  query->snapshot =
      same != MORAINE_NONE ? same : moraine_timeline_choose_snapshot (timeline, query->range);
  if (!is_same_run)
    g_array_set_size (self->earlier_ranges, 0);
}

static gboolean
is_same_program (const MoraineAnalysis *first, const MoraineAnalysis *second)
{
  g_autofree char *one = moraine_run_get_program (first->profile->run.command);
  g_autofree char *other = moraine_run_get_program (second->profile->run.command);

  return g_str_equal (one, other);
}

/* The owners that the next run has too keep their colours. */
static void
keep_colours (MoraineQuery *query, const MoraineAnalysis *earlier)
{
  g_auto (GStrv) coloured = query->coloured;

  query->coloured =
      earlier != NULL
          ? moraine_band_choice_list_coloured (
                &(MoraineBandChoice){ .coloured = (const char *const *) coloured }, earlier)
          : NULL;
}

/* Bands are of the timelines that they were made from, so they cannot wait for another thread. */
static MoraineChanges
choose_bands (MoraineChoices *self)
{
  moraine_results_put (self->results, MORAINE_RESULT_BANDS, &self->query);
  return moraine_carry_over_to_bands (self);
}

/* A band that was split where it is empty is shown where it is largest. */
static void
enter_split (MoraineChoices *self)
{
  MoraineQuery *query = &self->query;
  const MoraineTimeline *outline = &query->bands->outline;

  moraine_selection_clear (&query->selection);
  if (outline->totals[moraine_query_get_moment (query).index] == 0 &&
      query->baseline.profile == NULL)
    query->snapshot = moraine_timeline_choose_snapshot (outline, query->range);
}

MoraineChanges
moraine_carry_over_to_analysis (MoraineChoices *self, MoraineAnalysis *analysis,
                                gboolean is_same_run)
{
  MoraineQuery *query = &self->query;
  g_autoptr (MoraineAnalysis) earlier = query->analysis;
  gboolean was_zoomed = earlier != NULL && moraine_query_is_zoomed (query);
  gboolean is_alike = earlier != NULL && moraine_rules_are_alike (earlier->rules, analysis->rules);
  gboolean is_update = is_same_run && is_alike;
  const char *owner = query->selection.owner;
  MoraineChanges changes = MORAINE_CHANGED_TIMELINE | MORAINE_CHANGED_BANDS |
                           MORAINE_CHANGED_SNAPSHOT | MORAINE_CHANGED_RANGE;

  /* What was read from the same file under the same layout of its code still holds. */
  if (is_update)
    moraine_results_outdate (self->results,
                             earlier->profile->run.layout != analysis->profile->run.layout ||
                                 analysis->unsplit != NULL);
  else
    moraine_results_forget (self->results);
  query->analysis = moraine_analysis_ref (analysis);
  if (!is_alike || !is_same_program (earlier, analysis))
    {
      g_clear_pointer (&query->only, g_strfreev);
      g_clear_pointer (&query->hidden, g_strfreev);
      query->wants_runtime &= earlier != NULL && is_same_program (earlier, analysis);
    }

  if (earlier == NULL)
    {
      query->range = moraine_query_get_extent (query);
      query->snapshot =
          moraine_timeline_choose_snapshot (analysis->profile->timeline, query->range);
    }
  else if (earlier->profile != analysis->profile)
    {
      carry_query_over (self, earlier->profile, was_zoomed, is_same_run);
    }

  if (!is_update)
    keep_colours (query, is_alike ? earlier : NULL);
  choose_bands (self);
  /* The peak of the total can be the runtime's alone, and lie in a valley of what is drawn. */
  if (!self->has_chosen_snapshot && query->baseline.profile == NULL &&
      moraine_query_get_hidden_runtime (query) > 0)
    query->snapshot = moraine_timeline_choose_snapshot (&query->bands->outline, query->range);
  if (is_update)
    return changes;

  if (owner != NULL && !moraine_name_is_group (owner) && !moraine_query_has_owner (query, owner))
    moraine_selection_clear (&query->selection);
  if (earlier != NULL &&
      moraine_rules_count_splits (analysis->rules) > moraine_rules_count_splits (earlier->rules))
    enter_split (self);
  return changes | MORAINE_CHANGED_TEXT | MORAINE_CHANGED_ANALYSIS | MORAINE_CHANGED_SELECTION |
         MORAINE_CHANGED_TREE | MORAINE_CHANGED_GRAPH | MORAINE_CHANGED_SERIES |
         MORAINE_CHANGED_FINDINGS;
}

/* @other may be NULL. */
static MoraineChanges
set_baseline (MoraineChoices *self, MoraineMoment baseline, MoraineAnalysis *other)
{
  MoraineQuery *query = &self->query;
  g_autoptr (MoraineProfile) earlier = query->baseline.profile;
  g_autoptr (MoraineAnalysis) earlier_run = query->other_run;
  gboolean was_zoomed = moraine_query_is_zoomed (query);

  moraine_profile_ref (baseline.profile);
  query->baseline = baseline;
  query->other_run = moraine_analysis_ref (other);
  query->baseline_version += earlier != baseline.profile || earlier_run != other;
  fit_range (query, was_zoomed);
  return MORAINE_CHANGED_BASELINE | MORAINE_CHANGED_RANGE |
         (earlier_run != other ? choose_bands (self) : 0);
}

MoraineChanges
moraine_carry_over_to_baseline (MoraineChoices *self, MoraineMoment baseline)
{
  MoraineAnalysis *other = self->query.other_run;

  return set_baseline (self, baseline,
                       other != NULL && other->profile == baseline.profile ? other : NULL);
}

MoraineChanges
moraine_carry_over_to_liveness (MoraineChoices *self, gboolean is_live)
{
  MoraineQuery *query = &self->query;
  gboolean moves_axis = query->other_run != NULL && query->is_live != is_live;
  gboolean was_zoomed = moves_axis && moraine_query_is_zoomed (query);

  query->is_live = is_live;
  if (!moves_axis)
    return 0;
  fit_range (query, was_zoomed);
  return MORAINE_CHANGED_BASELINE | MORAINE_CHANGED_RANGE;
}

MoraineChanges
moraine_carry_over_to_other_run (MoraineChoices *self, MoraineAnalysis *other, gboolean is_new)
{
  MoraineQuery *query = &self->query;
  const MoraineTimeline *timeline = other->profile->timeline;
  guint same = MORAINE_NONE;
  MoraineChanges changes;

  if (is_new)
    {
      query->pairing = MORAINE_PAIR_PEAKS;
      self->awaits_verdict = TRUE;
      if (moraine_query_get_timeline (query)->n_trees > 0)
        query->snapshot = moraine_query_get_timeline (query)->largest_tree;
      moraine_selection_clear (&query->selection);
    }
  else if (query->baseline.index != MORAINE_NONE)
    {
      same = moraine_timeline_find_number (timeline,
                                           moraine_moment_get_snapshot (&query->baseline)->number);
    }

  same = same != MORAINE_NONE ? moraine_timeline_nearest_tree (timeline, same)
                              : timeline->largest_tree;
  changes = set_baseline (self, (MoraineMoment){ other->profile, same }, other);
  return changes | MORAINE_CHANGED_SNAPSHOT | MORAINE_CHANGED_SELECTION |
         moraine_query_pair (query);
}
