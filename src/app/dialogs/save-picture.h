/* Paints and saves a picture in another thread, which outlasts the window if it must. */
#pragma once

#include <gtk/gtk.h>

#include "app/state/picture-capture.h"

/* Takes @capture. The name of @file decides the format, and @window is told how it went. */
void moraine_save_picture (GtkWindow *window, MoraineCapture *capture, GFile *file);
