/* Ways to fill a table's cell that is a label. */
#pragma once

#include <gtk/gtk.h>

/* Sets the text, and frees @text. */
void moraine_cell_take_text (GtkWidget *label, char *text);

/* Shows a change in size by its sign, an arrow and a colour. */
void moraine_cell_set_change (GtkWidget *label, gint64 change, gboolean uncertain);

/* Sets a frame of a library or a runtime apart from the user's own. */
void moraine_cell_set_foreign (GtkWidget *label, gboolean is_foreign);
