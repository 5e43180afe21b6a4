/* Context menus, from ui/gtk/menus.ui. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *id;

  /* Called before the menu opens at a point, to select what is there. */
  void (*select_at) (GtkWidget *widget, double x, double y);

  /* Adds to the menu what depends on the widget. Optional. */
  void (*extend) (GtkWidget *widget, GMenu *model);
} MoraineMenu;

/* Opens the menu on a right click, the Menu key or Shift+F10. */
void moraine_menu_attach (GtkWidget *widget, MoraineMenu menu);

/* GTK 4.8 leaves the focus in a button's menu that closes on a submenu, and no key then works.
 * This hands it back to the button. */
void moraine_menu_guard_focus (GtkMenuButton *button);
