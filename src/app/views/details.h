/* All that is under the chart: which snapshot is selected, and its tree, flame graph or tables. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineDetails, moraine_details, MORAINE, DETAILS, GtkBox)

GtkWidget *moraine_details_new (MoraineState *state, GSettings *settings);
