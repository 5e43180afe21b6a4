/* The legend beside the chart. A click on a row selects its band. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineLegendView, moraine_legend_view, MORAINE, LEGEND_VIEW, AdwBin)

GtkWidget *moraine_legend_view_new (MoraineState *state);
