/* The call tree of the selected snapshot, or of a comparison. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineTreeView, moraine_tree_view, MORAINE, TREE_VIEW, AdwBin)

GtkWidget *moraine_tree_view_new (MoraineState *state, GSettings *settings);
