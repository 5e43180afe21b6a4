#include "app/chart-view.h"

#include <math.h>

#include "analysis/headline.h"
#include "analysis/names.h"
#include "app/look.h"
#include "app/menu.h"
#include "app/navigation.h"
#include "render/card.h"
#include "render/chart.h"
#include "render/marks.h"

#define DRAG_THRESHOLD 5
#define ZOOM_PER_NOTCH 1.25
#define PAN_PER_NOTCH 0.08
#define PIXELS_PER_NOTCH 25

/* Turns of the wheel that follow each other this closely are one step to go back over. */
#define ONE_GESTURE (700 * G_TIME_SPAN_MILLISECOND)

typedef enum
{
  DRAG_NONE,
  DRAG_ZOOM,
  DRAG_PAN
} Drag;

struct _MoraineChartView
{
  AdwBin parent_instance;
  MoraineState *state;
  GtkWidget *area;

  MorainePlot plot;         /* its `points` are NULL until it is laid out */
  cairo_surface_t *picture; /* all but the marks */

  gboolean hovering;
  double x;
  double y;
  Drag drag;
  double drag_x;
  MoraineRange start_range; /* of a pan or a pinch */
  gint64 last_scroll;
};

G_DEFINE_FINAL_TYPE (MoraineChartView, moraine_chart_view, ADW_TYPE_BIN)

static void
invalidate (MoraineChartView *self)
{
  moraine_plot_clear (&self->plot);
  g_clear_pointer (&self->picture, cairo_surface_destroy);
  if (self->area != NULL)
    gtk_widget_queue_draw (self->area);
}

static MoraineBox
get_frame (MoraineChartView *self)
{
  return (MoraineBox){ 0, 0, gtk_widget_get_width (self->area),
                       gtk_widget_get_height (self->area) };
}

/* NULL if there is nothing to show. */
static MorainePlot *
get_plot (MoraineChartView *self)
{
  const MoraineTimeline *preview = self->state->loading.preview;
  MoraineChart chart;

  if (self->state->sight.analysis != NULL)
    chart = moraine_sight_get_chart (&self->state->sight);
  else if (preview != NULL)
    chart = (MoraineChart){ .timeline = preview, .range = moraine_timeline_get_extent (preview) };
  else
    return NULL;

  if (self->plot.points == NULL)
    moraine_plot_init (&self->plot, &chart, &self->state->theme, get_frame (self));
  self->plot.chart = chart;
  return &self->plot;
}

static gboolean
is_ready (MoraineChartView *self)
{
  return self->state->sight.analysis != NULL;
}

static void
paint_picture (MoraineChartView *self, int width, int height)
{
  int scale = gtk_widget_get_scale_factor (self->area);
  g_auto (MoraineCanvas) canvas = { 0 };
  cairo_t *cr;

  self->picture = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width * scale, height * scale);
  cairo_surface_set_device_scale (self->picture, scale, scale);
  cr = cairo_create (self->picture);
  moraine_canvas_init (&canvas, cr, &self->state->theme);
  moraine_canvas_set_colour (&canvas, self->state->theme.background, 1);
  cairo_paint (cr);
  moraine_chart_paint (&self->plot, &canvas);
  cairo_destroy (cr);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  MoraineChartView *self = data;
  const MorainePlot *plot = get_plot (self);
  g_auto (MoraineCanvas) canvas = { 0 };

  if (plot == NULL)
    return;
  if (self->picture == NULL)
    paint_picture (self, width, height);
  cairo_set_source_surface (cr, self->picture, 0, 0);
  cairo_paint (cr);
  if (!is_ready (self))
    return;

  moraine_canvas_init (&canvas, cr, &self->state->theme);
  moraine_marks_paint (plot, &canvas);
  if (self->drag == DRAG_ZOOM)
    {
      moraine_marks_paint_span (plot, &canvas, self->drag_x, self->x);
    }
  else if (self->hovering && self->drag == DRAG_NONE &&
           moraine_box_contains (plot->area, self->x, self->y))
    {
      guint index = moraine_plot_find_snapshot (plot, self->x);

      moraine_marks_paint_hover (plot, &canvas, index);
      moraine_card_paint (plot, &canvas, get_frame (self), index,
                          moraine_plot_find_band (plot, self->x, self->y), self->x, self->y);
    }
}

static void
select_at (GtkWidget *widget, double x, double y)
{
  MoraineChartView *self = MORAINE_CHART_VIEW (widget);
  guint band;

  if (!is_ready (self))
    return;
  band = moraine_plot_find_band (get_plot (self), x, y);
  gtk_widget_grab_focus (widget);
  moraine_state_set_snapshot (self->state, moraine_plot_find_snapshot (get_plot (self), x));
  moraine_state_select_owner (
      self->state,
      band != MORAINE_NONE ? self->state->sight.analysis->bands->bands[band].name : NULL);
}

static void
on_motion (MoraineChartView *self, double x, double y)
{
  self->hovering |= x != self->x || y != self->y;
  self->x = x;
  self->y = y;
  gtk_widget_queue_draw (self->area);
}

static void
on_leave (MoraineChartView *self)
{
  self->hovering = FALSE;
  gtk_widget_queue_draw (self->area);
}

static void
on_drag_begin (MoraineChartView *self, double x, double y)
{
  self->drag_x = x;
  self->start_range = self->state->sight.range;
}

static void
on_drag_update (MoraineChartView *self, double dx, double dy, GtkGestureSingle *gesture)
{
  if (!is_ready (self))
    return;
  if (self->drag == DRAG_NONE && fabs (dx) >= DRAG_THRESHOLD)
    {
      gboolean pans =
          gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_MIDDLE ||
          (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture)) &
           GDK_SHIFT_MASK);

      self->drag = pans ? DRAG_PAN : DRAG_ZOOM;
      moraine_navigation_remember (self->state);
      gtk_widget_grab_focus (GTK_WIDGET (self));
    }

  self->x = self->drag_x + dx;
  if (self->drag == DRAG_PAN)
    {
      double shift =
          -dx / get_plot (self)->area.width * (self->start_range.to - self->start_range.from);

      moraine_state_set_range (self->state, (MoraineRange){ self->start_range.from + shift,
                                                            self->start_range.to + shift });
    }
  gtk_widget_queue_draw (self->area);
}

static void
zoom_to_span (MoraineChartView *self, double x1, double x2)
{
  const MorainePlot *plot = get_plot (self);
  MoraineRange range = {
    MAX (moraine_plot_get_position (plot, MIN (x1, x2)), plot->chart.range.from),
    MIN (moraine_plot_get_position (plot, MAX (x1, x2)), plot->chart.range.to)
  };
  const MoraineTimeline *timeline = plot->chart.timeline;
  double selected = timeline->positions[self->state->sight.snapshot];
  guint best;

  if (fabs (x2 - x1) < DRAG_THRESHOLD || range.from >= range.to)
    return;
  best = moraine_chart_choose_snapshot (timeline, range);
  moraine_state_set_range (self->state, range);
  /* The tree follows into the range, unless it is one side of a comparison. */
  if (!moraine_range_contains (range, selected) && self->state->sight.baseline.profile == NULL)
    moraine_state_set_snapshot (self->state, best);
}

static void
on_drag_end (MoraineChartView *self, double dx, double dy, GtkGesture *gesture)
{
  Drag drag = self->drag;
  double x;
  double y;

  self->drag = DRAG_NONE;
  gtk_widget_queue_draw (self->area);
  if (drag == DRAG_ZOOM)
    zoom_to_span (self, self->drag_x, self->drag_x + dx);
  else if (drag == DRAG_NONE &&
           gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) ==
               GDK_BUTTON_PRIMARY &&
           gtk_gesture_drag_get_start_point (GTK_GESTURE_DRAG (gesture), &x, &y))
    select_at (GTK_WIDGET (self), x, y);
}

static void
on_pressed (MoraineChartView *self, int n_presses)
{
  if (n_presses == 2)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.zoom-reset", NULL);
}

static double
get_position_in_range (MoraineChartView *self, double x)
{
  return CLAMP (moraine_plot_get_position (get_plot (self), x), self->state->sight.range.from,
                self->state->sight.range.to);
}

static gboolean
on_scroll (MoraineChartView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  double notch = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                     ? 1
                     : PIXELS_PER_NOTCH;
  gboolean shifted =
      (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller)) &
       GDK_SHIFT_MASK) != 0;

  if (!is_ready (self))
    return FALSE;
  if (g_get_monotonic_time () - self->last_scroll > ONE_GESTURE)
    moraine_navigation_remember (self->state);
  self->last_scroll = g_get_monotonic_time ();

  if (shifted || fabs (dx) > fabs (dy))
    moraine_navigation_pan (self->state, (dx + dy) / notch * PAN_PER_NOTCH);
  else
    moraine_navigation_zoom (self->state, pow (ZOOM_PER_NOTCH, -dy / notch),
                             get_position_in_range (self, self->x));
  return TRUE;
}

static void
on_pinch_begin (MoraineChartView *self)
{
  self->drag = DRAG_NONE;
  self->start_range = self->state->sight.range;
  moraine_navigation_remember (self->state);
}

static void
on_pinch (MoraineChartView *self, double scale, GtkGesture *gesture)
{
  MoraineRange now = self->state->sight.range;
  double x;
  double y;

  if (is_ready (self) && gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    moraine_navigation_zoom (
        self->state, scale * (now.to - now.from) / (self->start_range.to - self->start_range.from),
        get_position_in_range (self, x));
}

static void
on_loading_changed (MoraineChartView *self)
{
  if (!is_ready (self))
    invalidate (self);
}

static void
on_selection_changed (MoraineChartView *self)
{
  const MoraineSight *sight = &self->state->sight;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *snapshot = NULL;
  guint band;

  if (!is_ready (self))
    return;
  band = moraine_bands_find (sight->analysis->bands, sight->owner);
  snapshot = moraine_headline_snapshot (moraine_sight_get_timeline (sight), sight->snapshot);
  g_string_assign (text, snapshot);
  if (band != MORAINE_NONE)
    {
      g_autofree char *name = moraine_name_display (sight->analysis->bands->bands[band].name, 80);
      g_autofree char *figures =
          moraine_card_describe_band (sight->analysis->bands, sight->snapshot, band);

      g_string_append_printf (text, "; %s, %s", name, figures);
    }
  moraine_look_announce (GTK_WIDGET (self), _ ("Chart"), text->str);
  on_leave (self);
}

static void
add_controllers (MoraineChartView *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  g_object_connect (motion, "swapped-signal::motion", on_motion, self, "swapped-signal::enter",
                    on_motion, self, "swapped-signal::leave", on_leave, self, NULL);
  g_object_connect (pinch, "swapped-signal::begin", on_pinch_begin, self,
                    "swapped-signal::scale-changed", on_pinch, self, NULL);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (self->area, motion);
  gtk_widget_add_controller (self->area, scroll);
  gtk_widget_add_controller (self->area, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (self->area, GTK_EVENT_CONTROLLER (pinch));

  for (guint button = GDK_BUTTON_PRIMARY; button <= GDK_BUTTON_MIDDLE; button++)
    {
      GtkGesture *drag = gtk_gesture_drag_new ();

      gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), button);
      g_object_connect (drag, "swapped-signal::drag-begin", on_drag_begin, self,
                        "swapped-signal::drag-update", on_drag_update, self,
                        "swapped-signal::drag-end", on_drag_end, self, NULL);
      gtk_widget_add_controller (self->area, GTK_EVENT_CONTROLLER (drag));
    }
}

static void
dispose (GObject *object)
{
  MORAINE_CHART_VIEW (object)->area = NULL;
  invalidate (MORAINE_CHART_VIEW (object));
  G_OBJECT_CLASS (moraine_chart_view_parent_class)->dispose (object);
}

static void
moraine_chart_view_class_init (MoraineChartViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dispose;
  moraine_look_set_up_picture (GTK_WIDGET_CLASS (klass));
}

static void
moraine_chart_view_init (MoraineChartView *self)
{
  static const char *const keys[] = {
    "Left",
    "win.previous-snapshot",
    "Right",
    "win.next-snapshot",
    "Page_Up|<Control>Left",
    "win.previous-tree",
    "Page_Down|<Control>Right",
    "win.next-tree",
    "Home",
    "win.first-snapshot",
    "End",
    "win.last-snapshot",
    "p",
    "win.go-to-peak",
    "Down",
    "win.next-band",
    "Up",
    "win.previous-band",
    "plus|equal",
    "win.zoom-in",
    "minus",
    "win.zoom-out",
    "0",
    "win.zoom-reset",
    "BackSpace",
    "win.zoom-back",
    "<Shift>Left",
    "win.pan-left",
    "<Shift>Right",
    "win.pan-right",
    NULL,
  };

  self->area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", 280, "content-height", 120,
                             "hexpand", TRUE, "vexpand", TRUE, NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  g_object_connect (self->area, "swapped-signal::resize", invalidate, self,
                    "swapped-signal::notify::scale-factor", invalidate, self, NULL);
  adw_bin_set_child (ADW_BIN (self), self->area);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  moraine_look_announce (GTK_WIDGET (self), _ ("Chart"), NULL);

  add_controllers (self);
  moraine_menu_add_shortcuts (GTK_WIDGET (self), keys);
  moraine_menu_attach (GTK_WIDGET (self), "chart-menu", select_at);
}

GtkWidget *
moraine_chart_view_new (MoraineState *state)
{
  MoraineChartView *self = g_object_new (moraine_chart_view_get_type (), NULL);

  self->state = state;
  moraine_state_watch (state, MORAINE_PROP_LOADING, G_CALLBACK (on_loading_changed), self);
  moraine_state_watch (state,
                       MORAINE_PROP_ANALYSIS | MORAINE_PROP_RANGE | MORAINE_PROP_BASELINE |
                           MORAINE_PROP_SELECTION | MORAINE_PROP_SERIES | MORAINE_PROP_THEME,
                       G_CALLBACK (invalidate), self);
  moraine_state_watch (state, MORAINE_PROP_SNAPSHOT | MORAINE_PROP_SELECTION,
                       G_CALLBACK (on_selection_changed), self);
  return GTK_WIDGET (self);
}
