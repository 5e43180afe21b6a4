#include "app/views/growth-view.h"

#include "analysis/findings/growth-words.h"
#include "analysis/findings/outcome-words.h"
#include "analysis/owners/name.h"
#include "app/state/display.h"
#include "app/state/navigation.h"
#include "app/views/name-cell.h"
#include "app/widgets/cell.h"
#include "app/widgets/table.h"
#include "render/sparkline.h"

#define NAME_ROOM 60
#define SHAPE_HEIGHT 30

enum
{
  OWNER,
  SHAPE,
  EARLY,
  LATE,
  BEFORE,
  AFTER,
  VERDICT
};

struct _MoraineGrowthView
{
  AdwBin parent_instance;
  MoraineState *state;
  MoraineTable *table;
  GArray *growth;
  MoraineTimeUnit unit;
  MoraineOutcome *outcome; /* or NULL */
  GPtrArray *rows;         /* into those two */
};

G_DEFINE_FINAL_TYPE (MoraineGrowthView, moraine_growth_view, ADW_TYPE_BIN)

/* NULL past the last. */
static const MoraineGrowth *
get_growth (MoraineGrowthView *self, guint position)
{
  return position < self->rows->len ? self->rows->pdata[position] : NULL;
}

static const MoraineTurn *
find_turn (MoraineGrowthView *self, const MoraineGrowth *growth)
{
  const MoraineOutcome *outcome = self->outcome;

  for (guint i = 0; outcome != NULL && i < outcome->turns->len; i++)
    if (g_str_equal (g_array_index (outcome->turns, MoraineTurn, i).name, growth->name))
      return &g_array_index (outcome->turns, MoraineTurn, i);
  return NULL;
}

/* NULL unless two runs are compared. */
static const MoraineGrowth *
find_before (MoraineGrowthView *self, const MoraineGrowth *growth)
{
  static const MoraineGrowth nothing;
  const MoraineTurn *turn = find_turn (self, growth);

  if (self->outcome == NULL)
    return NULL;
  growth = turn != NULL ? &turn->before
                        : moraine_growth_look_up (self->outcome->baseline_growth, growth->name);
  return growth != NULL ? growth : &nothing;
}

static void
draw_shape (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  MoraineGrowthView *self = MORAINE_GROWTH_VIEW (
      gtk_widget_get_ancestor (GTK_WIDGET (area), moraine_growth_view_get_type ()));
  const MoraineGrowth *growth = get_growth (self, moraine_table_get_position (GTK_WIDGET (area)));
  g_auto (MoraineCanvas) canvas = { 0 };

  if (growth == NULL)
    return;
  moraine_canvas_init (&canvas, cr, &self->state->theme);
  moraine_sparkline_paint (&canvas, (MoraineBox){ 0, 0, width, height },
                           moraine_display_get_colour (self->state, growth->name), growth,
                           find_before (self, growth));
}

static GtkWidget *
create_shape_cell (void)
{
  GtkWidget *cell = moraine_cell_new_picture (draw_shape);

  gtk_widget_set_size_request (cell, -1, SHAPE_HEIGHT);
  return cell;
}

static const char *
get_verdict (MoraineGrowthView *self, const MoraineGrowth *growth)
{
  const MoraineTurn *turn = find_turn (self, growth);

  return turn != NULL ? moraine_outcome_words_for_kind (turn->kind)
                      : moraine_growth_words_for_trend (growth);
}

static guint64
get_figure (MoraineGrowthView *self, const MoraineGrowth *growth, int column)
{
  if (column == BEFORE && self->outcome != NULL)
    growth = find_before (self, growth);
  return column == EARLY ? growth->from_bytes : growth->to_bytes;
}

static void
fill (gpointer owner, int column, guint position, GtkWidget *cell)
{
  const MoraineGrowth *growth = get_growth (owner, position);

  if (growth == NULL || column == SHAPE)
    {
      gtk_widget_queue_draw (cell);
    }
  else if (column == OWNER)
    {
      moraine_name_cell_set (cell, growth->name, NAME_ROOM, 0);
    }
  else if (column == VERDICT)
    {
      gtk_label_set_text (GTK_LABEL (cell), get_verdict (owner, growth));
      gtk_widget_set_css_classes (
          cell,
          (const char *[]){ growth->trend == MORAINE_TREND_GROWING ? "alarm" : "secondary", NULL });
    }
  else
    {
      moraine_cell_take_text (cell, moraine_format_size (get_figure (owner, growth, column)));
    }
}

static char *
describe (gpointer owner, guint position, char **detail)
{
  const MoraineGrowth *growth = get_growth (owner, position);
  g_autofree char *early =
      growth != NULL ? moraine_format_amount_exact (MORAINE_MEASURE_BYTES, growth->from_bytes)
                     : NULL;
  g_autofree char *late =
      growth != NULL ? moraine_format_amount_exact (MORAINE_MEASURE_BYTES, growth->to_bytes) : NULL;
  const MoraineTurn *turn = growth != NULL ? find_turn (owner, growth) : NULL;
  g_autofree char *before =
      turn != NULL ? moraine_format_amount_exact (MORAINE_MEASURE_BYTES, turn->old_amount) : NULL;
  g_autofree char *rate = NULL;
  g_autofree char *verdict = NULL;

  if (growth == NULL)
    return NULL;
  rate = moraine_growth_words_for_rate (growth, ((MoraineGrowthView *) owner)->unit);
  verdict = g_strconcat (get_verdict (owner, growth), *rate != '\0' ? ", " : NULL, rate, NULL);
  *detail = turn != NULL
                /* Translators: a verdict such as "Stopped growing", and two sizes */
                ? g_strdup_printf (_ ("%s. It ends at %s in the earlier run, and at %s now."),
                                   verdict, before, late)
                /* Translators: a verdict such as "Growing", and two sizes */
                : g_strdup_printf (_ ("%s. The level that it keeps coming back to is %s early in "
                                      "the run, and %s late."),
                                   verdict, early, late);
  return moraine_name_display (growth->name, MORAINE_WHOLE_NAME);
}

static void
on_selected (MoraineGrowthView *self, guint position)
{
  moraine_navigation_show_growth (self->state, get_growth (self, position));
  moraine_state_commit (self->state);
}

/* In a comparison, the owners that grow in either run come first, even those that have gone. */
static void
list_rows (MoraineGrowthView *self)
{
  GArray *all = moraine_state_get_result (self->state, MORAINE_RESULT_GROWTH)->value;
  MoraineOutcome *outcome = moraine_state_get_result (self->state, MORAINE_RESULT_OUTCOME)->value;

  if (outcome != NULL && moraine_outcome_get_measure (outcome) != MORAINE_MEASURE_BYTES)
    outcome = NULL;
  g_clear_pointer (&self->growth, g_array_unref);
  g_clear_pointer (&self->outcome, moraine_outcome_unref);
  self->growth = all != NULL ? g_array_ref (all) : NULL;
  self->outcome = moraine_outcome_ref (outcome);
  if (moraine_state_get_query (self->state)->analysis != NULL)
    self->unit = moraine_query_get_timeline (moraine_state_get_query (self->state))->unit;

  g_ptr_array_set_size (self->rows, 0);
  for (guint i = 0; outcome != NULL && i < outcome->turns->len; i++)
    g_ptr_array_add (self->rows, &g_array_index (outcome->turns, MoraineTurn, i).after);
  for (guint i = 0; all != NULL && i < all->len; i++)
    if (find_turn (self, &g_array_index (all, MoraineGrowth, i)) == NULL)
      g_ptr_array_add (self->rows, &g_array_index (all, MoraineGrowth, i));
  for (int column = EARLY; column <= AFTER; column++)
    moraine_table_show_column (self->table, column, (column >= BEFORE) == (outcome != NULL));
}

static gboolean
has_name (gconstpointer growth, gconstpointer name)
{
  return g_strcmp0 (((const MoraineGrowth *) growth)->name, name) == 0;
}

static void
update (MoraineGrowthView *self, MoraineChanges changes)
{
  const char *owner = moraine_state_get_query (self->state)->selection.owner;
  guint position = MORAINE_NONE;

  if (changes & MORAINE_CHANGED_FINDINGS)
    list_rows (self);
  g_ptr_array_find_with_equal_func (self->rows, owner, has_name, &position);
  moraine_table_reload (self->table, self->rows->len);
  moraine_table_select (self->table, position, TRUE);
}

static void
finalize (GObject *object)
{
  g_clear_pointer (&MORAINE_GROWTH_VIEW (object)->growth, g_array_unref);
  g_clear_pointer (&MORAINE_GROWTH_VIEW (object)->outcome, moraine_outcome_unref);
  g_ptr_array_unref (MORAINE_GROWTH_VIEW (object)->rows);
  G_OBJECT_CLASS (moraine_growth_view_parent_class)->finalize (object);
}

static void
moraine_growth_view_class_init (MoraineGrowthViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = moraine_table_grab_focus_of_parent;
}

static void
moraine_growth_view_init (MoraineGrowthView *self)
{
  static const MoraineTableColumn columns[] = {
    { N_ ("Owner"), OWNER, -14 },
    /* Translators: heads small charts of each owner's memory, with a line along its floor */
    { N_ ("Curve and floor"), SHAPE, 12, .create = create_shape_cell, .least_share = 0.22 },
    { N_ ("Early floor"), EARLY, 10, TRUE, .least_view = 70 },
    { N_ ("Late floor"), LATE, 10, TRUE, .least_view = 58 },
    { N_ ("Before"), BEFORE, 10, TRUE, .least_view = 70 },
    { N_ ("After"), AFTER, 10, TRUE, .least_view = 70 },
    { N_ ("Verdict"), VERDICT, 20 },
  };

  self->rows = g_ptr_array_new ();
  self->table = moraine_table_new (_ ("Growth"), columns, G_N_ELEMENTS (columns), fill, describe,
                                   "band-menu", self);
  g_signal_connect_swapped (self->table, "selected", G_CALLBACK (on_selected), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));
}

GtkWidget *
moraine_growth_view_new (MoraineState *state, GSettings *settings)
{
  MoraineGrowthView *self = g_object_new (moraine_growth_view_get_type (), NULL);

  self->state = state;
  moraine_state_watch (state,
                       MORAINE_CHANGED_FINDINGS | MORAINE_CHANGED_SELECTION |
                           MORAINE_CHANGED_BANDS | MORAINE_CHANGED_THEME,
                       G_CALLBACK (update), self);
  return GTK_WIDGET (self);
}
