/* Asks what to record, and lists the programs that can be attached to. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineRecordDialog, moraine_record_dialog, MORAINE, RECORD_DIALOG, AdwWindow)

/* With @compares, it offers the command of the profile that is shown, for the user to confirm. */
void moraine_record_dialog_present (GtkWindow *window, MoraineState *state, GSettings *settings,
                                    gboolean compares);
