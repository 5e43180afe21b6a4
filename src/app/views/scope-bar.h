/* Says which part of the memory the chart shows, and leads back: through the bands that were split,
 * and from hidden bands to all. It is hidden while the chart shows everything. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineScopeBar, moraine_scope_bar, MORAINE, SCOPE_BAR, GtkBox)

GtkWidget *moraine_scope_bar_new (MoraineState *state);
