#include "app/views/functions-view.h"

#include "analysis/owners/name.h"
#include "analysis/trees/call-graph.h"
#include "app/views/name-cell.h"
#include "app/widgets/cell.h"
#include "app/widgets/table.h"
#include "model/maths.h"

#define NAME_ROOM 72
#define NEIGHBOURS_WIDTH 280

enum
{
  ALL,
  CALLERS,
  CALLEES,
  N_LISTS
};
enum
{
  NAME,
  OWN,
  INCLUSIVE,
  OWN_CHANGE,
  CHANGE,
  LOCATION
};

/* A function, with the bytes that it has in all or that go through one call. */
typedef struct
{
  guint function;
  const guint64 *bytes;
} Entry;

typedef struct
{
  MoraineFunctionsView *view;
  MoraineTable *table;
  GArray *entries;
  int sort_column;
  gboolean descending;
} List;

struct _MoraineFunctionsView
{
  AdwBin parent_instance;
  MoraineState *state;
  const MoraineQuery *query;
  MoraineCallGraph *graph;
  List lists[N_LISTS];
  char *selected; /* by name, so that it holds for the next snapshot */
};

G_DEFINE_FINAL_TYPE (MoraineFunctionsView, moraine_functions_view, ADW_TYPE_BIN)

static const Entry *
get_entry (const List *list, guint position)
{
  return &g_array_index (list->entries, Entry, position);
}

static const char *
get_name (const List *list, const Entry *entry)
{
  return moraine_strings_get (list->view->graph->strings,
                              moraine_call_graph_get (list->view->graph, entry->function)->name);
}

static gboolean
is_foreign (const List *list, const Entry *entry)
{
  return moraine_call_graph_get (list->view->graph, entry->function)->is_foreign;
}

static const guint64 *
get_bytes (const List *list, const Entry *entry, int column)
{
  return column == OWN || column == OWN_CHANGE
             ? moraine_call_graph_get (list->view->graph, entry->function)->own
             : entry->bytes;
}

static gint64
get_figure (const List *list, const Entry *entry, int column)
{
  const guint64 *bytes = get_bytes (list, entry, column);

  return (gint64) (bytes[MORAINE_NOW] - (column >= OWN_CHANGE ? bytes[MORAINE_BEFORE] : 0));
}

/* A function's bytes are on several lines, so its location is its file. */
static void
make_caption (const List *list, const Entry *entry, guint room, MoraineCaption *caption)
{
  const MoraineCallGraph *graph = list->view->graph;

  moraine_caption_init_for_label (
      caption,
      moraine_strings_get (graph->strings, moraine_call_graph_get (graph, entry->function)->label),
      room);
  moraine_caption_drop_line (caption);
}

static void
fill (gpointer owner, int column, guint position, GtkWidget *cell)
{
  const List *list = owner;
  const Entry *entry = get_entry (list, position);
  g_auto (MoraineCaption) caption = { 0 };

  if (column == NAME)
    {
      moraine_name_cell_set (cell, get_name (list, entry), NAME_ROOM, 0);
      moraine_cell_set_foreign (cell,
                                is_foreign (list, entry) && get_figure (list, entry, OWN) == 0);
    }
  else if (column == LOCATION)
    {
      make_caption (list, entry, NAME_ROOM, &caption);
      moraine_cell_take_text (cell, g_steal_pointer (&caption.location));
      gtk_widget_add_css_class (cell, "secondary");
    }
  else if (column >= OWN_CHANGE)
    {
      moraine_cell_set_change (
          cell, list->view->graph->measure, get_figure (list, entry, column),
          moraine_call_graph_is_uncertain (list->view->graph, get_bytes (list, entry, column)));
    }
  else
    {
      moraine_cell_take_text (cell, moraine_format_amount (list->view->graph->measure,
                                                           get_figure (list, entry, column)));
    }
}

static char *
format_exact (const MoraineCallGraph *graph, const guint64 *bytes)
{
  if (graph->is_comparison)
    return moraine_format_change_exact (graph->measure,
                                        (gint64) (bytes[MORAINE_NOW] - bytes[MORAINE_BEFORE]));
  return moraine_format_amount_exact (graph->measure, bytes[MORAINE_NOW]);
}

static char *
describe (gpointer owner, guint position, char **detail)
{
  const List *list = owner;
  const MoraineCallGraph *graph = list->view->graph;
  const Entry *entry = get_entry (list, position);
  const MoraineFunction *function = moraine_call_graph_get (graph, entry->function);
  g_autofree char *size = format_exact (graph, entry->bytes);
  g_autofree char *own = format_exact (graph, function->own);
  /* Translators: two sizes; a function's own bytes, and those with all that it calls */
  g_autofree char *both = g_strdup_printf (_ ("Own %s, inclusive %s"), own, size);
  g_auto (MoraineCaption) caption = { 0 };

  make_caption (list, entry, MORAINE_WHOLE_NAME, &caption);
  *detail = g_strstrip (
      g_strjoin ("\n", caption.location, list == &list->view->lists[ALL] ? both : size, NULL));
  return g_steal_pointer (&caption.function);
}

static int
compare_entries (gconstpointer a, gconstpointer b, gpointer data)
{
  const List *list = data;
  gint64 first = ABS (get_figure (list, a, list->sort_column));
  gint64 second = ABS (get_figure (list, b, list->sort_column));
  int order = list->sort_column == NAME
                  ? g_ascii_strcasecmp (get_name (list, a), get_name (list, b))
                  : MORAINE_COMPARE (first, second);

  if (order == 0)
    order = MORAINE_COMPARE (is_foreign (list, b), is_foreign (list, a));
  if (order == 0)
    order = MORAINE_COMPARE (((const Entry *) a)->bytes[MORAINE_NOW],
                             ((const Entry *) b)->bytes[MORAINE_NOW]);
  return list->descending ? -order : order;
}

static void
add_entry (List *list, guint function, const guint64 *bytes)
{
  Entry entry = { function, bytes };

  if (bytes[MORAINE_NOW] > 0 || bytes[MORAINE_BEFORE] > 0)
    g_array_append_val (list->entries, entry);
}

static void
show_list (List *list)
{
  g_array_sort_with_data (list->entries, compare_entries, list);
  moraine_table_reload (list->table, list->entries->len);
}

/* MORAINE_NONE if no function has this name, or @name is NULL. */
static guint
find_position (const List *list, const char *name)
{
  for (guint position = 0; name != NULL && position < list->entries->len; position++)
    if (g_str_equal (get_name (list, get_entry (list, position)), name))
      return position;
  return MORAINE_NONE;
}

static void
show_selection (MoraineFunctionsView *self)
{
  List *all = &self->lists[ALL];
  guint position = find_position (all, self->selected);
  guint function = position != MORAINE_NONE ? get_entry (all, position)->function : MORAINE_NONE;

  moraine_table_select (all->table, position, TRUE);
  for (List *list = &self->lists[CALLERS]; list <= &self->lists[CALLEES]; list++)
    {
      g_array_set_size (list->entries, 0);
      for (guint i = 0; function != MORAINE_NONE && i < self->graph->calls->len; i++)
        {
          const MoraineCall *call = &g_array_index (self->graph->calls, MoraineCall, i);

          if ((list == &self->lists[CALLERS] ? call->callee : call->caller) == function)
            add_entry (list, list == &self->lists[CALLERS] ? call->caller : call->callee,
                       call->bytes);
        }
      show_list (list);
      moraine_table_select (list->table, MORAINE_NONE, FALSE);
    }
}

static void
on_chosen (List *list, guint position)
{
  moraine_choices_select_function (list->view->state->choices,
                                   get_name (list, get_entry (list, position)));
  moraine_state_commit (list->view->state);
  if (list != &list->view->lists[ALL])
    gtk_widget_grab_focus (GTK_WIDGET (list->view));
}

static void
on_sorted (List *list, int column, gboolean descending)
{
  list->sort_column = column;
  list->descending = descending;
  show_list (list);
  show_selection (list->view);
}

static void
set_comparing (MoraineFunctionsView *self, gboolean comparing)
{
  moraine_table_show_column (self->lists[ALL].table, OWN_CHANGE, comparing);
  for (List *list = self->lists; list < self->lists + N_LISTS; list++)
    {
      moraine_table_show_column (list->table, CHANGE, comparing);
      moraine_table_show_column (list->table, INCLUSIVE, !comparing || list == self->lists);
      list->sort_column = comparing ? CHANGE : INCLUSIVE;
      list->descending = TRUE;
    }
  moraine_table_show_column (self->lists[ALL].table, OWN, !comparing);
  moraine_table_sort (self->lists[ALL].table, comparing ? OWN_CHANGE : OWN, TRUE);
}

/* A call path that was selected in the tree becomes its function, which is what this view shows
 * and copies. With no selection it opens on the largest, so that callers and callees are not blank.
 */
static void
choose_first_function (MoraineFunctionsView *self)
{
  const MoraineQuery *query = self->query;
  List *all = &self->lists[ALL];
  guint position;

  if (query->selection.kind != MORAINE_SELECTED_ROW && self->selected != NULL)
    return;

  position = find_position (all, query->selection.function);
  if (position == MORAINE_NONE)
    position = find_position (all, query->selection.owner);
  on_chosen (all, position != MORAINE_NONE ? position : 0);
}

static void
on_graph_changed (MoraineFunctionsView *self)
{
  MoraineCallGraph *graph = moraine_state_get_result (self->state, MORAINE_RESULT_GRAPH)->value;
  g_autoptr (MoraineCallGraph) earlier = self->graph;
  List *all = &self->lists[ALL];

  if (graph != NULL && graph->is_comparison != (self->lists[CALLERS].sort_column == CHANGE))
    set_comparing (self, graph->is_comparison);
  for (guint i = CALLERS; graph != NULL && i <= CALLEES; i++)
    moraine_table_name_column (self->lists[i].table, INCLUSIVE,
                               moraine_measure_is_count (graph->measure) ? _ ("Count")
                                                                         : _ ("Size"));
  self->graph = moraine_call_graph_ref (graph);
  g_array_set_size (all->entries, 0);
  for (guint i = 0; graph != NULL && i < graph->functions->len; i++)
    add_entry (all, i, moraine_call_graph_get (graph, i)->inclusive);
  show_list (all);

  if (all->entries->len > 0 && earlier == NULL)
    choose_first_function (self);
  show_selection (self);
}

static void
on_selection_changed (MoraineFunctionsView *self)
{
  const MoraineQuery *query = self->query;
  const char *name =
      query->selection.owner != NULL ? query->selection.owner : query->selection.function;

  if (g_strcmp0 (name, self->selected) == 0)
    return;

  g_free (self->selected);
  self->selected = g_strdup (name);
  show_selection (self);
}

static gboolean
grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (MORAINE_FUNCTIONS_VIEW (widget)->lists[ALL].table));
}

static void
finalize (GObject *object)
{
  MoraineFunctionsView *self = MORAINE_FUNCTIONS_VIEW (object);

  for (guint i = 0; i < N_LISTS; i++)
    g_array_unref (self->lists[i].entries);
  g_clear_pointer (&self->graph, moraine_call_graph_unref);
  g_free (self->selected);
  G_OBJECT_CLASS (moraine_functions_view_parent_class)->finalize (object);
}

static void
moraine_functions_view_class_init (MoraineFunctionsViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = grab_focus;
}

static GtkWidget *
add_list (MoraineFunctionsView *self, guint index, const MoraineTableColumn *columns,
          guint n_columns)
{
  List *list = &self->lists[index];

  *list = (List){ .view = self, .entries = g_array_new (FALSE, FALSE, sizeof (Entry)) };
  list->table = moraine_table_new (_ (columns[0].title), columns, n_columns, fill, describe,
                                   index == ALL ? "row-menu" : NULL, list);
  g_signal_connect_swapped (list->table, index == ALL ? "selected" : "activated",
                            G_CALLBACK (on_chosen), list);
  return GTK_WIDGET (list->table);
}

static void
moraine_functions_view_init (MoraineFunctionsView *self)
{
  static const MoraineTableColumn all[] = {
    { N_ ("Function"), NAME, -12, FALSE, TRUE },
    /* Translators: the bytes of which a function is the owner */
    { N_ ("Own"), OWN, 10, TRUE, TRUE },
    { N_ ("Own change"), OWN_CHANGE, 13, TRUE, TRUE },
    /* Translators: the bytes of a function and of all that it calls */
    { N_ ("Inclusive"), INCLUSIVE, 10, TRUE, TRUE },
    { N_ ("Change"), CHANGE, 12, TRUE, TRUE },
    { N_ ("Location"), LOCATION, 13, .least_share = 0.18, .least_view = 70, .yields = TRUE },
  };
  static const MoraineTableColumn callers[] = { { N_ ("Callers"), NAME, -8 },
                                                { N_ ("Size"), INCLUSIVE, 9, TRUE },
                                                { N_ ("Change"), CHANGE, 12, TRUE } };
  static const MoraineTableColumn callees[] = { { N_ ("Callees"), NAME, -8 },
                                                { N_ ("Size"), INCLUSIVE, 9, TRUE },
                                                { N_ ("Change"), CHANGE, 12, TRUE } };
  GtkWidget *neighbours = g_object_new (
      GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL, "width-request", NEIGHBOURS_WIDTH,
      "start-child", add_list (self, CALLERS, callers, G_N_ELEMENTS (callers)), "end-child",
      add_list (self, CALLEES, callees, G_N_ELEMENTS (callees)), "shrink-start-child", FALSE, NULL);
  GtkWidget *functions = add_list (self, ALL, all, G_N_ELEMENTS (all));

  gtk_widget_set_size_request (functions, NEIGHBOURS_WIDTH * 7 / 4, -1);
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_PANED, "start-child", functions,
                                                   "end-child", neighbours, NULL));
  g_signal_connect_swapped (functions, "sorted", G_CALLBACK (on_sorted), &self->lists[ALL]);
  set_comparing (self, FALSE);
}

GtkWidget *
moraine_functions_view_new (MoraineState *state, GSettings *settings)
{
  MoraineFunctionsView *self = g_object_new (moraine_functions_view_get_type (), NULL);

  self->state = state;
  self->query = moraine_state_get_query (state);
  moraine_state_watch (state, MORAINE_CHANGED_GRAPH, G_CALLBACK (on_graph_changed), self);
  moraine_state_watch (state, MORAINE_CHANGED_SELECTION, G_CALLBACK (on_selection_changed), self);
  return GTK_WIDGET (self);
}
