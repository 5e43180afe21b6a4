#include "app/widgets/table-focus.h"

GtkWidget *
moraine_table_focus_get (const MoraineTableFocus *self)
{
  GtkRoot *root = gtk_widget_get_root (self->table);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  if (focus == NULL || focus == self->table)
    return focus;
  return gtk_widget_is_ancestor (focus, GTK_WIDGET (self->view)) ? focus : NULL;
}

void
moraine_table_focus_hold (MoraineTableFocus *self)
{
  gtk_widget_set_focusable (self->table, TRUE);
  gtk_root_set_focus (gtk_widget_get_root (self->table), self->table);
}

static GtkWidget *
get_list (GtkColumnView *view)
{
  GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (view));

  while (!GTK_IS_LIST_VIEW (child))
    child = gtk_widget_get_next_sibling (child);
  return child;
}

static gboolean
scroll_now (GtkWidget *table, GdkFrameClock *clock, gpointer data)
{
  MoraineTableFocus *self = data;
  gboolean has_focus = moraine_table_focus_get (self) != NULL;
  GtkWidget *row;

  if (self->settling || gtk_widget_get_height (table) == 0)
    {
      self->settling = FALSE;
      return G_SOURCE_CONTINUE;
    }

  self->tick = 0;
  if (self->target >=
      g_list_model_get_n_items (G_LIST_MODEL (gtk_column_view_get_model (self->view))))
    return G_SOURCE_REMOVE;

  gtk_widget_activate_action (get_list (self->view), "list.scroll-to-item", "u", self->target);
  row = has_focus ? self->find_row (table, self->target) : NULL;
  if (row != NULL && gtk_widget_grab_focus (row))
    gtk_widget_set_focusable (table, FALSE);
  return G_SOURCE_REMOVE;
}

void
moraine_table_focus_scroll_to (MoraineTableFocus *self, guint position)
{
  if (position == GTK_INVALID_LIST_POSITION || !gtk_widget_get_mapped (self->table))
    return;

  self->target = position;
  if (self->tick == 0)
    self->tick = gtk_widget_add_tick_callback (self->table, scroll_now, self, NULL);
}
