/* What the user has stored: allocator patterns, the grouping, and the look of the window. */
#pragma once

#include <gio/gio.h>

#include "analysis/rules.h"

GSettings *moraine_settings_new (void);

MoraineRules *moraine_settings_get_rules (GSettings *settings);

/* Whether a change to @key changes who owns what, or the bands. */
gboolean moraine_settings_affects_analysis (const char *key);

/* Each returns FALSE if there was nothing to do. */
gboolean moraine_settings_add_allocator (GSettings *settings, const char *pattern);
gboolean moraine_settings_remove_allocator (GSettings *settings, const char *pattern);
