/* What a window puts on the clipboard. */
#pragma once

#include <gtk/gtk.h>

#include "app/state/capture.h"

void moraine_clipboard_copy_row (GtkWindow *window, MoraineState *state);
void moraine_clipboard_copy_subtree (GtkWindow *window, MoraineState *state);

/* As a Markdown table. */
void moraine_clipboard_copy_comparison (GtkWindow *window, MoraineState *state);

/* Takes @capture, and paints it in another thread. Only the last of several requests counts. */
void moraine_clipboard_copy_picture (GtkWindow *window, MoraineCapture *capture);

/* The chart or the flame graph, as it is on screen. */
void moraine_clipboard_copy_view (GtkWindow *window, MoraineState *state);
