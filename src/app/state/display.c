#include "app/state/display.h"

#include "analysis/findings/caveats.h"
#include "analysis/owners/name.h"
#include "analysis/trees/line-table.h"
#include "app/state/query/source-text.h"
#include "model/error.h"

static const char *
get_history_name (const MoraineQuery *query)
{
  const char *line = query->selection.line;

  if (line == NULL)
    return query->selection.function;
  return strrchr (line, '/') != NULL ? strrchr (line, '/') + 1 : line;
}

MoraineChart
moraine_display_get_chart (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);

  return (MoraineChart){
    .timeline = moraine_query_get_timeline (query),
    .bands = query->bands,
    .range = query->range,
    .selected = query->snapshot,
    .highlighted_band = moraine_query_find_selected_band (query),
    .keeps_colours = query->only != NULL,
    .wants_resident = query->wants_resident,
    .search = query->search != NULL
                  ? moraine_state_get_result (state, MORAINE_RESULT_MATCHES)->value
                  : NULL,
    .search_text = query->search,
    .history = get_history_name (query) != NULL
                   ? moraine_state_get_result (state, MORAINE_RESULT_HISTORY)->value
                   : NULL,
    .history_name = get_history_name (query),
    .baseline = moraine_query_get_baseline_timeline (query),
    .baseline_index = query->baseline.index,
    .shares_time = moraine_query_shares_time (query),
    .search_before = moraine_state_get_result (state, MORAINE_RESULT_MATCHES_BEFORE)->value,
    .history_before = moraine_state_get_result (state, MORAINE_RESULT_HISTORY_BEFORE)->value,
  };
}

MoraineFlame
moraine_display_get_flame (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);

  return (MoraineFlame){ moraine_state_get_tree (state),
                         query->bands,
                         query->flame_zoom,
                         query->selection.node,
                         query->search,
                         query->analysis != NULL && query->analysis->unsplit != NULL };
}

MoraineTree *
moraine_display_get_changes (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  const MoraineResult *result = moraine_state_get_result (
      state, moraine_query_shows_all_owners (query) ? MORAINE_RESULT_TREE : MORAINE_RESULT_CHANGES);

  return moraine_query_get_baseline (query) != NULL && result->is_current ? result->value : NULL;
}

MoraineColour
moraine_display_get_colour (MoraineState *state, const char *owner)
{
  return moraine_theme_get_owner_colour (&state->theme, moraine_state_get_query (state)->bands,
                                         owner);
}

/* The lines are in order of what they own, so the first of the owner's function is its largest. */
static guint
find_largest_line (const MoraineLineTable *table, const MoraineFrame *frame)
{
  for (guint i = 0; table != NULL && i < table->lines->len; i++)
    {
      const MoraineSourceLine *line = moraine_line_table_get (table, i);
      g_auto (MoraineFrame) other = { 0 };

      if (line->line == 0 ||
          !g_str_equal (moraine_strings_get (table->strings, line->file), frame->file))
        continue;
      moraine_frame_parse (&other, moraine_strings_get (table->strings, line->label));
      if (g_str_equal (other.function, frame->function))
        return line->line;
    }
  return moraine_frame_get_line (frame);
}

guint
moraine_display_get_source_line (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  const MoraineTree *tree = moraine_state_get_tree (state);
  const char *label = moraine_source_text_choose_label (query, tree);
  guint node = query->selection.node;
  MoraineNodeFlags both = MORAINE_NODE_OWNER | MORAINE_NODE_SEVERAL_LINES;
  g_auto (MoraineFrame) frame = { 0 };

  if (query->selection.line != NULL)
    return g_ascii_strtoull (strrchr (query->selection.line, ':') + 1, NULL, 10);
  /* A row that only the earlier run has names a line of the file as it was then. */
  if (label == NULL || (query->other_run != NULL && tree != NULL && tree->n_nodes > 1 &&
                        tree->nodes[node != MORAINE_NONE ? node : 1].bytes == 0))
    return 0;
  moraine_frame_parse (&frame, label);
  if (tree != NULL && node != MORAINE_NONE && (tree->nodes[node].flags & both) != both)
    return moraine_frame_get_line (&frame);
  return find_largest_line (moraine_state_get_result (state, MORAINE_RESULT_LINES)->value, &frame);
}

gboolean
moraine_display_has_inlined_line (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  const char *label = moraine_source_text_choose_label (query, moraine_state_get_tree (state));
  g_auto (MoraineFrame) frame = { 0 };

  if (label == NULL)
    return FALSE;
  moraine_frame_parse (&frame, label);
  return moraine_rules_has_inlined_line (query->analysis->rules, &frame);
}

GStrv
moraine_display_list_verdict_owners (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  const MoraineOutcome *outcome = moraine_state_get_result (state, MORAINE_RESULT_OUTCOME)->value;
  const GArray *growth = moraine_state_get_result (state, MORAINE_RESULT_GROWTH)->value;
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  guint n = outcome != NULL ? outcome->turns->len
            : growth != NULL && (query->baseline.profile == NULL || query->other_run != NULL)
                ? moraine_growth_count (growth, MORAINE_TREND_GROWING)
                : 0;

  for (guint i = 0; i < n; i++)
    {
      const char *name = outcome != NULL ? g_array_index (outcome->turns, MoraineTurn, i).name
                                         : g_array_index (growth, MoraineGrowth, i).name;

      if (!g_str_equal (name, MORAINE_NAME_TOTAL))
        g_strv_builder_add (names, name);
    }
  return g_strv_builder_end (names);
}

gboolean
moraine_display_shows_verdict_alone (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  g_auto (GStrv) names = moraine_display_list_verdict_owners (state);

  return query->only != NULL &&
         g_strv_equal ((const char *const *) query->only, (const char *const *) names);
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
  MoraineBlindSpots spots = query->is_live ? 0 : profile->run.blind_spots;
  const GError *error = find_unshown_error (state);
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  g_auto (GStrv) warnings = moraine_caveats_list_warnings (
      query->baseline.profile != profile ? query->baseline.profile : NULL, profile);

  if (error != NULL)
    g_strv_builder_add (all, error->message);
  if (query->baseline.profile != NULL &&
      (profile->timeline->n_trees == 0 || query->baseline.index == MORAINE_NONE))
    g_strv_builder_add (all,
                        _ ("One of the runs has no tree, so only their totals can be compared."));
  if (state->recorded->recording != NULL)
    g_strv_builder_addv (all, (const char **) state->recorded->recording->status.notes);
  g_strv_builder_addv (all, (const char **) warnings);
  MORAINE_BLIND_SPOTS_FOREACH (spot, spots)
    g_strv_builder_add (all, moraine_blind_spots_describe (spot));
  if (moraine_inputs_get_listing (state->inputs) != NULL && (query->needs & MORAINE_NEEDS_LISTING))
    g_strv_builder_addv (all, (const char **) moraine_inputs_get_listing (state->inputs)->warnings);
  return g_strv_builder_end (all);
}
