/* One profile's window. It puts the views side by side, and gives them their shared state. */
#pragma once

#include <adwaita.h>

#include "app/state/source.h"

G_DECLARE_FINAL_TYPE (MoraineWindow, moraine_window, MORAINE, WINDOW, AdwApplicationWindow)

MoraineWindow *moraine_window_new (GtkApplication *application, GSettings *settings);

MoraineState *moraine_window_get_state (MoraineWindow *self);
MoraineLoader *moraine_window_get_loader (MoraineWindow *self);
GSettings *moraine_window_get_settings (MoraineWindow *self);

/* Whether it has no profile, and is not reading one. */
gboolean moraine_window_is_empty (MoraineWindow *self);

/* Opens each GFile of @files: the first here if the window is empty, the rest in new windows. */
void moraine_window_open_files (MoraineWindow *self, const GSList *files);

void moraine_window_start_search (MoraineWindow *self);
void moraine_window_focus_chart (MoraineWindow *self);

/* Shows plain text for a while. */
void moraine_window_tell (MoraineWindow *self, const char *text);

/* The same with an Undo button, which activates @action with @target. */
void moraine_window_offer_undo (MoraineWindow *self, const char *text, const char *action,
                                const char *target);
