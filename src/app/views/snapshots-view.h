/* Every snapshot's figures in a sortable table, whose selection is the chart's. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineSnapshotsView, moraine_snapshots_view, MORAINE, SNAPSHOTS_VIEW, AdwBin)

GtkWidget *moraine_snapshots_view_new (MoraineState *state, GSettings *settings);
