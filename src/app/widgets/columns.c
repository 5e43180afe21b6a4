#include "app/widgets/columns.h"

#include <glib/gi18n.h>

#include "app/widgets/accessible.h"

#define CELL_PADDING 14
#define SORT_ARROW 20

static const MoraineTableColumn *
get_description (gpointer object)
{
  return g_object_get_data (object, "column");
}

/* NULL past the last. */
static GtkColumnViewColumn *
get_at (GtkColumnView *view, guint position)
{
  g_autoptr (GtkColumnViewColumn) found =
      g_list_model_get_item (gtk_column_view_get_columns (view), position);

  return found; /* the view keeps it */
}

static GtkColumnViewColumn *
find (GtkColumnView *view, int id)
{
  GtkColumnViewColumn *column = get_at (view, 0);

  for (guint i = 1; column != NULL && get_description (column)->id != id; i++)
    column = get_at (view, i);
  return column;
}

static int
measure_text (GtkColumnView *view, const char *text)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (view), text);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

/* The widest cells so far. They only grow, so that the columns hold still. */
typedef struct
{
  int first;
  int yielding;
  gboolean have_grown;
} Needs;

static Needs *
get_needs (GtkColumnView *view)
{
  if (g_object_get_data (G_OBJECT (view), "needs") == NULL)
    g_object_set_data_full (G_OBJECT (view), "needs", g_new0 (Needs, 1), g_free);
  return g_object_get_data (G_OBJECT (view), "needs");
}

/* What the other columns leave of the view to the first, and @with_yielding to that one too. */
static int
measure_rest (GtkColumnView *view, gboolean with_yielding)
{
  int rest = gtk_widget_get_width (GTK_WIDGET (view));
  GtkColumnViewColumn *column;

  for (guint i = 1; (column = get_at (view, i)) != NULL; i++)
    if (!with_yielding || !get_description (column)->yields)
      rest -= MAX (gtk_column_view_column_get_fixed_width (column), 0);
  return rest;
}

int
moraine_columns_ask_room (GtkColumnView *view, int width)
{
  Needs *needs = get_needs (view);

  needs->have_grown |= width > needs->first;
  needs->first = MAX (needs->first, width);
  return gtk_widget_get_width (GTK_WIDGET (view)) > 0 ? measure_rest (view, FALSE) - CELL_PADDING
                                                      : G_MAXINT;
}

void
moraine_columns_note_need (GtkColumnView *view, int width)
{
  Needs *needs = get_needs (view);

  *needs = width > 0 ? (Needs){ needs->first, MAX (needs->yielding, width),
                                needs->have_grown || width > needs->yielding }
                     : (Needs){ 0 };
}

gboolean
moraine_columns_must_fit (GtkColumnView *view)
{
  gboolean have_grown = get_needs (view)->have_grown;

  get_needs (view)->have_grown = FALSE;
  return have_grown;
}

/* A translated heading may be wider than the figures under it. */
static int
measure (GtkColumnView *view, const MoraineTableColumn *column)
{
  int heading = measure_text (view, _ (column->title)) + (column->sortable ? SORT_ARROW : 0);
  int cell = ABS (column->width) * measure_text (view, "0");
  int share = (int) (column->least_share * gtk_widget_get_width (GTK_WIDGET (view)));

  if (column->yields)
    return MAX (
        heading + CELL_PADDING,
        MIN (get_needs (view)->yielding + CELL_PADDING,
             MAX (share, measure_rest (view, TRUE) - get_needs (view)->first - CELL_PADDING)));
  return MAX (MAX (heading, cell) + CELL_PADDING, share);
}

static GtkWidget *
get_header (GtkColumnView *view)
{
  return gtk_widget_get_first_child (GTK_WIDGET (view));
}

/* GTK has no setting for this: the heading is the first child of the last title in the header. */
static void
align_last_heading (GtkColumnView *view)
{
  GtkWidget *title = gtk_widget_get_last_child (get_header (view));

  gtk_widget_set_halign (gtk_widget_get_first_child (title), GTK_ALIGN_END);
}

/* GTK 4.8 does not tell by which column a view is sorted. So each column's sorter sorts nothing,
 * but leaves its column in the probe that it is asked to compare. */
static int
answer_probe (gconstpointer probe, gconstpointer other, gpointer column)
{
  g_object_set_data ((GObject *) probe, "column", column);
  return -1;
}

void
moraine_columns_add (GtkColumnView *view, const MoraineTableColumn *column,
                     GtkListItemFactory *factory)
{
  g_autoptr (GtkColumnViewColumn) added = gtk_column_view_column_new (_ (column->title), factory);

  g_object_set_data (G_OBJECT (added), "column", (gpointer) column);
  gtk_column_view_column_set_fixed_width (added, measure (view, column));
  gtk_column_view_column_set_expand (added, column->width < 0);
  gtk_column_view_column_set_resizable (added, TRUE);
  if (column->sortable)
    {
      g_autoptr (GtkCustomSorter) sorter =
          gtk_custom_sorter_new (answer_probe, (gpointer) column, NULL);

      gtk_column_view_column_set_sorter (added, GTK_SORTER (sorter));
    }

  gtk_column_view_append_column (view, added);
  /* Translators: for screen readers; the row above a table */
  moraine_accessible_set_name (get_header (view), _ ("Column headings"));
  if (column->is_figure && column->create == NULL)
    align_last_heading (view);
}

static void
update_column (GtkColumnView *view, GtkColumnViewColumn *column)
{
  const MoraineTableColumn *description = get_description (column);
  int width = gtk_widget_get_width (GTK_WIDGET (view));
  gboolean visible = g_object_get_data (G_OBJECT (column), "unwanted") == NULL &&
                     (width == 0 || width >= description->least_view * measure_text (view, "0"));

  /* GTK 4.8 keeps room for a hidden column that has a fixed width. */
  if (visible != gtk_column_view_column_get_visible (column) || description->least_share > 0)
    gtk_column_view_column_set_fixed_width (column, visible ? measure (view, description) : -1);
  gtk_column_view_column_set_visible (column, visible);
}

void
moraine_columns_fit (GtkColumnView *view)
{
  GtkColumnViewColumn *column;

  for (guint i = 0; (column = get_at (view, i)) != NULL; i++)
    update_column (view, column);
}

gboolean
moraine_columns_is_shown (GtkColumnView *view, int id)
{
  return gtk_column_view_column_get_visible (find (view, id));
}

void
moraine_columns_show (GtkColumnView *view, int id, gboolean visible)
{
  g_object_set_data (G_OBJECT (find (view, id)), "unwanted", GINT_TO_POINTER (!visible));
  update_column (view, find (view, id));
}

void
moraine_columns_name (GtkColumnView *view, int id, const char *title)
{
  gtk_column_view_column_set_title (find (view, id), title);
}

void
moraine_columns_sort (GtkColumnView *view, int id, gboolean descending)
{
  gtk_column_view_sort_by_column (view, NULL, GTK_SORT_ASCENDING);
  gtk_column_view_sort_by_column (view, find (view, id),
                                  descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

const MoraineTableColumn *
moraine_columns_get_sorted (GtkColumnView *view, gboolean *descending)
{
  g_autoptr (GObject) probe = g_object_new (G_TYPE_OBJECT, NULL);

  *descending =
      gtk_sorter_compare (gtk_column_view_get_sorter (view), probe, view) == GTK_ORDERING_LARGER;
  return get_description (probe);
}

static void
change_column (GSimpleAction *action, GVariant *id, gpointer view)
{
  moraine_columns_sort (view, g_variant_get_int32 (id),
                        get_description (find (view, g_variant_get_int32 (id)))->is_figure);
}

static void
reverse (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  gboolean descending;
  const MoraineTableColumn *column = moraine_columns_get_sorted (view, &descending);

  moraine_columns_sort (view, column->id, !descending);
}

void
moraine_columns_offer_sorting (GtkColumnView *view, GtkWidget *holder, GMenu *menu)
{
  gboolean descending;
  const MoraineTableColumn *sorted = moraine_columns_get_sorted (view, &descending);
  g_autofree char *state = sorted != NULL ? g_strdup_printf ("%d", sorted->id) : NULL;
  const GActionEntry entries[] = { { "by", NULL, "i", state, change_column },
                                   { "reverse", reverse } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GMenu) choices = g_menu_new ();
  GtkColumnViewColumn *column;

  if (sorted == NULL)
    return;

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), view);
  gtk_widget_insert_action_group (holder, "sort", G_ACTION_GROUP (actions));
  for (guint i = 0; (column = get_at (view, i)) != NULL; i++)
    {
      g_autofree char *action = g_strdup_printf ("sort.by(%d)", get_description (column)->id);

      if (get_description (column)->sortable && gtk_column_view_column_get_visible (column))
        g_menu_append (choices, gtk_column_view_column_get_title (column), action);
    }

  g_menu_append (choices, _ ("_Reverse Order"), "sort.reverse");

  /* Translators: heads a list of a table's columns, in a menu */
  g_menu_append_section (menu, _ ("Sort By"), G_MENU_MODEL (choices));
}
