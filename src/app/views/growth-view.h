/* Every owner with its shape over the run, its floor early and late, and whether it grows. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineGrowthView, moraine_growth_view, MORAINE, GROWTH_VIEW, AdwBin)

GtkWidget *moraine_growth_view_new (MoraineState *state, GSettings *settings);
