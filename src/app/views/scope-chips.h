/* What narrows the chart, each with a cross that undoes it: the last split, and hidden bands. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

GtkWidget *moraine_scope_chips_new_split (MoraineState *state);
GtkWidget *moraine_scope_chips_new_hiding (MoraineState *state);
GtkWidget *moraine_scope_chips_new_runtime (MoraineState *state);
