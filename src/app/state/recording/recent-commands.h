/* The commands that were recorded last, as the settings keep them. */
#pragma once

#include "app/state/recording/record-form.h"

void moraine_recent_commands_add (const MoraineRecordForm *form, GSettings *settings);

/* The forms that are remembered, the latest first; and one of them, which points into those. */
GVariant *moraine_recent_commands_list (GSettings *settings);
MoraineRecordForm moraine_recent_commands_get (GVariant *forms, gsize index);
