/* The bar of a recording: how it stands, its buttons, and what the program has printed. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineRecordingBar, moraine_recording_bar, MORAINE, RECORDING_BAR, GtkBox)

GtkWidget *moraine_recording_bar_new (MoraineState *state);
