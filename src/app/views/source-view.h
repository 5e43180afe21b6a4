/* The source of the selected row, beside the tree. Without the file it lists the bytes by line.
 * It hides itself while there is nothing to show. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineSourceView, moraine_source_view, MORAINE, SOURCE_VIEW, GtkBox)

GtkWidget *moraine_source_view_new (MoraineState *state, GSettings *settings);
