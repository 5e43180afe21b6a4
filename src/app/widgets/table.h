/* A column view over rows that are known only by their position. Objects and widgets exist only
 * for the rows near the screen, and new contents are shown by filling the same cells again, which
 * keeps the scroll position and the focus.
 *
 * It emits "selected" and "activated" with a position, and "sorted" with a column's id and
 * whether the order is descending. */
#pragma once

#include <adwaita.h>

#include "app/widgets/columns.h"

typedef void (*MoraineFillFunc) (gpointer owner, int column, guint position, GtkWidget *cell);

/* Returns the row's tooltip and sets @detail, both newly allocated. */
typedef char *(*MoraineDescribeFunc) (gpointer owner, guint position, char **detail);

G_DECLARE_FINAL_TYPE (MoraineTable, moraine_table, MORAINE, TABLE, AdwBin)

/* @name is for screen readers. @menu_id may be NULL. */
MoraineTable *moraine_table_new (const char *name, const MoraineTableColumn *columns,
                                 guint n_columns, MoraineFillFunc fill,
                                 MoraineDescribeFunc describe, const char *menu_id, gpointer owner);

/* Sets how many rows there are, and fills all cells again. */
void moraine_table_reload (MoraineTable *self, guint n_rows);

guint moraine_table_get_n_rows (MoraineTable *self);

/* @position may be G_MAXUINT, for none. Emits nothing. */
void moraine_table_select (MoraineTable *self, guint position, gboolean scroll);
guint moraine_table_get_selected (MoraineTable *self);

void moraine_table_name_column (MoraineTable *self, int id, const char *title);
void moraine_table_show_column (MoraineTable *self, int id, gboolean visible);
void moraine_table_sort (MoraineTable *self, int id, gboolean descending);

/* The position of the row that a cell, or a widget in one, shows. */
guint moraine_table_get_position (GtkWidget *widget);

/* The row that holds @cell, or NULL while it is being made. Screen readers are told its tooltip,
 * unless the first column has cells of its own, which then have to name the row. */
GtkWidget *moraine_table_get_row (GtkWidget *cell);

/* For the class of an AdwBin whose child is a table, as its `grab_focus`. */
gboolean moraine_table_grab_focus_of_parent (GtkWidget *bin);
