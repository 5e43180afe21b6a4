/* The window in which allocator patterns, the grouping and the number of bands are set. */
#pragma once

#include <adwaita.h>

G_DECLARE_FINAL_TYPE (MorainePreferences, moraine_preferences, MORAINE, PREFERENCES,
                      AdwPreferencesWindow)

void moraine_preferences_present (GtkWindow *parent, GSettings *settings);
