#include "analysis/analysis.h"

static void
clear (gpointer data)
{
  MoraineAnalysis *self = data;

  g_clear_pointer (&self->bands, moraine_bands_free);
  g_clear_pointer (&self->owner_table, moraine_owner_table_free);
  moraine_rules_unref (self->rules);
  moraine_profile_unref (self->profile);
}

MoraineAnalysis *
moraine_analysis_ref (MoraineAnalysis *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
moraine_analysis_unref (MoraineAnalysis *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static MoraineAnalysis *
conclude (MoraineProfile *profile, MoraineSurvey *survey, guint n_bands,
          const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineAnalysis) self = g_atomic_rc_box_new0 (MoraineAnalysis);
  MoraineOwnerTableRequest *request = survey->data;
  g_auto (GStrv) owners = NULL;
  gboolean exact;

  self->profile = moraine_profile_ref (profile);
  self->rules = moraine_rules_ref (request->rules);
  self->owner_table = moraine_owner_table_new (survey, profile->timeline);
  owners = moraine_bands_choose (self->owner_table, profile->timeline, n_bands);
  self->bands = moraine_bands_new (self->owner_table, profile->timeline,
                                   (const char *const *) owners, &exact);
  if (exact)
    return g_steal_pointer (&self);

  /* In some tree with thousands of owners, one of the chosen may have been among the least. */
  g_clear_pointer (&self->bands, moraine_bands_free);
  g_clear_pointer (&self->owner_table, moraine_owner_table_free);
  request->pinned = (const char *const *) owners;
  if (!moraine_profile_survey (profile, survey, options, error))
    return NULL;
  self->owner_table = moraine_owner_table_new (survey, profile->timeline);
  self->bands = moraine_bands_new (self->owner_table, profile->timeline, request->pinned, NULL);
  return g_steal_pointer (&self);
}

MoraineAnalysis *
moraine_analysis_open (const char *path, MoraineRules *rules, guint n_bands,
                       const MoraineReadOptions *options, GError **error)
{
  MoraineOwnerTableRequest request = { .rules = rules };
  g_auto (MoraineSurvey) survey = moraine_owner_table_survey (&request);
  g_autoptr (MoraineProfile) profile = moraine_profile_open (path, &survey, options, error);

  return profile != NULL ? conclude (profile, &survey, n_bands, options, error) : NULL;
}

MoraineAnalysis *
moraine_analysis_new (MoraineProfile *profile, MoraineRules *rules, guint n_bands,
                      const MoraineReadOptions *options, GError **error)
{
  MoraineOwnerTableRequest request = { .rules = rules };
  g_auto (MoraineSurvey) survey = moraine_owner_table_survey (&request);

  return moraine_profile_survey (profile, &survey, options, error)
             ? conclude (profile, &survey, n_bands, options, error)
             : NULL;
}
