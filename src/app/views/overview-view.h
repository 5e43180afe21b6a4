/* The strip under the chart. Its window is dragged to pan, and its edges to zoom. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineOverviewView, moraine_overview_view, MORAINE, OVERVIEW_VIEW, AdwBin)

GtkWidget *moraine_overview_view_new (MoraineState *state);
