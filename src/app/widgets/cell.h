/* Ways to make and fill a table's cells. */
#pragma once

#include <gtk/gtk.h>

#include "model/format.h"

/* Sets the text, and frees @text. */
void moraine_cell_take_text (GtkWidget *label, char *text);

/* Shows a change in size by its sign, an arrow and a colour. */
void moraine_cell_set_change (GtkWidget *label, MoraineMeasure measure, gint64 change,
                              gboolean uncertain);

/* Sets a frame of a library or a runtime apart from the user's own. */
void moraine_cell_set_foreign (GtkWidget *label, gboolean is_foreign);

/* A cell that is drawn, and that screen readers pass over. */
GtkWidget *moraine_cell_new_picture (GtkDrawingAreaDrawFunc draw);
