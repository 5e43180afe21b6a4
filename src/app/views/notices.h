/* The bars at the top of a window: the file has changed, it is damaged, or it is being compared. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineNotices, moraine_notices, MORAINE, NOTICES, GtkBox)

GtkWidget *moraine_notices_new (MoraineState *state);
