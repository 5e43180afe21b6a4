/* Exports what is on screen as an image, with a preview and a choice of format, size and style. */
#pragma once

#include <adwaita.h>

#include "app/state/state.h"

G_DECLARE_FINAL_TYPE (MoraineExportDialog, moraine_export_dialog, MORAINE, EXPORT_DIALOG, AdwWindow)

void moraine_export_dialog_present (GtkWindow *window, MoraineState *state);
