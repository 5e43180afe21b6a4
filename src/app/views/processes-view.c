#include "app/views/processes-view.h"

#include <glib/gi18n.h>

#include "app/state/inputs/recordings.h"
#include "app/widgets/cell.h"
#include "app/widgets/table.h"
#include "model/text.h"
#include "render/sparkline.h"

#define COMMAND_ROOM 200

enum
{
  COMMAND,
  PROCESS,
  PEAK,
  SHAPE,
  DELTA,
  BASELINE
};

struct _MoraineProcessesView
{
  AdwBin parent_instance;
  MoraineState *state;
  MoraineTable *table;
};

G_DEFINE_FINAL_TYPE (MoraineProcessesView, moraine_processes_view, ADW_TYPE_BIN)

/* NULL past the last. */
static const MoraineListed *
get_listed (MoraineProcessesView *self, guint position)
{
  const MoraineListing *listing = moraine_inputs_get_listing (self->state->inputs);

  return listing != NULL && position < listing->profiles->len
             ? moraine_listing_get (listing, position)
             : NULL;
}

static MoraineProcessesView *
get_view (gpointer cell)
{
  return MORAINE_PROCESSES_VIEW (
      gtk_widget_get_ancestor (cell, moraine_processes_view_get_type ()));
}

static void
draw_shape (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const MoraineListed *listed =
      get_listed (get_view (area), moraine_table_get_position (GTK_WIDGET (area)));
  const MoraineTheme *theme = &get_view (area)->state->theme;
  g_auto (MoraineCanvas) canvas = { 0 };
  MoraineGrowth curve = { 0 };

  if (listed == NULL)
    return;
  memcpy (curve.shape, listed->shape, sizeof curve.shape);
  moraine_canvas_init (&canvas, cr, theme);
  moraine_sparkline_paint (&canvas, (MoraineBox){ 0, 0, width, height },
                           moraine_theme_get_colour (theme, MORAINE_BAND_OWNER, 0), &curve, NULL);
}

static GtkWidget *
create_shape_cell (void)
{
  return moraine_cell_new_picture (draw_shape);
}

static void
on_compare_clicked (GtkWidget *button)
{
  MoraineState *state = get_view (button)->state;
  guint position = moraine_table_get_position (button);

  if (moraine_inputs_has_runs (state->inputs))
    moraine_inputs_pin (state->inputs, position != moraine_inputs_find_pinned (state->inputs)
                                           ? position
                                           : MORAINE_NONE);
  else if (position == moraine_inputs_find_listed (state->inputs, MORAINE_INPUT_BASELINE))
    moraine_inputs_set_baseline (state->inputs, NULL, MORAINE_NONE);
  else
    moraine_inputs_open_listed (state->inputs, MORAINE_INPUT_BASELINE, position);
  moraine_state_commit (state);
}

/* The keyboard has the row's menu. */
static GtkWidget *
create_baseline_cell (void)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Compare"), "can-focus", FALSE, "tooltip-text",
                    _ ("Compare Others with This One"), "css-classes",
                    (const char *[]){ "flat", "in-row", NULL }, NULL);

  g_signal_connect (button, "clicked", G_CALLBACK (on_compare_clicked), NULL);
  return button;
}

/* Without the program's folder, which would leave no room for its name. */
static char *
name_command (const MoraineListed *listed)
{
  const char *command = *listed->run.command != '\0' ? listed->run.command : listed->name;
  g_autofree char *lines = moraine_text_clip (
      *command == '/' ? moraine_run_skip_folders (command) : command, COMMAND_ROOM);

  return moraine_text_one_line (lines);
}

static char *
name_process (const MoraineListed *listed)
{
  return listed->pid > 0 ? moraine_format_number (listed->pid) : moraine_listed_get_title (listed);
}

/* A recording is known by its time. */
static char *
name_run (const MoraineListed *listed)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (listed->written);

  return moraine_recordings_contain (listed->path)
             ? g_date_time_format (time,
                                   /* Translators: when a run was recorded, as strftime takes it */
                                   _ ("%b %-d, %H:%M:%S"))
             : moraine_listed_get_title (listed);
}

static void
fill_delta (GtkWidget *cell, const MoraineListed *listed)
{
  static const char *const looks[] = { "error", "secondary", "success" };
  int weight = listed->delta != NULL ? listed->delta->weight : 0;

  moraine_cell_take_text (
      cell, g_strconcat (weight < 0 ? "▲ " : "", moraine_listed_get_words (listed), NULL));
  gtk_widget_set_css_classes (cell, (const char *[]){ looks[1 + weight], NULL });
}

static void
fill_baseline (MoraineInputs *inputs, guint position, GtkWidget *cell)
{
  gboolean is_baseline = position == moraine_inputs_find_listed (inputs, MORAINE_INPUT_BASELINE);
  gboolean can_compare = is_baseline || moraine_inputs_has_runs (inputs) ||
                         position != moraine_inputs_find_listed (inputs, MORAINE_INPUT_PROFILE);
  /* Translators: makes a run the one that all others are compared with */
  const char *pin = position == moraine_inputs_find_pinned (inputs) ? _ ("Pinned ✓") : _ ("Pin");

  gtk_button_set_label (GTK_BUTTON (cell), moraine_inputs_has_runs (inputs) ? pin
                                           : is_baseline                    ? _ ("Baseline ✓")
                                                                            : _ ("Compare"));
  g_object_set (cell, "opacity", can_compare ? 1.0 : 0.0, "sensitive", can_compare, NULL);
}

static void
fill (gpointer owner, int column, guint position, GtkWidget *cell)
{
  MoraineProcessesView *self = owner;
  const MoraineListed *listed = get_listed (self, position);

  if (listed == NULL || column == SHAPE)
    gtk_widget_queue_draw (cell);
  else if (column == BASELINE)
    fill_baseline (self->state->inputs, position, cell);
  else if (column == DELTA)
    fill_delta (cell, listed);
  else if (column == PEAK)
    moraine_cell_take_text (cell, moraine_format_size (moraine_snapshot_total (&listed->peak)));
  else
    moraine_cell_take_text (cell, column == PROCESS ? name_process (listed)
                                  : moraine_inputs_has_runs (self->state->inputs)
                                      ? name_run (listed)
                                      : name_command (listed));
}

static char *
describe (gpointer owner, guint position, char **detail)
{
  const MoraineListed *listed = get_listed (owner, position);
  g_autofree char *size = listed != NULL
                              ? moraine_format_amount_exact (MORAINE_MEASURE_BYTES,
                                                             moraine_snapshot_total (&listed->peak))
                              : NULL;

  if (listed == NULL)
    return NULL;
  /* Translators: a size, and a file's name */
  *detail = g_strdup_printf (_ ("Peak %s in %s"), size, listed->name);
  return *moraine_listed_get_words (listed) != '\0' ? g_strdup (moraine_listed_get_words (listed))
                                                    : name_command (listed);
}

static void
on_selected (MoraineProcessesView *self, guint position)
{
  moraine_inputs_open_listed (self->state->inputs, MORAINE_INPUT_PROFILE, position);
  moraine_state_commit (self->state);
}

static void
on_activated (MoraineProcessesView *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.go-to-page", "s", "tree");
}

/* While a profile is on its way, the selection is ahead of the state. */
static void
update (MoraineProcessesView *self)
{
  const MoraineListing *listing = moraine_inputs_get_listing (self->state->inputs);
  gboolean has_runs = moraine_inputs_has_runs (self->state->inputs);

  moraine_table_name_column (self->table, COMMAND, has_runs ? _ ("Run") : _ ("Command"));
  moraine_table_show_column (self->table, PROCESS, !has_runs);
  moraine_table_show_column (self->table, DELTA, has_runs);
  moraine_table_reload (self->table, listing != NULL ? listing->profiles->len : 0);
  if (listing != NULL &&
      !moraine_loader_is_opening (&self->state->inputs->loaders[MORAINE_INPUT_PROFILE]))
    moraine_table_select (
        self->table, moraine_inputs_find_listed (self->state->inputs, MORAINE_INPUT_PROFILE), TRUE);
}

static void
moraine_processes_view_class_init (MoraineProcessesViewClass *klass)
{
  GTK_WIDGET_CLASS (klass)->grab_focus = moraine_table_grab_focus_of_parent;
}

static void
moraine_processes_view_init (MoraineProcessesView *self)
{
  static const MoraineTableColumn columns[] = {
    { N_ ("Command"), COMMAND, -16 },
    { N_ ("PID or file"), PROCESS, 12, .least_share = 0.16 },
    { N_ ("Peak"), PEAK, 10, TRUE },
    { N_ ("Over the run"), SHAPE, 12, .create = create_shape_cell, .least_share = 0.14 },
    { N_ ("Since the run before"), DELTA, 30, .least_share = 0.42 },
    { N_ ("Baseline"), BASELINE, 13, .create = create_baseline_cell },
  };

  self->table = moraine_table_new (_ ("Profiles"), columns, G_N_ELEMENTS (columns), fill, describe,
                                   "process-menu", self);
  g_object_connect (self->table, "swapped-signal::selected", on_selected, self,
                    "swapped-signal::activated", on_activated, self, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));
}

GtkWidget *
moraine_processes_view_new (MoraineState *state, GSettings *settings)
{
  MoraineProcessesView *self = g_object_new (moraine_processes_view_get_type (), NULL);

  self->state = state;
  moraine_state_watch (state,
                       MORAINE_CHANGED_LISTING | MORAINE_CHANGED_OPENED | MORAINE_CHANGED_BASELINE |
                           MORAINE_CHANGED_THEME,
                       G_CALLBACK (update), self);
  return GTK_WIDGET (self);
}
