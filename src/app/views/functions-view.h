/* Every function of the selected snapshot in a sortable table, beside the callers and callees of
 * the selected one. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineFunctionsView, moraine_functions_view, MORAINE, FUNCTIONS_VIEW, AdwBin)

GtkWidget *moraine_functions_view_new (MoraineState *state, GSettings *settings);
