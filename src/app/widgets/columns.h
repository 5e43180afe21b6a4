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
  double least_share;          /* of the view's width, for one that is to widen with the window */
  int least_view;              /* in digits; in a narrower view the column is hidden */
  gboolean
      yields; /* it takes what its texts need, but that share only if the first needs the rest */
} MoraineTableColumn;

/* Takes @factory. @column must outlive the view. */
void moraine_columns_add (GtkColumnView *view, const MoraineTableColumn *column,
                          GtkListItemFactory *factory);

/* Sizes, shows and hides the columns that depend on the view's width. */
void moraine_columns_fit (GtkColumnView *view);

/* Notes that a cell of the first column needs @width, and returns the width that it has. */
int moraine_columns_ask_room (GtkColumnView *view, int width);

/* Notes what a cell of the column that yields needs. With 0, all needs are forgotten. */
void moraine_columns_note_need (GtkColumnView *view, int width);

/* Whether a need has grown since the columns were last fitted. */
gboolean moraine_columns_must_fit (GtkColumnView *view);

gboolean moraine_columns_is_shown (GtkColumnView *view, int id);
void moraine_columns_name (GtkColumnView *view, int id, const char *title);
void moraine_columns_show (GtkColumnView *view, int id, gboolean visible);

/* Marks the heading. The rows are sorted by whoever watches the view's sorter. */
void moraine_columns_sort (GtkColumnView *view, int id, gboolean descending);

/* NULL if the view is not sorted. */
const MoraineTableColumn *moraine_columns_get_sorted (GtkColumnView *view, gboolean *descending);

/* Headings take no keys, so this is the keyboard's way to sort: items in the @menu that @holder,
 * which holds the view, is about to show. */
void moraine_columns_offer_sorting (GtkColumnView *view, GtkWidget *holder, GMenu *menu);
