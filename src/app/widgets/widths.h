/* Lets a widget with one child ask for more width than it needs, which a drawing area cannot. */
#pragma once

#include <gtk/gtk.h>

void moraine_widths_set (GtkWidget *widget, int least, int natural);
