#include "app/views/overview-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/state/display.h"
#include "app/state/navigation.h"
#include "app/widgets/accessible.h"
#include "app/widgets/keys.h"
#include "render/overview.h"

#define HEIGHT 26
#define GRIP 7

typedef enum
{
  GRAB_WINDOW,
  GRAB_START,
  GRAB_END,
  GRAB_NEW
} Grab;

struct _MoraineOverviewView
{
  AdwBin parent_instance;
  MoraineState *state;
  const MoraineQuery *query;
  GtkWidget *area;
  MorainePlot plot; /* its `points` are NULL until it is laid out */
  Grab grab;
  double grab_x;
  MoraineRange start_range;
};

G_DEFINE_FINAL_TYPE (MoraineOverviewView, moraine_overview_view, ADW_TYPE_BIN)

static const MorainePlot *
get_plot (MoraineOverviewView *self)
{
  MoraineBox frame = { 0, 0, gtk_widget_get_width (self->area),
                       gtk_widget_get_height (self->area) };

  if (self->plot.points == NULL)
    {
      MoraineChart chart = moraine_display_get_chart (self->state);

      moraine_overview_init_plot (&self->plot, &chart, &self->state->theme, frame);
    }
  return &self->plot;
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  MoraineOverviewView *self = data;
  g_auto (MoraineCanvas) canvas = { 0 };

  if (self->query->analysis == NULL)
    return;
  moraine_canvas_init (&canvas, cr, &self->state->theme);
  moraine_overview_paint (get_plot (self), &canvas, self->query->range, self->query->snapshot);
}

static Grab
find_grab (MoraineOverviewView *self, double x)
{
  double start = moraine_plot_get_x (get_plot (self), self->query->range.from);
  double end = moraine_plot_get_x (get_plot (self), self->query->range.to);
  double inward = MIN (GRIP, (end - start) / 4);

  if (x >= start - GRIP && x < start + inward)
    return GRAB_START;
  if (x > end - inward && x <= end + GRIP)
    return GRAB_END;
  return moraine_query_is_zoomed (self->query) ? GRAB_WINDOW : GRAB_NEW;
}

static void
on_motion (MoraineOverviewView *self, double x, double y)
{
  static const char *const cursors[] = { "grab", "col-resize", "col-resize", "crosshair" };

  if (self->query->analysis != NULL)
    gtk_widget_set_cursor_from_name (self->area, cursors[find_grab (self, x)]);
}

static void
on_drag_begin (MoraineOverviewView *self, double x, double y)
{
  if (self->query->analysis == NULL)
    return;
  self->grab = find_grab (self, x);
  self->grab_x = x;
  moraine_choices_remember_range (self->state->choices);
  if (self->grab == GRAB_WINDOW)
    moraine_navigation_reveal (self->state, moraine_plot_get_position (get_plot (self), x));
  moraine_state_commit (self->state);
  self->start_range = self->query->range;
}

static void
on_drag_update (MoraineOverviewView *self, double dx, double dy)
{
  const MorainePlot *plot = self->query->analysis != NULL ? get_plot (self) : NULL;
  MoraineRange range = self->start_range;
  double grabbed;
  double now;
  double fixed;

  if (plot == NULL)
    return;
  grabbed = moraine_plot_get_position (plot, self->grab_x);
  now = moraine_plot_get_position (plot, self->grab_x + dx);
  if (self->grab == GRAB_WINDOW)
    {
      moraine_choices_set_range (self->state->choices, moraine_range_shift (range, now - grabbed));
      moraine_state_commit (self->state);
      return;
    }

  fixed = self->grab == GRAB_START ? range.to : self->grab == GRAB_END ? range.from : grabbed;
  if (fabs (moraine_plot_get_x (plot, fixed) - (self->grab_x + dx)) >= 2)
    moraine_choices_set_range (
        self->state->choices,
        moraine_range_intersect ((MoraineRange){ fmin (fixed, now), fmax (fixed, now) },
                                 plot->chart.range));
  moraine_state_commit (self->state);
}

static void
update (MoraineOverviewView *self)
{
  const MoraineQuery *query = self->query;

  if (query->analysis != NULL)
    {
      g_autofree char *from = moraine_format_time (moraine_query_get_timeline (query)->unit,
                                                   (guint64) query->range.from);
      g_autofree char *to =
          moraine_format_time (moraine_query_get_timeline (query)->unit, (guint64) query->range.to);
      /* Translators: two moments in a program's run */
      g_autofree char *text = g_strdup_printf (_ ("from %s to %s"), from, to);

      moraine_accessible_announce (GTK_WIDGET (self), _ ("Time range"), text);
    }
  gtk_widget_queue_draw (self->area);
}

static void
invalidate (MoraineOverviewView *self)
{
  moraine_plot_clear (&self->plot);
  gtk_widget_queue_draw (self->area);
}

static void
finalize (GObject *object)
{
  moraine_plot_clear (&MORAINE_OVERVIEW_VIEW (object)->plot);
  G_OBJECT_CLASS (moraine_overview_view_parent_class)->finalize (object);
}

static void
moraine_overview_view_class_init (MoraineOverviewViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  moraine_accessible_set_up_picture (GTK_WIDGET_CLASS (klass));
}

static void
moraine_overview_view_init (MoraineOverviewView *self)
{
  static const MoraineKey keys[] = {
    { "Left", "win.pan-left" },         { "Right", "win.pan-right" },
    { "Up|plus|equal", "win.zoom-in" }, { "Down|minus", "win.zoom-out" },
    { "Home|0", "win.zoom-reset" },
  };
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", HEIGHT, NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  g_signal_connect_swapped (self->area, "resize", G_CALLBACK (invalidate), self);
  adw_bin_set_child (ADW_BIN (self), self->area);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_object_connect (drag, "swapped-signal::drag-begin", on_drag_begin, self,
                    "swapped-signal::drag-update", on_drag_update, self, NULL);
  gtk_widget_add_controller (self->area, motion);
  gtk_widget_add_controller (self->area, GTK_EVENT_CONTROLLER (drag));
  moraine_keys_add (GTK_WIDGET (self), keys, G_N_ELEMENTS (keys));
}

GtkWidget *
moraine_overview_view_new (MoraineState *state)
{
  MoraineOverviewView *self = g_object_new (moraine_overview_view_get_type (), NULL);

  self->state = state;
  self->query = moraine_state_get_query (state);
  moraine_state_watch (state,
                       MORAINE_CHANGED_TIMELINE | MORAINE_CHANGED_BASELINE | MORAINE_CHANGED_THEME,
                       G_CALLBACK (invalidate), self);
  moraine_state_watch (state, MORAINE_CHANGED_RANGE | MORAINE_CHANGED_SNAPSHOT, G_CALLBACK (update),
                       self);
  return GTK_WIDGET (self);
}
