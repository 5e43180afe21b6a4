/* Small buttons for the rows above and under the chart, whose text is cut where room is short. */
#pragma once

#include <gtk/gtk.h>

/* A button in the form of a pill, which may end in a cross. It starts hidden. */
GtkWidget *moraine_chip_new (const char *style_class);

/* Shows it; or with NULL for @text, hides it. @detail is for its tooltip, and may be NULL. */
void moraine_chip_set (GtkWidget *chip, const char *text, const char *detail, gboolean has_cross);

/* A button that opens one of the menus of ui/gtk/menus.ui, and shows what is chosen there. */
GtkWidget *moraine_chip_new_chooser (const char *menu_id, const char *tooltip);
void moraine_chip_set_choice (GtkWidget *chooser, const char *text);
