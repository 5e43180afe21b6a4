#include "analysis/loading.h"

#include "reader/thinning.h"

MoraineAnalysis *
moraine_loading_run (const MoraineLoading *self, MoraineReader *reader, MoraineAnalysis *earlier,
                     GError **error)
{
  MoraineOwnerTableRequest request = { self->rules };
  g_auto (MoraineSurvey) survey = moraine_owner_table_survey (&request);
  g_autoptr (MoraineAnalysis) latest = moraine_analysis_ref (earlier);
  MoraineReadOptions options = self->options;
  GError *failure = NULL;

  options.measure = self->rules->measure;
  do
    {
      gboolean extends;
      g_autoptr (MoraineProfile) profile =
          moraine_reader_step (reader, &survey, &options, &extends, &failure);
      g_autoptr (MoraineAnalysis) before = profile != NULL ? latest : NULL;

      if (profile != NULL)
        latest = moraine_analysis_conclude (profile, &survey, self->n_bands, before, extends,
                                            &options, &failure);
      if (failure != NULL)
        {
          g_propagate_error (error, failure);
          return NULL;
        }
      if (self->update != NULL && profile != NULL &&
          profile->timeline->coverage != MORAINE_TIMELINE_WHOLE)
        self->update (self->data, latest);
    }
  while (moraine_reader_get_status (reader) == MORAINE_READER_HAS_MORE);
  return g_steal_pointer (&latest);
}

MoraineAnalysis *
moraine_loading_open (const char *path, MoraineRules *rules, guint n_bands,
                      const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineReader) reader = moraine_reader_new (path, NULL, FALSE);

  return moraine_loading_run (&(MoraineLoading){ rules, n_bands, *options }, reader, NULL, error);
}

static gboolean
is_same_split (const MoraineSplit *first, const MoraineSplit *second)
{
  return first->kind == second->kind &&
         g_strv_equal ((const char *const *) first->owners, (const char *const *) second->owners);
}

/* The analysis, among @shown and those that it is a band of, that has @n_splits; or NULL. */
static MoraineAnalysis *
find_level (MoraineAnalysis *shown, guint n_splits)
{
  while (shown != NULL && moraine_rules_count_splits (shown->rules) != n_splits)
    shown = shown->unsplit;
  return shown;
}

/* Makes what is missing from @profile, which is that of @whole or that thinned. */
static MoraineAnalysis *
derive_from (const MoraineLoading *self, MoraineAnalysis *whole, MoraineProfile *profile,
             MoraineAnalysis *shown, MoraineRules *splits, GError **error)
{
  MoraineAnalysis *like = find_level (shown, 0);
  gboolean has_same_rules =
      like != NULL && like->rules == self->rules && like->n_wanted == self->n_bands;
  MoraineAnalysis *analysis =
      whole->rules == self->rules && whole->n_wanted == self->n_bands
          ? moraine_analysis_ref (whole)
          : moraine_analysis_new (profile, self->rules, self->n_bands, has_same_rules ? like : NULL,
                                  &self->options, error);

  for (guint level = 0;
       analysis != NULL && splits != NULL && level < moraine_rules_count_splits (splits); level++)
    {
      const MoraineSplit *split = moraine_rules_get_split (splits, level);
      g_autoptr (MoraineAnalysis) unsplit = analysis;

      if (!moraine_analysis_can_split (unsplit, split->name, split->kind))
        return g_steal_pointer (&unsplit);
      like = find_level (shown, level + 1);
      if (like != NULL && !is_same_split (moraine_analysis_get_split (like), split))
        like = NULL;
      if (like != NULL && like->unsplit == unsplit && like->profile == whole->profile)
        analysis = moraine_analysis_ref (like);
      else
        analysis = moraine_analysis_split (
            unsplit, profile,
            (MoraineSplit){ split->kind, g_strdup (split->name), g_strdupv (split->owners) }, like,
            &self->options, error);
    }
  return analysis;
}

MoraineAnalysis *
moraine_loading_derive (const MoraineLoading *self, MoraineAnalysis *whole, MoraineAnalysis *shown,
                        MoraineRules *splits, const guint64 *kept, guint n_kept, GError **error)
{
  g_autoptr (MoraineProfile) thin = moraine_thinning_apply (whole->profile, kept, n_kept);
  g_autoptr (MoraineAnalysis) rough = NULL;

  if (thin != whole->profile && self->update != NULL)
    {
      if ((rough = derive_from (self, whole, thin, shown, splits, error)) == NULL)
        return NULL;
      if (whole->profile->timeline->coverage == MORAINE_TIMELINE_PARTIAL)
        return g_steal_pointer (&rough);
      self->update (self->data, rough);
    }
  return derive_from (self, whole, whole->profile, rough != NULL ? rough : shown, splits, error);
}
