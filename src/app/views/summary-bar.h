/* The one row above the chart: the verdict, the peak, what narrows the chart, and the choices that
 * apply. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineSummaryBar, moraine_summary_bar, MORAINE, SUMMARY_BAR, GtkBox)

/* @search is the window's entry, which gets its place here. */
GtkWidget *moraine_summary_bar_new (MoraineState *state, GtkWidget *search);
