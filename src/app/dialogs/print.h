/* Prints the chart or the flame graph. */
#pragma once

#include <gtk/gtk.h>

#include "app/state/state.h"

void moraine_print_present (GtkWindow *window, MoraineState *state);
