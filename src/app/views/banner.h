/* Says that a file has changed on disk, or that some of it was lost. Nothing else earns a banner.
 */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

GtkWidget *moraine_banner_new (MoraineState *state);
