#include "app/views/snapshots-view.h"

#include <glib/gi18n.h>

#include "analysis/findings/headline.h"
#include "app/state/navigation.h"
#include "app/widgets/cell.h"
#include "app/widgets/table.h"
#include "model/maths.h"

enum
{
  NUMBER,
  TIME,
  TOTAL,
  HEAP,
  EXTRA,
  STACKS,
  TREE,
  RESIDENT
};

struct _MoraineSnapshotsView
{
  AdwBin parent_instance;
  MoraineState *state;
  const MoraineQuery *query;
  MoraineTable *table;
  MoraineProfile *profile; /* that the rows are of */
  GArray *order;           /* of the snapshots' indices; empty while the view is hidden */
  int sort_column;
  gboolean descending;
};

G_DEFINE_FINAL_TYPE (MoraineSnapshotsView, moraine_snapshots_view, ADW_TYPE_BIN)

static const MoraineTimeline *
get_timeline (MoraineSnapshotsView *self)
{
  return self->profile->timeline;
}

static guint64
get_figure (const MoraineSnapshot *snapshot, int column)
{
  const guint64 figures[] = {
    snapshot->number,  snapshot->time,    moraine_snapshot_total (snapshot),
    snapshot->heap,    snapshot->extra,   snapshot->stacks,
    snapshot->n_nodes, snapshot->resident
  };

  return figures[column];
}

static void
fill (gpointer owner, int column, guint position, GtkWidget *cell)
{
  MoraineSnapshotsView *self = owner;
  const MoraineTimeline *timeline = get_timeline (self);
  guint64 figure =
      get_figure (&timeline->snapshots[g_array_index (self->order, guint, position)], column);
  g_autofree char *count = moraine_format_count (figure);

  if (column == NUMBER)
    moraine_cell_take_text (cell, moraine_format_number (figure));
  else if (column == TIME)
    moraine_cell_take_text (cell, moraine_format_time (timeline->unit, figure));
  else if (column == TREE)
    moraine_cell_take_text (
        cell, figure > 0 ? g_strdup_printf (ngettext ("%s node", "%s nodes", figure), count)
                         : g_strdup (""));
  else
    moraine_cell_take_text (
        cell, moraine_format_amount (column == TOTAL ? timeline->measure : MORAINE_MEASURE_BYTES,
                                     figure));
}

static char *
describe (gpointer owner, guint position, char **detail)
{
  MoraineSnapshotsView *self = owner;
  guint index = g_array_index (self->order, guint, position);

  *detail = moraine_headline_details (self->profile, index);
  return moraine_headline_snapshot (get_timeline (self), index);
}

static int
compare_snapshots (gconstpointer a, gconstpointer b, gpointer data)
{
  MoraineSnapshotsView *self = data;
  guint64 first =
      get_figure (&get_timeline (self)->snapshots[*(const guint *) a], self->sort_column);
  guint64 second =
      get_figure (&get_timeline (self)->snapshots[*(const guint *) b], self->sort_column);

  return self->descending ? MORAINE_COMPARE (second, first) : MORAINE_COMPARE (first, second);
}

static void
show_selection (MoraineSnapshotsView *self)
{
  for (guint position = 0; position < self->order->len; position++)
    if (g_array_index (self->order, guint, position) == self->query->snapshot)
      moraine_table_select (self->table, position, TRUE);
}

static void
update (MoraineSnapshotsView *self)
{
  gboolean shown = self->query->analysis != NULL && gtk_widget_get_visible (GTK_WIDGET (self));

  g_clear_pointer (&self->profile, moraine_profile_unref);
  if (shown)
    self->profile = moraine_profile_ref (self->query->analysis->profile);
  g_array_set_size (self->order, shown ? get_timeline (self)->n_snapshots : 0);
  for (guint i = 0; i < self->order->len; i++)
    g_array_index (self->order, guint, i) = i;
  if (self->sort_column != NUMBER || self->descending)
    g_array_sort_with_data (self->order, compare_snapshots, self);
  moraine_table_reload (self->table, self->order->len);
  for (int column = HEAP; shown && column <= RESIDENT; column++)
    moraine_table_show_column (self->table, column,
                               column == RESIDENT ? self->profile->timeline->snapshots->resident > 0
                                                  : self->profile->run.has_overhead);
  show_selection (self);
}

static void
on_sorted (MoraineSnapshotsView *self, int column, gboolean descending)
{
  self->sort_column = column;
  self->descending = descending;
  update (self);
}

static void
on_selected (MoraineSnapshotsView *self, guint position)
{
  moraine_navigation_go_to (self->state, g_array_index (self->order, guint, position));
  moraine_state_commit (self->state);
}

static void
on_activated (MoraineSnapshotsView *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.go-to-page", "s", "tree");
}

static void
finalize (GObject *object)
{
  g_clear_pointer (&MORAINE_SNAPSHOTS_VIEW (object)->profile, moraine_profile_unref);
  g_array_unref (MORAINE_SNAPSHOTS_VIEW (object)->order);
  G_OBJECT_CLASS (moraine_snapshots_view_parent_class)->finalize (object);
}

static void
moraine_snapshots_view_class_init (MoraineSnapshotsViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = moraine_table_grab_focus_of_parent;
}

static void
moraine_snapshots_view_init (MoraineSnapshotsView *self)
{
  static const MoraineTableColumn columns[] = {
    { N_ ("Snapshot"), NUMBER, -8, TRUE, TRUE }, { N_ ("Time"), TIME, -16, TRUE, TRUE },
    { N_ ("Total"), TOTAL, -8, TRUE, TRUE },     { N_ ("Heap"), HEAP, -8, TRUE, TRUE },
    { N_ ("Overhead"), EXTRA, -8, TRUE, TRUE },  { N_ ("Stacks"), STACKS, -8, TRUE, TRUE },
    { N_ ("Tree"), TREE, -11, TRUE, TRUE },      { N_ ("Resident"), RESIDENT, -8, TRUE, TRUE },
  };

  self->order = g_array_new (FALSE, FALSE, sizeof (guint));
  self->table = moraine_table_new (_ ("Snapshots"), columns, G_N_ELEMENTS (columns), fill, describe,
                                   "snapshot-menu", self);
  moraine_table_sort (self->table, NUMBER, FALSE);
  g_object_connect (self->table, "swapped-signal::selected", on_selected, self,
                    "swapped-signal::activated", on_activated, self, "swapped-signal::sorted",
                    on_sorted, self, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));
}

GtkWidget *
moraine_snapshots_view_new (MoraineState *state, GSettings *settings)
{
  MoraineSnapshotsView *self = g_object_new (moraine_snapshots_view_get_type (), NULL);

  self->state = state;
  self->query = moraine_state_get_query (state);
  moraine_state_watch (state, MORAINE_CHANGED_TIMELINE, G_CALLBACK (update), self);
  g_signal_connect (self, "notify::visible", G_CALLBACK (update), NULL);
  moraine_state_watch (state, MORAINE_CHANGED_SNAPSHOT, G_CALLBACK (show_selection), self);
  return GTK_WIDGET (self);
}
