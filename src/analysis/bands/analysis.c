#include "analysis/bands/analysis.h"

#include "analysis/bands/band-order.h"
#include "analysis/bands/passed-callers.h"
#include "analysis/bands/ranking.h"
#include "analysis/owners/name.h"

static void
clear_results (MoraineAnalysis *self)
{
  g_clear_pointer (&self->stacked, moraine_bands_unref);
  g_clear_pointer (&self->bands, moraine_bands_unref);
  g_clear_pointer (&self->ranking, g_array_unref);
  g_clear_pointer (&self->owner_table, moraine_owner_table_free);
}

static void
clear (gpointer data)
{
  MoraineAnalysis *self = data;

  clear_results (self);
  g_clear_pointer (&self->highs, g_hash_table_unref);
  moraine_rules_unref (self->rules);
  moraine_profile_unref (self->profile);
  g_clear_pointer (&self->unsplit, moraine_analysis_unref);
}

MORAINE_DEFINE_REFERENCES (MoraineAnalysis, moraine_analysis, clear)

static void
take_results (MoraineAnalysis *self, MoraineOwnerTable *owner_table, const MoraineAnalysis *like)
{
  const MoraineTimeline *timeline = self->profile->timeline;
  MoraineBandsRequest request = { self->rules, .range = moraine_timeline_get_extent (timeline),
                                  .is_split = moraine_rules_count_splits (self->rules) > 0 };
  const char **names = g_newa (const char *, self->n_wanted);

  self->owner_table = owner_table;
  self->ranking = moraine_ranking_rank (self->owner_table, timeline, request.range, self->n_wanted);
  if (like != NULL)
    {
      g_auto (GStrv) earlier = moraine_bands_list_names (like->bands);

      moraine_ranking_steady (self->ranking, self->owner_table->owners, self->n_wanted,
                              (const char *const *) earlier,
                              timeline->coverage == MORAINE_TIMELINE_WHOLE);
    }
  request.owners = names;
  for (; request.n_owners < MIN (self->n_wanted, self->ranking->len); request.n_owners++)
    names[request.n_owners] = moraine_analysis_get_ranked (self, request.n_owners);
  self->bands = moraine_bands_new (self->owner_table, self->profile, &request);
  self->stacked = moraine_band_order_stack (self->bands, like != NULL ? like->stacked : NULL);
}

MoraineAnalysis *
moraine_analysis_conclude (MoraineProfile *profile, MoraineSurvey *survey, guint n_bands,
                           const MoraineAnalysis *like, gboolean extends,
                           const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineAnalysis) self = g_atomic_rc_box_new0 (MoraineAnalysis);
  MoraineOwnerTableRequest *request = survey->data;
  g_auto (GStrv) owners = NULL;

  self->profile = moraine_profile_ref (profile);
  self->rules = moraine_rules_ref (request->rules);
  self->n_wanted = n_bands;
  take_results (
      self, moraine_owner_table_new (survey, profile->timeline, extends ? like->owner_table : NULL),
      like);
  if (self->bands->is_exact || profile->timeline->coverage != MORAINE_TIMELINE_WHOLE)
    return g_steal_pointer (&self);

  /* In some tree with thousands of owners, one of the chosen may have been among the least. With
   * all of their bytes they only rank higher, so the same ones are chosen again. */
  owners = moraine_bands_list_names (self->bands);
  clear_results (self);
  request->pinned = (const char *const *) owners;
  if (!moraine_profile_survey (profile, survey, options, error))
    return NULL;
  take_results (self, moraine_owner_table_new (survey, profile->timeline, NULL), like);
  return g_steal_pointer (&self);
}

MoraineAnalysis *
moraine_analysis_new (MoraineProfile *profile, MoraineRules *rules, guint n_bands,
                      const MoraineAnalysis *like, const MoraineReadOptions *options,
                      GError **error)
{
  MoraineOwnerTableRequest request = { .rules = rules };
  g_auto (MoraineSurvey) survey = moraine_owner_table_survey (&request);
  g_autoptr (MoraineProfile) measured = moraine_profile_measure (profile, rules->measure);

  return moraine_profile_survey (measured, &survey, options, error)
             ? moraine_analysis_conclude (measured, &survey, n_bands, like, FALSE, options, error)
             : NULL;
}

MoraineAnalysis *
moraine_analysis_split (MoraineAnalysis *self, MoraineProfile *profile, MoraineSplit split,
                        const MoraineAnalysis *like, const MoraineReadOptions *options,
                        GError **error)
{
  g_autoptr (MoraineRules) rules = NULL;
  MoraineAnalysis *part;

  if (split.kind == MORAINE_SPLIT_CALLERS &&
      (split.passed = moraine_passed_callers_find (self->profile, self->rules, self->owner_table,
                                                   split.owners, options->cancellable, error)) ==
          NULL)
    {
      moraine_split_clear (&split);
      return NULL;
    }

  rules = moraine_rules_new_split (self->rules, split);
  part = moraine_analysis_new (profile, rules, self->n_wanted, like, options, error);
  if (part != NULL)
    part->unsplit = moraine_analysis_ref (self);
  return part;
}

MoraineAnalysis *
moraine_analysis_crop (MoraineAnalysis *self, MoraineRange range)
{
  MoraineAnalysis *part = g_atomic_rc_box_new (MoraineAnalysis);

  *part = (MoraineAnalysis){ moraine_profile_crop (self->profile, range),
                             moraine_rules_ref (self->rules), .n_wanted = self->n_wanted,
                             moraine_analysis_ref (self->unsplit) };
  take_results (part, moraine_owner_table_crop (self->owner_table, part->profile->timeline), NULL);
  return part;
}

guint64
moraine_analysis_get_drowning (const MoraineAnalysis *self)
{
  const MoraineBands *bands = self->bands;
  guint index = bands->timeline->largest_tree;
  guint largest = moraine_bands_find_largest (bands);
  guint64 *row = g_newa (guint64, bands->n_bands + 1);
  guint64 bytes = 0;

  if (index == MORAINE_NONE || largest == MORAINE_NONE ||
      moraine_name_is_group (bands->bands[largest].name) || self->unsplit != NULL ||
      bands->timeline->measure != MORAINE_MEASURE_BYTES)
    return 0;
  moraine_bands_get_row (bands, index, row);
  for (guint i = 0; i < bands->n_bands; i++)
    bytes += bands->bands[i].is_runtime ? row[i] : 0;
  return bytes > bands->timeline->totals[index] / 2 ? bytes : 0;
}

gboolean
moraine_analysis_can_split (const MoraineAnalysis *self, const char *name, MoraineSplitKind kind)
{
  const MoraineSplit *last = moraine_analysis_get_split (self);

  if (name == NULL || moraine_rules_count_splits (self->rules) == MORAINE_MAX_SPLITS)
    return FALSE;
  if (kind == MORAINE_SPLIT_OTHER)
    return g_str_equal (name, MORAINE_NAME_OTHER) && self->ranking->len > self->n_wanted;
  if (kind == MORAINE_SPLIT_LINES && (self->rules->grouping == MORAINE_GROUP_BY_LINE ||
                                      (last != NULL && last->kind == MORAINE_SPLIT_LINES)))
    return FALSE;
  return !g_str_equal (name, MORAINE_NAME_UNKNOWN) && !g_str_equal (name, MORAINE_NAME_MISSING) &&
         moraine_analysis_has_owner (self, name);
}
