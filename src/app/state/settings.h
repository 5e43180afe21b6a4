/* What the user has stored: patterns, the grouping, source folders, and the look of the window. */
#pragma once

#include <gio/gio.h>

#include "app/state/state.h"

/* The keys of the lists of patterns. A pattern is in no more than one of them. */
#define MORAINE_PATTERN_KEYS ((const char *const[]){ "allocators", "libraries", "my-code", NULL })

GSettings *moraine_settings_new (void);

/* Gives @state the stored view, rules and folders, and new ones whenever they change. */
void moraine_settings_apply (GSettings *settings, MoraineState *state);

/* For a key that is a list. Each returns FALSE if there was nothing to do. */
gboolean moraine_settings_add (GSettings *settings, const char *key, const char *item);
gboolean moraine_settings_remove (GSettings *settings, const char *key, const char *item);
