/* One button for all warnings and advice, which is there only while there are any. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

GtkWidget *moraine_advice_button_new (MoraineState *state);
