/* One profile's window. It puts the views side by side, and gives them their shared state. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineWindow, moraine_window, MORAINE, WINDOW, AdwApplicationWindow)

/* It has no actions yet; see moraine_application_new_window(). */
MoraineWindow *moraine_window_new (GtkApplication *application, GSettings *settings);

MoraineState *moraine_window_get_state (MoraineWindow *self);
GSettings *moraine_window_get_settings (MoraineWindow *self);

void moraine_window_enable_action (MoraineWindow *self, const char *name, gboolean enabled);

void moraine_window_start_search (MoraineWindow *self);
void moraine_window_focus_chart (MoraineWindow *self);
void moraine_window_focus_details (MoraineWindow *self);
