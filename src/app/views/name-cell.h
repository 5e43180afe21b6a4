/* A function's name in the first column of a table, in the fullest form that the column has room
 * for. */
#pragma once

#include <gtk/gtk.h>

/* @taken pixels of the column are not the label's. The name has at most about @room characters. */
void moraine_name_cell_set (GtkWidget *label, const char *name, guint room, int taken);
