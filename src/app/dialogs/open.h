/* Opens the profiles that the user picks, drops or pastes. */
#pragma once

#include <gtk/gtk.h>

#include "app/state/state.h"

/* Opens a file, or several with a list of their profiles. There is at least one. */
void moraine_open_uris (MoraineState *state, const char *const *uris);

/* The same for a list of GFile: in @window, whose @state this is, if it is empty; else in a new
 * one. */
void moraine_open_files (GtkWindow *window, const GSList *files, gpointer state);

void moraine_open_choose_profile (GtkWindow *window, MoraineState *state);
void moraine_open_choose_baseline (GtkWindow *window, MoraineState *state);

/* Opens the clipboard's files, or its text as a profile. */
void moraine_open_paste (GtkWindow *window, MoraineState *state);
