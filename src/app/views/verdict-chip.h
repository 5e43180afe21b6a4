/* What grows, or what has changed since the baseline. A click shows only the owners that it names.
 */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

GtkWidget *moraine_verdict_chip_new (MoraineState *state);
