/* The tree as a flame graph. It shares the tree's selection; a click also zooms in. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineFlameView, moraine_flame_view, MORAINE, FLAME_VIEW, AdwBin)

GtkWidget *moraine_flame_view_new (MoraineState *state, GSettings *settings);
