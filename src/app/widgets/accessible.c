#include "app/widgets/accessible.h"

#include "model/text.h"

void
moraine_accessible_set_up_picture (GtkWidgetClass *klass)
{
  /* A newer AdwBin passes Tab on to its child, and so would never stop at the picture. */
  klass->focus = GTK_WIDGET_CLASS (g_type_class_peek (GTK_TYPE_WIDGET))->focus;
  gtk_widget_class_set_accessible_role (klass, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_set_css_name (klass, "painting");
}

void
moraine_accessible_set_name (GtkWidget *widget, const char *name)
{
  g_autofree char *spoken = moraine_text_clip (name, MORAINE_MOST_SHOWN);

  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken,
                                  -1);
}

/* A screen reader speaks a new name of the focused widget; a new description it may pass over. */
void
moraine_accessible_announce (GtkWidget *widget, const char *title, const char *selection)
{
  g_autofree char *label = g_strjoin (": ", title, selection, NULL);

  moraine_accessible_set_name (widget, label);
}

void
moraine_accessible_show_only (GtkStack *stack, GtkWidget *page)
{
  gtk_widget_set_visible (page, TRUE);
  gtk_stack_set_visible_child (stack, page);
  for (GtkWidget *other = gtk_widget_get_first_child (GTK_WIDGET (stack)); other != NULL;
       other = gtk_widget_get_next_sibling (other))
    gtk_widget_set_visible (other, other == page);
}
