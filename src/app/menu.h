/* Context menus, from ui/gtk/menus.ui. */
#pragma once

#include <gtk/gtk.h>

/* Called before the menu opens at a point, to select what is there. */
typedef void (*MoraineMenuFunc) (GtkWidget *widget, double x, double y);

/* Opens the menu @id on a right click, the Menu key or Shift+F10. */
void moraine_menu_attach (GtkWidget *widget, const char *id, MoraineMenuFunc select_at);

/* Makes keys activate actions while the focus is in @widget. @pairs is a trigger, a detailed
 * action's name, and so on, up to NULL. */
void moraine_menu_add_shortcuts (GtkWidget *widget, const char *const *pairs);
