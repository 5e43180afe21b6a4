/* Ways to move through a loaded profile, for the actions and the pointer alike. The caller commits.
 */
#pragma once

#include "analysis/findings/growth.h"
#include "analysis/findings/left.h"
#include "app/state/state.h"

/* Magnifies by @factor, leaving the time @centre where it is. */
void moraine_navigation_zoom (MoraineState *state, double factor, double centre);

/* Zooms in or out: around the selected snapshot if that is on screen, or else the middle. */
void moraine_navigation_step_zoom (MoraineState *state, int direction);

/* Moves by @share of the range's length. */
void moraine_navigation_pan (MoraineState *state, double share);
void moraine_navigation_step_aside (MoraineState *state, int direction);

/* Centres the range on a time that is not on screen. */
void moraine_navigation_reveal (MoraineState *state, double position);

/* Selects a snapshot, unless @index is MORAINE_NONE, and brings it on screen. */
void moraine_navigation_go_to (MoraineState *state, guint index);

/* Selects the band @step further down the legend, or none after the last. */
void moraine_navigation_step_band (MoraineState *state, int step);

/* Selects an owner, at a snapshot where it lies on its late floor. */
void moraine_navigation_show_growth (MoraineState *state, const MoraineGrowth *growth);

/* Compares the first and the last tree of the range on screen. FALSE if there are not two. */
gboolean moraine_navigation_compare_range (MoraineState *state);

/* Shows the owners of the last snapshot, and the line of @leak, which may be NULL. */
void moraine_navigation_show_end (MoraineState *state, const MoraineLeak *leak);
