/* Puts the query and its results together into what is painted or listed. All of it needs an
 * analysis, and holds only until the state changes. */
#pragma once

#include "app/state/state.h"
#include "render/picture.h"

MoraineChart moraine_display_get_chart (MoraineState *state);
MoraineFlame moraine_display_get_flame (MoraineState *state);

/* The colour of an owner, which may be NULL. */
MoraineColour moraine_display_get_colour (MoraineState *state, const char *owner);

/* The line to show of the source: the one that holds most of the selected row. 0 if there is none.
 */
guint moraine_display_get_source_line (MoraineState *state);

/* Whether that line is not the function's own, but was inlined into it. */
gboolean moraine_display_has_inlined_line (MoraineState *state);

/* The comparison of all owners, or NULL if there is none yet. */
MoraineTree *moraine_display_get_changes (MoraineState *state);

/* The bands that the verdict names: what grows, or in a comparison of runs, grows in either. */
GStrv moraine_display_list_verdict_owners (MoraineState *state);
gboolean moraine_display_shows_verdict_alone (MoraineState *state);

/* Of the profile, of the other run if one is compared, and of what could not be read. */
GStrv moraine_display_list_warnings (MoraineState *state);
