#include "app/state/display.h"

#include "analysis/comparison.h"
#include "model/error.h"

MoraineChart
moraine_display_get_chart (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);

  return (MoraineChart){
    .timeline = moraine_query_get_timeline (query),
    .bands = query->analysis->bands,
    .range = query->range,
    .selected = query->snapshot,
    .highlighted_band = moraine_bands_find (query->analysis->bands, query->selection.owner),
    .search = query->search != NULL
                  ? moraine_state_get_result (state, MORAINE_RESULT_MATCHES)->value
                  : NULL,
    .search_text = query->search,
    .history = query->selection.function != NULL
                   ? moraine_state_get_result (state, MORAINE_RESULT_HISTORY)->value
                   : NULL,
    .history_name = query->selection.function,
    .baseline = moraine_query_get_baseline_timeline (query),
    .baseline_index = query->baseline.index,
  };
}

MoraineFlame
moraine_display_get_flame (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);

  return (MoraineFlame){ moraine_state_get_tree (state), query->analysis->bands, query->flame_zoom,
                         query->selection.node, query->search };
}

MoraineTree *
moraine_display_get_changes (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  const MoraineResult *result = moraine_state_get_result (
      state, moraine_query_shows_all_owners (query) ? MORAINE_RESULT_TREE : MORAINE_RESULT_CHANGES);

  return moraine_query_get_baseline (query) != NULL && result->is_current ? result->value : NULL;
}

/* A page shows its own error in its place, and a changed file has a notice of its own. */
static const GError *
find_unshown_error (MoraineState *state)
{
  static const MoraineResultId ids[] = { MORAINE_RESULT_MATCHES, MORAINE_RESULT_HISTORY,
                                         MORAINE_RESULT_CHANGES };

  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      const GError *error = moraine_state_get_result (state, ids[i])->error;

      if (error != NULL && !g_error_matches (error, MORAINE_ERROR, MORAINE_ERROR_CHANGED))
        return error;
    }
  return NULL;
}

GStrv
moraine_display_list_warnings (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  const MoraineProfile *profile = query->analysis->profile;
  const GError *error = find_unshown_error (state);
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  g_auto (GStrv) warnings = moraine_comparison_list_warnings (
      query->baseline.profile != profile ? query->baseline.profile : NULL, profile);

  if (error != NULL)
    g_strv_builder_add (all, error->message);
  g_strv_builder_addv (all, (const char **) warnings);
  return g_strv_builder_end (all);
}
