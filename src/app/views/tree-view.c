#include "app/views/tree-view.h"

#include <glib/gi18n.h>

#include "app/views/tree-cell.h"
#include "app/widgets/table.h"
#include "render/node-tooltip.h"

#define NAME_ROOM 72
#define LONG_NAME_ROOM 4096

/* The largest owner starts expanded, unless it is the runtime, or that leaves more rows than this
 * above the small ones. */
#define ROWS_IN_VIEW 8
#define LARGE_SHARE 0.02

struct _MoraineTreeView
{
  AdwBin parent_instance;
  MoraineState *state;
  const MoraineQuery *query;
  GSettings *settings;
  MoraineTable *table;
  MoraineTreeRows rows;
  guint name_room;
  guint n_splits;
  guint baseline_version;
  MorainePairing pairing;
  GStrv opened; /* the path of a row that was expanded only because its band was selected */
  gboolean starts_afresh;   /* the next tree is not just another snapshot's */
  gboolean is_new_timeline; /* the next tree is of a file that has grown, or of another */
  gboolean is_rearranged;   /* by the user, since the rows were reset */
  char *first;              /* the name of the first row when they were reset; or NULL */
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

  self->is_rearranged = TRUE;
  if (expanded)
    moraine_tree_rows_expand (&self->rows, node, all);
  else
    moraine_tree_rows_collapse (&self->rows, node);
  show_rows (self, FALSE);
  if (!expanded && selected > node && selected < self->rows.tree->nodes[node].end)
    moraine_choices_select_node (self->state->choices, node);
  moraine_state_commit (self->state);
}

static void
toggle (MoraineTreeView *self, guint position)
{
  if (position < self->rows.rows->len &&
      moraine_tree_rows_get (&self->rows, position)->has_expander)
    set_expanded (self, moraine_tree_rows_get (&self->rows, position)->node,
                  !moraine_tree_rows_get (&self->rows, position)->expanded, FALSE);
}

static void
activate (MoraineTreeView *self, guint position)
{
  if (position >= self->rows.rows->len ||
      moraine_tree_rows_get (&self->rows, position)->fold.length == 1)
    {
      toggle (self, position);
      return;
    }
  self->is_rearranged = TRUE;
  moraine_tree_rows_unfold (&self->rows, moraine_tree_rows_get (&self->rows, position)->node);
  show_rows (self, FALSE);
}

static void
on_expander_pressed (GtkGesture *gesture)
{
  GtkWidget *expander = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture));
  MoraineTreeView *self =
      MORAINE_TREE_VIEW (gtk_widget_get_ancestor (expander, moraine_tree_view_get_type ()));
  guint position = moraine_table_get_position (expander);

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  if (position < self->rows.rows->len && moraine_tree_rows_get (&self->rows, position)->expanded &&
      moraine_tree_rows_get (&self->rows, position)->has_expander)
    toggle (self, position);
  else
    activate (self, position);
}

static GtkWidget *
create_function_cell (void)
{
  GtkWidget *cell = moraine_tree_cell_new_function ();
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect (click, "pressed", G_CALLBACK (on_expander_pressed), NULL);
  gtk_widget_add_controller (gtk_widget_get_first_child (cell), GTK_EVENT_CONTROLLER (click));
  return cell;
}

static void
fill (gpointer owner, int column, guint position, GtkWidget *cell)
{
  MoraineTreeView *self = owner;

  moraine_tree_cell_fill (cell, column,
                          &(MoraineTreeCell){ self->state, self->rows.tree,
                                              moraine_tree_rows_get (&self->rows, position),
                                              self->name_room });
}

static char *
describe (gpointer owner, guint position, char **detail)
{
  MoraineTreeView *self = owner;
  const MoraineTreeRow *row = moraine_tree_rows_get (&self->rows, position);

  return moraine_node_tooltip_describe (self->rows.tree, row->node, row->fold, detail);
}

static void
on_selected (MoraineTreeView *self, guint position)
{
  moraine_choices_select_node (self->state->choices,
                               moraine_tree_rows_get (&self->rows, position)->node);
  moraine_state_commit (self->state);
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
    moraine_choices_select_node (self->state->choices, row.node);
  else if (key == GDK_KEY_asterisk || (key == GDK_KEY_Right && (modifiers & GDK_SHIFT_MASK)))
    set_expanded (self, row.node, TRUE, TRUE);
  else if (row.has_expander && opens != row.expanded)
    set_expanded (self, row.node, opens, FALSE);
  else if (opens && row.fold.length > 1)
    activate (self, position);
  else if (opens && row.expanded)
    on_selected (self, position + 1);
  else if (closes && moraine_tree_rows_find_parent (&self->rows, position) != MORAINE_NONE)
    on_selected (self, moraine_tree_rows_find_parent (&self->rows, position));
  moraine_state_commit (self->state);
  return GDK_EVENT_STOP;
}

/* The row of a selected band opens, and closes again when the next is selected. */
static void
open_band_row (MoraineTreeView *self)
{
  const MoraineSelection *selection = &self->query->selection;
  guint earlier = self->opened != NULL
                      ? moraine_tree_find_path (self->rows.tree, (const char *const *) self->opened)
                      : MORAINE_NONE;
  guint position;

  if (selection->kind == MORAINE_SELECTED_ROW)
    g_clear_pointer (&self->opened, g_strfreev);
  if (selection->kind != MORAINE_SELECTED_BAND || self->query->tree_kind != MORAINE_TREE_OWNERS ||
      earlier == selection->node)
    return;

  g_clear_pointer (&self->opened, g_strfreev);
  if (earlier != MORAINE_NONE)
    moraine_tree_rows_collapse (&self->rows, earlier);
  position = moraine_tree_rows_find (&self->rows, selection->node);
  if (position != MORAINE_NONE && !moraine_tree_rows_get (&self->rows, position)->expanded)
    {
      moraine_tree_rows_expand (&self->rows, selection->node, FALSE);
      self->opened = g_strdupv (selection->path);
    }
  moraine_table_reload (self->table, self->rows.rows->len);
}

static void
reset_rows (MoraineTreeView *self)
{
  const MoraineTree *tree = self->rows.tree;
  guint n_large = 0;
  guint n_owners;

  g_clear_pointer (&self->opened, g_strfreev);
  g_free (self->first);
  self->first = tree->n_nodes > 1 ? g_strdup (moraine_tree_get_name (tree, 1)) : NULL;
  self->is_rearranged = FALSE;
  moraine_tree_rows_reset (&self->rows, self->query->tree_kind != MORAINE_TREE_OWNERS);
  if (self->query->tree_kind != MORAINE_TREE_OWNERS || tree->n_nodes == 1 ||
      moraine_analysis_is_runtime (self->query->analysis, self->first))
    return;

  for (guint node = 1; node < tree->n_nodes; node = tree->nodes[node].end)
    n_large += (double) moraine_node_weight (&tree->nodes[node]) >=
               LARGE_SHARE * (double) moraine_node_weight (&tree->nodes[1]);
  n_owners = self->rows.rows->len;
  moraine_tree_rows_expand (&self->rows, 1, FALSE);
  if (n_large > 1 && self->rows.rows->len - n_owners + n_large > ROWS_IN_VIEW)
    moraine_tree_rows_collapse (&self->rows, 1);
}

static void
on_selection_changed (MoraineTreeView *self)
{
  guint node = self->query->selection.node;

  if (self->rows.tree != moraine_state_get_tree (self->state))
    return;
  if (self->rows.tree != NULL)
    open_band_row (self);
  if (node != MORAINE_NONE && moraine_tree_rows_find (&self->rows, node) == MORAINE_NONE)
    {
      moraine_tree_rows_reveal (&self->rows, node);
      moraine_table_reload (self->table, self->rows.rows->len);
    }
  moraine_table_select (self->table, moraine_tree_rows_find (&self->rows, node), TRUE);
}

/* While a file grows, the first row is kept open until the user makes a choice. */
static gboolean
has_new_first_row (MoraineTreeView *self, const MoraineTree *tree)
{
  return self->is_new_timeline && !self->is_rearranged &&
         self->query->selection.node == MORAINE_NONE && tree->n_nodes > 1 &&
         g_strcmp0 (self->first, moraine_tree_get_name (tree, 1)) != 0;
}

static void
on_tree_changed (MoraineTreeView *self)
{
  MoraineTree *tree = moraine_state_get_tree (self->state);
  gboolean comparing = tree != NULL && tree->is_comparison;
  gboolean afresh = tree != NULL && (self->starts_afresh || has_new_first_row (self, tree));

  self->is_new_timeline &= tree == NULL;
  moraine_tree_rows_set_tree (&self->rows, tree);
  if (afresh)
    reset_rows (self);
  /* A baseline that was just marked is compared with itself, and has no largest change yet. */
  self->starts_afresh &=
      !afresh || (comparing && tree->n_nodes > 1 && moraine_node_weight (&tree->nodes[1]) == 0);

  moraine_table_reload (self->table,
                        MIN (self->rows.rows->len, moraine_table_get_n_rows (self->table)));
  for (int column = MORAINE_TREE_COLUMN_SIZE; column <= MORAINE_TREE_COLUMN_CHANGE; column++)
    moraine_table_show_column (self->table, column,
                               comparing == (column >= MORAINE_TREE_COLUMN_BEFORE));
  moraine_table_name_column (self->table, MORAINE_TREE_COLUMN_SIZE,
                             moraine_measure_is_count (moraine_query_get_measure (self->query))
                                 ? _ ("Count")
                                 : _ ("Size"));
  moraine_table_reload (self->table, self->rows.rows->len);
  if (afresh)
    moraine_table_select (self->table, 0, TRUE);
  on_selection_changed (self);
}

static void
start_afresh (MoraineTreeView *self, MoraineChanges changes)
{
  guint n_splits =
      self->query->analysis != NULL ? moraine_rules_count_splits (self->query->analysis->rules) : 0;

  self->starts_afresh |=
      n_splits != self->n_splits ||
      (changes & (MORAINE_CHANGED_TREE_KIND | MORAINE_CHANGED_SEARCH)) ||
      self->query->baseline_version != self->baseline_version ||
      (self->query->pairing != self->pairing && self->query->pairing == MORAINE_PAIR_ENDS);
  self->is_new_timeline |= (changes & MORAINE_CHANGED_TIMELINE) != 0;
  self->n_splits = n_splits;
  self->pairing = self->query->pairing;
  self->baseline_version = self->query->baseline_version;
}

static void
on_style_changed (MoraineTreeView *self)
{
  self->name_room =
      g_settings_get_boolean (self->settings, "shorten-names") ? NAME_ROOM : LONG_NAME_ROOM;
  moraine_table_reload (self->table, self->rows.rows->len);
}

static void
finalize (GObject *object)
{
  moraine_tree_rows_clear (&MORAINE_TREE_VIEW (object)->rows);
  g_strfreev (MORAINE_TREE_VIEW (object)->opened);
  g_free (MORAINE_TREE_VIEW (object)->first);
  g_object_unref (MORAINE_TREE_VIEW (object)->settings);
  G_OBJECT_CLASS (moraine_tree_view_parent_class)->finalize (object);
}

static void
moraine_tree_view_class_init (MoraineTreeViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = moraine_table_grab_focus_of_parent;
}

static void
moraine_tree_view_init (MoraineTreeView *self)
{
  static const MoraineTableColumn columns[] = {
    { N_ ("Function"), MORAINE_TREE_COLUMN_FUNCTION, -18, .create = create_function_cell },
    { N_ ("Size"), MORAINE_TREE_COLUMN_SIZE, 9, TRUE },
    { N_ ("Share"), MORAINE_TREE_COLUMN_SHARE, 15, TRUE, .create = moraine_tree_cell_new_share,
      .least_view = 54 },
    { N_ ("Before"), MORAINE_TREE_COLUMN_BEFORE, 13, TRUE, .least_view = 88 },
    { N_ ("After"), MORAINE_TREE_COLUMN_AFTER, 13, TRUE, .least_view = 64 },
    { N_ ("Change"), MORAINE_TREE_COLUMN_CHANGE, 13, TRUE },
    { N_ ("Location"), MORAINE_TREE_COLUMN_LOCATION, 14, .least_share = 0.18, .least_view = 64,
      .yields = TRUE },
  };
  GtkEventController *keys = gtk_event_controller_key_new ();

  moraine_tree_rows_init (&self->rows);
  self->starts_afresh = TRUE;
  self->table = moraine_table_new (_ ("Call tree"), columns, G_N_ELEMENTS (columns), fill, describe,
                                   "row-menu", self);
  g_object_connect (self->table, "swapped-signal::selected", on_selected, self,
                    "swapped-signal::activated", activate, self, NULL);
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
  self->settings = g_object_ref (settings);
  g_signal_connect_object (settings, "changed::shorten-names", G_CALLBACK (on_style_changed), self,
                           G_CONNECT_SWAPPED);
  moraine_state_watch (state, MORAINE_CHANGED_THEME | MORAINE_CHANGED_BANDS,
                       G_CALLBACK (on_style_changed), self);
  moraine_state_watch (state,
                       MORAINE_CHANGED_ANALYSIS | MORAINE_CHANGED_TIMELINE |
                           MORAINE_CHANGED_TREE_KIND | MORAINE_CHANGED_SEARCH |
                           MORAINE_CHANGED_BASELINE,
                       G_CALLBACK (start_afresh), self);
  moraine_state_watch (state, MORAINE_CHANGED_TREE, G_CALLBACK (on_tree_changed), self);
  moraine_state_watch (state, MORAINE_CHANGED_SELECTION, G_CALLBACK (on_selection_changed), self);
  on_style_changed (self);
  return GTK_WIDGET (self);
}
