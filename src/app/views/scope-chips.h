/* What narrows the chart, each with a cross that undoes it: the last split, and hidden bands. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

GtkWidget *moraine_split_chip_new (MoraineState *state);
GtkWidget *moraine_hiding_chip_new (MoraineState *state);
