/* What the user has stored: allocator patterns, the grouping, and the look of the window. */
#pragma once

#include <gio/gio.h>

#include "app/state/state.h"

GSettings *moraine_settings_new (void);

/* Gives @state the stored view and rules, and new rules whenever they change. */
void moraine_settings_apply (GSettings *settings, MoraineState *state);

/* Each returns FALSE if there was nothing to do. */
gboolean moraine_settings_add_allocator (GSettings *settings, const char *pattern);
gboolean moraine_settings_remove_allocator (GSettings *settings, const char *pattern);
