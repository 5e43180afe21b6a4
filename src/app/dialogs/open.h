/* Opens the profiles that the user picks, drops or pastes. */
#pragma once

#include <gtk/gtk.h>

#include "app/state/state.h"

/* Opens each GFile of @files: the first in @window if that is empty, the rest in new windows. */
void moraine_open_files (GtkWindow *window, MoraineState *state, const GSList *files);

void moraine_open_choose_profile (GtkWindow *window, MoraineState *state);
void moraine_open_choose_baseline (GtkWindow *window, MoraineState *state);

/* Opens the clipboard's files, or its text as a profile. */
void moraine_open_paste (GtkWindow *window, MoraineState *state);
