/* What was left at exit, above the chart. A click leads to the line whose blocks piled up. */
#pragma once

#include <gtk/gtk.h>

#include "app/state/state.h"

GtkWidget *moraine_left_chip_new (MoraineState *state);
