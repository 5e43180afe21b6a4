#include "app/widgets/table.h"

#include <gtk/gtk.h>

#include "app/widgets/accessible.h"
#include "app/widgets/menu.h"
#include "app/widgets/positions.h"
#include "app/widgets/tooltip.h"

/* Scrolls a table to a row and gives that row the focus, which in GTK 4.8 can be done only once
 * the row has been laid out. */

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
static GtkWidget *
table_focus_get (const MoraineTableFocus *self)
{
  GtkRoot *root = gtk_widget_get_root (self->table);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  if (focus == NULL || focus == self->table)
    return focus;
  return gtk_widget_is_ancestor (focus, GTK_WIDGET (self->view)) ? focus : NULL;
}

/* The table keeps the focus itself, until there is a row to scroll to. */
static void
table_focus_hold (MoraineTableFocus *self)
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
  gboolean has_focus = table_focus_get (self) != NULL;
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

/* Acts in a later frame, and only on the last of several requests. The focus goes along if it is
 * then in the table. */
static void
table_focus_scroll_to (MoraineTableFocus *self, guint position)
{
  if (position == GTK_INVALID_LIST_POSITION || !gtk_widget_get_mapped (self->table))
    return;

  self->target = position;
  if (self->tick == 0)
    self->tick = gtk_widget_add_tick_callback (self->table, scroll_now, self, NULL);
}

struct _MoraineTable
{
  AdwBin parent_instance;
  GtkColumnView *view;
  GtkSingleSelection *selection;
  MorainePositions *positions;
  const MoraineTableColumn *naming_column; /* or NULL */
  MoraineFillFunc fill;
  MoraineDescribeFunc describe;
  gpointer owner;
  GHashTable *bound; /* GtkListItem to its MoraineTableColumn */
  guint n_rows;
  gboolean quiet;
  gboolean awaits_fit;
  MoraineTableFocus focus;
};

G_DEFINE_FINAL_TYPE (MoraineTable, moraine_table, ADW_TYPE_BIN)

static const MoraineTableColumn *
get_column (gpointer factory)
{
  return g_object_get_data (factory, "column");
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  const MoraineTableColumn *column = get_column (factory);
  GtkWidget *cell =
      column->create != NULL
          ? column->create ()
          : g_object_new (GTK_TYPE_LABEL, "xalign", column->is_figure ? 1.0 : 0.0, "ellipsize",
                          column->yields ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_MIDDLE,
                          "single-line-mode", TRUE, NULL);

  if (column->is_figure)
    gtk_widget_add_css_class (cell, "numeric");
  g_object_set_data (G_OBJECT (cell), "item", item);
  gtk_list_item_set_child (item, cell);
}

GtkWidget *
moraine_table_get_row (GtkWidget *cell)
{
  GtkWidget *holder = gtk_widget_get_parent (cell);

  return holder != NULL ? gtk_widget_get_parent (holder) : NULL;
}

static void
name_row (MoraineTable *self, guint position, GtkWidget *row)
{
  g_autofree char *detail = NULL;
  g_autofree char *text = self->describe (self->owner, position, &detail);

  moraine_accessible_announce (row, text, detail);
}

static void on_width_changed (GtkWidget *view);

static void
fill_cell (gpointer item, gpointer data, gpointer table)
{
  MoraineTable *self = table;
  const MoraineTableColumn *column = data;
  guint position = gtk_list_item_get_position (item);
  GtkWidget *cell = gtk_list_item_get_child (item);

  if (position >= self->n_rows || !moraine_columns_is_shown (self->view, column->id))
    return;

  self->fill (self->owner, column->id, position, cell);
  if (column->yields)
    {
      int natural;

      gtk_widget_measure (cell, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &natural, NULL, NULL);
      moraine_columns_note_need (self->view, MAX (natural, 1));
    }
  if (moraine_columns_must_fit (self->view))
    on_width_changed (GTK_WIDGET (self->view));
  if (column == self->naming_column && moraine_table_get_row (cell) != NULL)
    name_row (self, position, moraine_table_get_row (cell));
}

static void
on_bind (MoraineTable *self, GtkListItem *item, GtkListItemFactory *factory)
{
  g_hash_table_insert (self->bound, item, (gpointer) get_column (factory));
  fill_cell (item, (gpointer) get_column (factory), self);
}

static void
on_unbind (MoraineTable *self, GtkListItem *item)
{
  g_hash_table_remove (self->bound, item);
}

static void
on_sorter_changed (MoraineTable *self)
{
  gboolean descending;
  const MoraineTableColumn *column = moraine_columns_get_sorted (self->view, &descending);

  if (column != NULL)
    g_signal_emit_by_name (self, "sorted", column->id, descending);
}

static void
extend_menu (GtkWidget *widget, GMenu *menu)
{
  moraine_columns_offer_sorting (MORAINE_TABLE (widget)->view, widget, menu);
}

static void
add_column (MoraineTable *self, const MoraineTableColumn *column)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_object_set_data (G_OBJECT (factory), "column", (gpointer) column);
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  g_signal_connect_object (factory, "bind", G_CALLBACK (on_bind), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (on_unbind), self, G_CONNECT_SWAPPED);
  moraine_columns_add (self->view, column, factory);
}

guint
moraine_table_get_position (GtkWidget *widget)
{
  /* Between a row and its cell's child lies GTK's own cell, which has the padding. */
  for (; widget != NULL && !GTK_IS_LIST_VIEW (widget); widget = gtk_widget_get_parent (widget))
    for (GtkWidget *inner = widget; inner != NULL; inner = gtk_widget_get_first_child (inner))
      if (g_object_get_data (G_OBJECT (inner), "item") != NULL)
        return gtk_list_item_get_position (g_object_get_data (G_OBJECT (inner), "item"));
  return G_MAXUINT;
}

static guint
find_position (MoraineTable *self, double x, double y)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);

  return picked != NULL && gtk_widget_get_ancestor (picked, GTK_TYPE_LIST_VIEW) != NULL
             ? moraine_table_get_position (picked)
             : G_MAXUINT;
}

static void
select_at (GtkWidget *widget, double x, double y)
{
  MoraineTable *self = MORAINE_TABLE (widget);
  guint position = find_position (self, x, y);

  if (position < self->n_rows)
    gtk_single_selection_set_selected (self->selection, position);
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  MoraineTable *self = MORAINE_TABLE (widget);
  guint position = keyboard ? moraine_table_get_selected (self) : find_position (self, x, y);
  g_autofree char *detail = NULL;
  g_autofree char *text =
      position < self->n_rows ? self->describe (self->owner, position, &detail) : NULL;

  if (text != NULL)
    moraine_tooltip_set (tooltip, text, detail);
  return text != NULL;
}

static gboolean
fit_columns (GtkWidget *view, GdkFrameClock *clock, gpointer data)
{
  MoraineTable *self = MORAINE_TABLE (gtk_widget_get_ancestor (view, moraine_table_get_type ()));

  self->awaits_fit = FALSE;
  moraine_columns_fit (GTK_COLUMN_VIEW (view));
  g_hash_table_foreach (self->bound, fill_cell, self);
  return G_SOURCE_REMOVE;
}

/* This comes during a layout, which is no time to ask for another. */
static void
on_width_changed (GtkWidget *view)
{
  MoraineTable *self = MORAINE_TABLE (gtk_widget_get_ancestor (view, moraine_table_get_type ()));

  if (self == NULL || self->awaits_fit)
    return;
  self->awaits_fit = TRUE;
  gtk_widget_add_tick_callback (view, fit_columns, NULL, NULL);
}

static void
on_selection_changed (MoraineTable *self)
{
  if (!self->quiet && moraine_table_get_selected (self) < self->n_rows)
    g_signal_emit_by_name (self, "selected", moraine_table_get_selected (self));
}

static void
on_activate (MoraineTable *self, guint position)
{
  g_signal_emit_by_name (self, "activated", position);
}

static GtkWidget *
find_row (GtkWidget *widget, guint position)
{
  GHashTableIter iter;
  gpointer item;

  g_hash_table_iter_init (&iter, MORAINE_TABLE (widget)->bound);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    if (gtk_list_item_get_position (item) == position)
      return moraine_table_get_row (gtk_list_item_get_child (item));
  return NULL;
}

static void
scroll_to_selection (MoraineTable *self)
{
  table_focus_scroll_to (&self->focus, moraine_table_get_selected (self) < self->n_rows
                                           ? moraine_table_get_selected (self)
                                           : 0);
}

static gboolean
grab_focus (GtkWidget *widget)
{
  table_focus_hold (&MORAINE_TABLE (widget)->focus);
  scroll_to_selection (MORAINE_TABLE (widget));
  return TRUE;
}

/* Tab stops once at a table, and not at each of its rows. */
static gboolean
move_focus (GtkWidget *widget, GtkDirectionType direction)
{
  MoraineTable *self = MORAINE_TABLE (widget);

  if (gtk_widget_get_focus_child (widget) == NULL && !gtk_widget_is_focus (widget))
    return self->n_rows > 0 && grab_focus (widget);
  if (direction <= GTK_DIR_TAB_BACKWARD && table_focus_get (&self->focus) != NULL)
    return FALSE;
  return GTK_WIDGET_CLASS (moraine_table_parent_class)->focus (widget, direction);
}

static void
map (GtkWidget *widget)
{
  MoraineTable *self = MORAINE_TABLE (widget);

  GTK_WIDGET_CLASS (moraine_table_parent_class)->map (widget);
  self->focus.settling = TRUE;
  table_focus_scroll_to (&self->focus, moraine_table_get_selected (self));
}

void
moraine_table_reload (MoraineTable *self, guint n_rows)
{
  GtkWidget *focus = table_focus_get (&self->focus);

  if (focus != NULL && focus != GTK_WIDGET (self) && moraine_table_get_position (focus) >= n_rows)
    table_focus_hold (&self->focus);

  self->focus.settling |= self->n_rows == 0;
  if (n_rows == 0)
    moraine_columns_note_need (self->view, 0);
  self->quiet = TRUE;
  self->n_rows = n_rows;
  g_hash_table_foreach (self->bound, fill_cell, self);
  moraine_positions_set_count (self->positions, n_rows);
  self->quiet = FALSE;

  if (gtk_widget_is_focus (GTK_WIDGET (self)))
    scroll_to_selection (self);
}

void
moraine_table_select (MoraineTable *self, guint position, gboolean scroll)
{
  self->quiet = TRUE;
  gtk_single_selection_set_selected (self->selection, position);
  self->quiet = FALSE;
  if (scroll)
    table_focus_scroll_to (&self->focus, position);
}

guint
moraine_table_get_n_rows (MoraineTable *self)
{
  return self->n_rows;
}

guint
moraine_table_get_selected (MoraineTable *self)
{
  return gtk_single_selection_get_selected (self->selection);
}

void
moraine_table_show_column (MoraineTable *self, int id, gboolean visible)
{
  moraine_columns_show (self->view, id, visible);
  on_width_changed (GTK_WIDGET (self->view));
}

void
moraine_table_name_column (MoraineTable *self, int id, const char *title)
{
  moraine_columns_name (self->view, id, title);
}

void
moraine_table_sort (MoraineTable *self, int id, gboolean descending)
{
  moraine_columns_sort (self->view, id, descending);
}

static void
finalize (GObject *object)
{
  g_hash_table_unref (MORAINE_TABLE (object)->bound);
  G_OBJECT_CLASS (moraine_table_parent_class)->finalize (object);
}

static void
moraine_table_class_init (MoraineTableClass *klass)
{
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  GTK_WIDGET_CLASS (klass)->map = map;
  GTK_WIDGET_CLASS (klass)->focus = move_focus;
  GTK_WIDGET_CLASS (klass)->grab_focus = grab_focus;
  GTK_WIDGET_CLASS (klass)->query_tooltip = query_tooltip;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_GROUP);
  g_signal_new ("selected", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
  g_signal_new ("activated", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
  g_signal_new ("sorted", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_INT,
                G_TYPE_BOOLEAN);
}

static void
moraine_table_init (MoraineTable *self)
{
  self->bound = g_hash_table_new (NULL, NULL);
  self->positions = moraine_positions_new ();
  self->selection = gtk_single_selection_new (G_LIST_MODEL (self->positions));
  gtk_single_selection_set_autoselect (self->selection, FALSE);
  gtk_single_selection_set_can_unselect (self->selection, TRUE);
  self->view = GTK_COLUMN_VIEW (gtk_column_view_new (GTK_SELECTION_MODEL (self->selection)));
  self->focus = (MoraineTableFocus){ GTK_WIDGET (self), self->view, find_row };
  gtk_column_view_set_reorderable (self->view, FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "data-table");
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                                   "hexpand", TRUE, "vexpand", TRUE, NULL));

  g_signal_connect_object (self->selection, "notify::selected", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed",
                           G_CALLBACK (on_sorter_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view)),
                           "notify::page-size", G_CALLBACK (on_width_changed), self->view,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_activate), self);
}

MoraineTable *
moraine_table_new (const char *name, const MoraineTableColumn *columns, guint n_columns,
                   MoraineFillFunc fill, MoraineDescribeFunc describe, const char *menu_id,
                   gpointer owner)
{
  MoraineTable *self = g_object_new (moraine_table_get_type (), "has-tooltip", TRUE, NULL);

  self->naming_column = columns->create == NULL ? columns : NULL;
  self->fill = fill;
  self->describe = describe;
  self->owner = owner;
  for (guint i = 0; i < n_columns; i++)
    add_column (self, &columns[i]);
  moraine_accessible_set_name (GTK_WIDGET (self), name);
  moraine_accessible_set_name (GTK_WIDGET (self->view), name);
  if (menu_id != NULL)
    moraine_menu_attach (GTK_WIDGET (self), (MoraineMenu){ menu_id, select_at, extend_menu });
  return self;
}

gboolean
moraine_table_grab_focus_of_parent (GtkWidget *bin)
{
  return gtk_widget_grab_focus (adw_bin_get_child (ADW_BIN (bin)));
}
