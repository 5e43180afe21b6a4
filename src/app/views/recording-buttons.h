/* The header bar's buttons for recording, with a popover for what the program has printed. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineRecordingButtons, moraine_recording_buttons, MORAINE,
                      RECORDING_BUTTONS, GtkBox)

GtkWidget *moraine_recording_buttons_new (MoraineState *state);
