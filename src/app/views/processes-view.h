/* The profiles that were opened together, or are of one run. Selecting one shows it. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineProcessesView, moraine_processes_view, MORAINE, PROCESSES_VIEW, AdwBin)

GtkWidget *moraine_processes_view_new (MoraineState *state, GSettings *settings);
