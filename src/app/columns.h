/* A column view's columns, known by their ids: their widths, headings and sorting. What GTK 4.8
 * lacks for that is made up for here. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  const char *title; /* untranslated */
  int id;
  int width; /* in digits; negative for one that also takes a share of the spare room */
  gboolean is_figure;
  gboolean sortable;
  GtkWidget *(*create) (void); /* NULL for a label */
} MoraineTableColumn;

/* Takes @factory. @column must outlive the view. */
void moraine_columns_add (GtkColumnView *view, const MoraineTableColumn *column,
                          GtkListItemFactory *factory);

gboolean moraine_columns_is_shown (GtkColumnView *view, int id);
void moraine_columns_show (GtkColumnView *view, int id, gboolean visible);

/* Marks the heading. The rows are sorted by whoever watches the view's sorter. */
void moraine_columns_sort (GtkColumnView *view, int id, gboolean descending);

/* NULL if the view is not sorted. */
const MoraineTableColumn *moraine_columns_get_sorted (GtkColumnView *view, gboolean *descending);

/* Headings take no keys, so this is the keyboard's way to sort: a menu for @holder, which holds
 * the view, to pop up. NULL if no column is sortable. */
GMenuModel *moraine_columns_create_sort_menu (GtkColumnView *view, GtkWidget *holder);
