/* The lines above the chart: the peak, what keeps growing, one piece of advice, and the zoom. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineSummaryBar, moraine_summary_bar, MORAINE, SUMMARY_BAR, GtkBox)

GtkWidget *moraine_summary_bar_new (MoraineState *state);
