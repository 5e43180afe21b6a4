#include "app/state/navigation.h"

#define ZOOM_STEP 2.0
#define PAN_STEP 0.2

void
moraine_navigation_zoom (MoraineState *state, double factor, double centre)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  MoraineRange range = query->range;

  moraine_choices_set_range (state->choices,
                             (MoraineRange){ centre - (centre - range.from) / factor,
                                             centre + (range.to - centre) / factor });
}

void
moraine_navigation_step_zoom (MoraineState *state, int direction)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  MoraineRange range = query->range;
  double selected = moraine_query_get_timeline (query)->positions[query->snapshot];

  moraine_choices_remember_range (state->choices);
  moraine_navigation_zoom (state, direction > 0 ? ZOOM_STEP : 1 / ZOOM_STEP,
                           moraine_range_contains (range, selected) ? selected
                                                                    : (range.from + range.to) / 2);
}

void
moraine_navigation_pan (MoraineState *state, double share)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  MoraineRange range = query->range;

  moraine_choices_set_range (state->choices,
                             moraine_range_shift (range, share * (range.to - range.from)));
}

void
moraine_navigation_step_aside (MoraineState *state, int direction)
{
  moraine_navigation_pan (state, direction * PAN_STEP);
}

void
moraine_navigation_reveal (MoraineState *state, double position)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  MoraineRange range = query->range;

  if (!moraine_range_contains (range, position))
    moraine_navigation_pan (state, (position - range.from) / (range.to - range.from) - 0.5);
}

void
moraine_navigation_go_to (MoraineState *state, guint index)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  const MoraineTimeline *timeline = moraine_query_get_timeline (query);
  if (index >= timeline->n_snapshots)
    return;
  moraine_choices_set_snapshot (state->choices, index);
  moraine_navigation_reveal (state, timeline->positions[index]);
}

void
moraine_navigation_step_band (MoraineState *state, int step)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  const MoraineBands *bands = query->bands;
  guint n_places = bands->n_bands + 1;
  guint band = MIN (moraine_bands_find (bands, query->selection.owner), bands->n_bands);

  do
    band = (band + n_places - step) % n_places;
  while (band < bands->n_bands && !bands->bands[band].is_visible);
  moraine_choices_select_owner (state->choices,
                                band < bands->n_bands ? bands->bands[band].name : NULL);
}

void
moraine_navigation_show_growth (MoraineState *state, const MoraineGrowth *growth)
{
  const MoraineQuery *query = moraine_state_get_query (state);

  if (query->baseline.profile == NULL)
    moraine_choices_set_snapshot (
        state->choices,
        moraine_timeline_find_number (moraine_query_get_timeline (query), growth->snapshot));
  moraine_choices_select_owner (state->choices, growth->name);
}

void
moraine_navigation_show_end (MoraineState *state, const MoraineLeak *leak)
{
  g_auto (MoraineFrame) frame = { 0 };

  moraine_choices_set_tree_kind (state->choices, MORAINE_TREE_OWNERS);
  moraine_navigation_go_to (
      state, moraine_query_get_timeline (moraine_state_get_query (state))->n_snapshots - 1);
  moraine_choices_select_owner (state->choices, leak != NULL ? leak->name : NULL);
  moraine_frame_parse (&frame, leak != NULL && leak->label != NULL ? leak->label : "");
  if (moraine_frame_get_line (&frame) > 0)
    state->choices->query.selection.line = g_steal_pointer (&frame.location);
}

gboolean
moraine_navigation_compare_range (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  guint first;
  guint last;

  if (moraine_query_get_timeline (query)->n_trees < 2)
    return FALSE;
  moraine_query_find_range_trees (query, &first, &last);
  moraine_choices_set_snapshot (state->choices, last);
  moraine_inputs_set_baseline (state->inputs, query->analysis->profile, first);
  state->choices->compares_range = moraine_query_is_zoomed (query);
  return TRUE;
}
