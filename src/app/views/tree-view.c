#include "app/views/tree-view.h"

#include "analysis/names.h"
#include "app/views/node-tooltip.h"
#include "app/views/tree-rows.h"
#include "app/widgets/cells.h"
#include "app/widgets/share-bar.h"
#include "app/widgets/table.h"

#define INDENT 16
#define MAX_INDENT 10 /* steps; beyond them a row tells its level by number */
#define NAME_ROOM 72
#define LONG_NAME_ROOM 4096

#define THRESHOLD_OPACITY 0.65
#define SHARE_BAR_WIDTH 24
#define SHARE_BAR_HEIGHT 7

enum
{
  FUNCTION,
  SIZE,
  SHARE,
  BEFORE,
  AFTER,
  CHANGE,
  LOCATION
};

struct _MoraineTreeView
{
  AdwBin parent_instance;
  MoraineState *state;
  const MoraineQuery *query;
  const MoraineTheme *theme;
  GSettings *settings;
  MoraineTable *table;
  MoraineTreeRows rows;
  guint name_room;
  gboolean starts_afresh; /* the next tree is not just another snapshot's */
};

G_DEFINE_FINAL_TYPE (MoraineTreeView, moraine_tree_view, ADW_TYPE_BIN)

static void
show_rows (MoraineTreeView *self, gboolean scroll)
{
  moraine_table_reload (self->table, self->rows.rows->len);
  moraine_table_select (self->table,
                        moraine_tree_rows_find (&self->rows, self->query->selection.node), scroll);
}

static void
set_expanded (MoraineTreeView *self, guint node, gboolean expanded, gboolean all)
{
  guint selected = self->query->selection.node;

  if (expanded)
    moraine_tree_rows_expand (&self->rows, node, all);
  else
    moraine_tree_rows_collapse (&self->rows, node);
  show_rows (self, FALSE);
  if (!expanded && selected > node && selected < self->rows.tree->nodes[node].end)
    moraine_state_select_node (self->state, node);
}

static void
toggle (MoraineTreeView *self, guint position)
{
  if (position < self->rows.rows->len)
    set_expanded (self, moraine_tree_rows_get (&self->rows, position)->node,
                  !moraine_tree_rows_get (&self->rows, position)->expanded, FALSE);
}

static void
on_expander_pressed (GtkGesture *gesture)
{
  GtkWidget *expander = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture));

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  toggle (MORAINE_TREE_VIEW (gtk_widget_get_ancestor (expander, moraine_tree_view_get_type ())),
          moraine_table_get_position (expander));
}

static GtkWidget *
create_function_cell (void)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *expander =
      g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                    "width-request", INDENT, NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect (click, "pressed", G_CALLBACK (on_expander_pressed), NULL);
  gtk_widget_add_controller (expander, GTK_EVENT_CONTROLLER (click));
  gtk_box_append (box, expander);
  gtk_box_append (box, moraine_share_bar_new (MORAINE_SWATCH, MORAINE_SWATCH));
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                     PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, NULL));
  return GTK_WIDGET (box);
}

static GtkWidget *
create_share_cell (void)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));
  GtkWidget *bar = moraine_share_bar_new (SHARE_BAR_WIDTH, SHARE_BAR_HEIGHT);

  gtk_widget_set_hexpand (bar, TRUE);
  gtk_box_append (box, bar);
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", 5, NULL));
  return GTK_WIDGET (box);
}

static void
describe_row_to_readers (GtkWidget *cell, const MoraineTree *tree, const MoraineTreeRow *row,
                         const MoraineCaption *caption)
{
  GtkAccessible *widget = GTK_ACCESSIBLE (moraine_table_get_row (cell));
  const MoraineNode *node = &tree->nodes[row->node];
  g_autofree char *size = tree->is_comparison ? moraine_format_change (moraine_node_change (node))
                                              : moraine_format_size (node->bytes);
  g_autofree char *label =
      /* Translators: for screen readers; a function, its size or change, and its depth */
      g_strdup_printf (_ ("%s, %s, level %u"), caption->function, size, node->depth);
  g_autofree char *located =
      g_strjoin (", ", label, *caption->location != '\0' ? caption->location : NULL, NULL);

  if (widget == NULL)
    return;
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, located,
                                  GTK_ACCESSIBLE_PROPERTY_LEVEL, node->depth, -1);
  gtk_accessible_update_state (
      widget, GTK_ACCESSIBLE_STATE_EXPANDED,
      moraine_tree_has_children (tree, row->node) ? row->expanded : GTK_ACCESSIBLE_VALUE_UNDEFINED,
      -1);
}

static void
fill_function (MoraineTreeView *self, const MoraineTreeRow *row, GtkWidget *cell)
{
  const MoraineTree *tree = self->rows.tree;
  const MoraineNode *node = &tree->nodes[row->node];
  GtkWidget *expander = gtk_widget_get_first_child (cell);
  GtkWidget *swatch = gtk_widget_get_next_sibling (expander);
  GtkWidget *label = gtk_widget_get_last_child (cell);
  g_auto (MoraineCaption) caption = { 0 };

  moraine_caption_init (&caption, tree, row->node, self->name_room);
  gtk_widget_set_margin_start (cell, MIN (row->indent, MAX_INDENT) * INDENT);
  gtk_image_set_from_icon_name (GTK_IMAGE (expander), !moraine_tree_has_children (tree, row->node)
                                                          ? NULL
                                                      : row->expanded ? "pan-down-symbolic"
                                                                      : "pan-end-symbolic");
  gtk_widget_set_opacity (swatch,
                          (node->flags & MORAINE_NODE_OWNER) && node->owner != MORAINE_NONE);
  moraine_share_bar_set (MORAINE_SHARE_BAR (swatch),
                         moraine_theme_get_owner_colour (self->theme, self->query->analysis->bands,
                                                         moraine_tree_get_owner (tree, row->node)),
                         1);
  moraine_cell_take_text (label, row->indent > MAX_INDENT
                                     ? g_strdup_printf ("[%u] %s", node->depth, caption.function)
                                     : g_strdup (caption.function));
  gtk_widget_set_opacity (label, (node->flags & MORAINE_NODE_BELOW_THRESHOLD) &&
                                         !self->theme->high_contrast
                                     ? THRESHOLD_OPACITY
                                     : 1);
  describe_row_to_readers (cell, tree, row, &caption);
}

/* Of the snapshot's total, as in the legend. */
static guint64
get_whole (MoraineTreeView *self)
{
  const MoraineQuery *query = self->query;

  return MAX (moraine_query_get_timeline (query)->totals[moraine_query_get_moment (query).index],
              self->rows.tree->nodes[0].bytes);
}

static char *
format_side (const MoraineNode *node, guint64 bytes)
{
  return bytes == 0 && (node->flags & MORAINE_NODE_UNCERTAIN) ? g_strdup (_ ("below threshold"))
                                                              : moraine_format_size (bytes);
}

static void
fill (gpointer owner, int column, guint position, GtkWidget *cell)
{
  MoraineTreeView *self = owner;
  const MoraineTreeRow *row = moraine_tree_rows_get (&self->rows, position);
  const MoraineNode *node = &self->rows.tree->nodes[row->node];
  g_auto (MoraineCaption) caption = { 0 };

  if (column == FUNCTION)
    {
      fill_function (self, row, cell);
    }
  else if (column == SHARE)
    {
      moraine_share_bar_set (
          MORAINE_SHARE_BAR (gtk_widget_get_first_child (cell)),
          moraine_theme_get_owner_colour (self->theme, self->query->analysis->bands,
                                          moraine_tree_get_owner (self->rows.tree, row->node)),
          (double) node->bytes / (double) MAX (get_whole (self), 1));
      moraine_cell_take_text (gtk_widget_get_last_child (cell),
                              moraine_format_share (node->bytes, get_whole (self)));
    }
  else if (column == CHANGE)
    {
      moraine_cell_set_change (cell, moraine_node_change (node),
                               (node->flags & MORAINE_NODE_UNCERTAIN) != 0);
    }
  else if (column == LOCATION)
    {
      moraine_caption_init (&caption, self->rows.tree, row->node, LONG_NAME_ROOM);
      moraine_cell_take_text (
          cell, g_strconcat (caption.location,
                             (node->flags & MORAINE_NODE_SEVERAL_LINES) && *caption.location != '\0'
                                 ? ", …"
                                 : "",
                             NULL));
      gtk_widget_add_css_class (cell, "dim-label");
    }
  else
    {
      moraine_cell_take_text (cell,
                              format_side (node, column == BEFORE ? node->before : node->bytes));
    }
}

static char *
describe (gpointer owner, guint position, char **detail)
{
  MoraineTreeView *self = owner;

  return moraine_node_tooltip_describe (
      self->rows.tree, moraine_tree_rows_get (&self->rows, position)->node, detail);
}

static gboolean
on_key (MoraineTreeView *self, guint key, guint code, GdkModifierType modifiers)
{
  guint position = moraine_table_get_selected (self->table);
  gboolean opens = key == GDK_KEY_Right || key == GDK_KEY_plus || key == GDK_KEY_asterisk;
  gboolean closes = key == GDK_KEY_Left || key == GDK_KEY_minus;
  gboolean starts = key == GDK_KEY_Down && position == MORAINE_NONE;
  MoraineTreeRow row;

  if ((modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) || !(opens || closes || starts) ||
      self->rows.rows->len == 0)
    return GDK_EVENT_PROPAGATE;
  row = *moraine_tree_rows_get (&self->rows, position != MORAINE_NONE ? position : 0);

  if (position == MORAINE_NONE)
    moraine_state_select_node (self->state, row.node);
  else if (key == GDK_KEY_asterisk || (key == GDK_KEY_Right && (modifiers & GDK_SHIFT_MASK)))
    set_expanded (self, row.node, TRUE, TRUE);
  else if (opens != row.expanded)
    set_expanded (self, row.node, opens, FALSE);
  else if (opens || self->rows.tree->nodes[row.node].depth > 1)
    moraine_state_select_node (self->state,
                               opens ? row.node + 1 : self->rows.tree->nodes[row.node].parent);
  return GDK_EVENT_STOP;
}

static void
on_selected (MoraineTreeView *self, guint position)
{
  moraine_state_select_node (self->state, moraine_tree_rows_get (&self->rows, position)->node);
}

static void
on_selection_changed (MoraineTreeView *self)
{
  guint node = self->query->selection.node;

  if (self->rows.tree != moraine_state_get_tree (self->state))
    return;
  if (node != MORAINE_NONE && moraine_tree_rows_find (&self->rows, node) == MORAINE_NONE)
    {
      moraine_tree_rows_reveal (&self->rows, node);
      moraine_table_reload (self->table, self->rows.rows->len);
    }
  moraine_table_select (self->table, moraine_tree_rows_find (&self->rows, node), TRUE);
}

static void
on_tree_changed (MoraineTreeView *self)
{
  MoraineTree *tree = moraine_state_get_tree (self->state);
  gboolean comparing = tree != NULL && tree->is_comparison;
  gboolean afresh = self->starts_afresh && tree != NULL;

  moraine_tree_rows_set_tree (&self->rows, tree);
  if (afresh)
    moraine_tree_rows_reset (&self->rows);
  /* A baseline that was just marked is compared with itself, and has no largest change yet. */
  self->starts_afresh &=
      !afresh || (comparing && tree->n_nodes > 1 && moraine_node_weight (&tree->nodes[1]) == 0);

  moraine_table_reload (self->table,
                        MIN (self->rows.rows->len, moraine_table_get_n_rows (self->table)));
  for (int column = SIZE; column <= CHANGE; column++)
    moraine_table_show_column (self->table, column, comparing == (column >= BEFORE));
  moraine_table_reload (self->table, self->rows.rows->len);
  if (afresh)
    moraine_table_select (self->table, 0, TRUE);
  on_selection_changed (self);
}

static void
start_afresh (MoraineTreeView *self)
{
  self->starts_afresh = TRUE;
}

static void
on_style_changed (MoraineTreeView *self)
{
  self->name_room =
      g_settings_get_boolean (self->settings, "shorten-names") ? NAME_ROOM : LONG_NAME_ROOM;
  moraine_table_reload (self->table, self->rows.rows->len);
}

static gboolean
grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (MORAINE_TREE_VIEW (widget)->table));
}

static void
finalize (GObject *object)
{
  moraine_tree_rows_clear (&MORAINE_TREE_VIEW (object)->rows);
  g_object_unref (MORAINE_TREE_VIEW (object)->settings);
  G_OBJECT_CLASS (moraine_tree_view_parent_class)->finalize (object);
}

static void
moraine_tree_view_class_init (MoraineTreeViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = grab_focus;
}

static void
moraine_tree_view_init (MoraineTreeView *self)
{
  static const MoraineTableColumn columns[] = {
    { N_ ("Function"), FUNCTION, -18, .create = create_function_cell },
    { N_ ("Size"), SIZE, 9, TRUE },
    { N_ ("Share"), SHARE, 15, TRUE, .create = create_share_cell },
    { N_ ("Before"), BEFORE, 13, TRUE },
    { N_ ("After"), AFTER, 13, TRUE },
    { N_ ("Change"), CHANGE, 13, TRUE },
    { N_ ("Location"), LOCATION, 14, .least_share = 0.18 },
  };
  GtkEventController *keys = gtk_event_controller_key_new ();

  moraine_tree_rows_init (&self->rows);
  self->starts_afresh = TRUE;
  self->table = moraine_table_new (_ ("Call tree"), columns, G_N_ELEMENTS (columns), fill, describe,
                                   "row-menu", self);
  g_object_connect (self->table, "swapped-signal::selected", on_selected, self,
                    "swapped-signal::activated", toggle, self, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

GtkWidget *
moraine_tree_view_new (MoraineState *state, GSettings *settings)
{
  MoraineTreeView *self = g_object_new (moraine_tree_view_get_type (), NULL);

  self->state = state;
  self->query = moraine_state_get_query (state);
  self->theme = moraine_state_get_theme (state);
  self->settings = g_object_ref (settings);
  g_signal_connect_object (settings, "changed::shorten-names", G_CALLBACK (on_style_changed), self,
                           G_CONNECT_SWAPPED);
  moraine_state_watch (state, MORAINE_CHANGED_THEME, G_CALLBACK (on_style_changed), self);
  moraine_state_watch (
      state, MORAINE_CHANGED_TREE_KIND | MORAINE_CHANGED_SEARCH | MORAINE_CHANGED_BASELINE,
      G_CALLBACK (start_afresh), self);
  moraine_state_watch (state, MORAINE_CHANGED_TREE, G_CALLBACK (on_tree_changed), self);
  moraine_state_watch (state, MORAINE_CHANGED_SELECTION, G_CALLBACK (on_selection_changed), self);
  on_style_changed (self);
  return GTK_WIDGET (self);
}
