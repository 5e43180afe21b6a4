/* What the user can do about the source file that is shown. */
#pragma once

#include <gtk/gtk.h>

#include "app/state/state.h"

/* Asks which file it is, and from then on looks for others in the same place. */
void moraine_source_file_locate (GtkWindow *window, MoraineState *state);

void moraine_source_file_edit (GtkWindow *window, MoraineState *state);
