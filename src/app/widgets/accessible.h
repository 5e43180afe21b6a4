/* What screen readers are told of the widgets that Moraine paints or hides itself. */
#pragma once

#include <gtk/gtk.h>

/* Gives a widget that paints a picture its role, and lets it take and show the focus. */
void moraine_accessible_set_up_picture (GtkWidgetClass *klass);

void moraine_accessible_set_name (GtkWidget *widget, const char *name);

/* Makes a picture tell what is selected in it. @selection may be NULL. */
void moraine_accessible_announce (GtkWidget *widget, const char *title, const char *selection);

/* Shows one page of a stack, and hides the others from screen readers too. */
void moraine_accessible_show_only (GtkStack *stack, GtkWidget *page);
