/* Scrolls a table to a row and gives that row the focus, which in GTK 4.8 can be done only once
 * the row has been laid out. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  /* Set by the table. */
  GtkWidget *table;
  GtkColumnView *view;
  GtkWidget *(*find_row) (GtkWidget *table, guint position); /* NULL if it has no widget now */
  gboolean settling; /* the list has not been laid out with its rows yet */

  /*< private >*/
  guint target;
  guint tick;
} MoraineTableFocus;

/* The widget in the table that has the focus, or NULL. An open menu is not in the table. */
GtkWidget *moraine_table_focus_get (const MoraineTableFocus *self);

/* The table keeps the focus itself, until there is a row to scroll to. */
void moraine_table_focus_hold (MoraineTableFocus *self);

/* Acts in a later frame, and only on the last of several requests. The focus goes along if it is
 * then in the table. */
void moraine_table_focus_scroll_to (MoraineTableFocus *self, guint position);
