/* The chart on screen: it is hovered, clicked, dragged and zoomed. While a file is being read it
 * shows the totals found so far. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineChartView, moraine_chart_view, MORAINE, CHART_VIEW, AdwBin)

GtkWidget *moraine_chart_view_new (MoraineState *state);
