/* Lists all that is wrong with what a window shows. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

void moraine_warnings_present (GtkWindow *window, MoraineState *state);
