#include "app/state/navigation.h"

#define MAX_EARLIER_RANGES 100

void
moraine_navigation_remember (MoraineState *state)
{
  GArray *ranges = state->earlier_ranges;

  if (ranges->len == MAX_EARLIER_RANGES)
    g_array_remove_index (ranges, 0);
  g_array_append_val (ranges, state->sight.range);
}

void
moraine_navigation_step_back (MoraineState *state)
{
  GArray *ranges = state->earlier_ranges;
  MoraineRange now = state->sight.range;
  MoraineRange range = now;

  while (ranges->len > 0 && moraine_range_equal (range, now))
    {
      range = g_array_index (ranges, MoraineRange, ranges->len - 1);
      g_array_set_size (ranges, ranges->len - 1);
    }
  state->sight.range = moraine_range_clamp (range, moraine_sight_get_extent (&state->sight));
  moraine_state_notify (state, MORAINE_PROP_RANGE);
}

void
moraine_navigation_zoom (MoraineState *state, double factor, double centre)
{
  MoraineRange range = state->sight.range;

  moraine_state_set_range (state, (MoraineRange){ centre - (centre - range.from) / factor,
                                                  centre + (range.to - centre) / factor });
}

void
moraine_navigation_zoom_at_selection (MoraineState *state, double factor)
{
  MoraineRange range = state->sight.range;
  double selected = moraine_sight_get_timeline (&state->sight)->positions[state->sight.snapshot];

  moraine_navigation_remember (state);
  moraine_navigation_zoom (state, factor,
                           moraine_range_contains (range, selected) ? selected
                                                                    : (range.from + range.to) / 2);
}

void
moraine_navigation_pan (MoraineState *state, double share)
{
  MoraineRange range = state->sight.range;

  moraine_state_set_range (state, moraine_range_shift (range, share * (range.to - range.from)));
}

void
moraine_navigation_reveal (MoraineState *state, double position)
{
  MoraineRange range = state->sight.range;

  if (!moraine_range_contains (range, position))
    moraine_navigation_pan (state, (position - range.from) / (range.to - range.from) - 0.5);
}

void
moraine_navigation_go_to (MoraineState *state, guint index)
{
  const MoraineTimeline *timeline = moraine_sight_get_timeline (&state->sight);
  if (index >= timeline->n_snapshots)
    return;
  moraine_state_set_snapshot (state, index);
  moraine_navigation_reveal (state, timeline->positions[index]);
}

void
moraine_navigation_step_band (MoraineState *state, int step)
{
  const MoraineBands *bands = state->sight.analysis->bands;
  guint n_places = bands->n_bands + 1;
  guint band =
      (MIN (moraine_bands_find (bands, state->sight.owner), bands->n_bands) + n_places + step) %
      n_places;

  moraine_state_select_owner (state, band < bands->n_bands ? bands->bands[band].name : NULL);
}

gboolean
moraine_navigation_compare_range (MoraineState *state)
{
  const MoraineTimeline *timeline = moraine_sight_get_timeline (&state->sight);
  guint start = moraine_timeline_count_before (timeline, state->sight.range.from);
  guint end = moraine_timeline_count_through (timeline, state->sight.range.to);
  guint first = moraine_timeline_count_trees_before (timeline, start);
  guint after = moraine_timeline_count_trees_before (timeline, end);

  if (after < first + 2)
    return FALSE;
  moraine_state_set_snapshot (state, timeline->trees[after - 1]);
  moraine_state_set_baseline (state, state->sight.analysis->profile, timeline->trees[first]);
  return TRUE;
}
