#include "app/views/chart-pointer.h"

#include <math.h>

#include "app/state/navigation.h"

#define DRAG_THRESHOLD 5
#define ZOOM_PER_NOTCH 1.25
#define PAN_PER_NOTCH 0.08
#define PIXELS_PER_NOTCH 25

/* Turns of the wheel that follow each other this closely are one step to go back over. */
#define ONE_GESTURE (700 * G_TIME_SPAN_MILLISECOND)

static gboolean
is_ready (const MoraineChartPointer *self)
{
  return self->query->analysis != NULL;
}

static gboolean
is_shifted (gpointer controller)
{
  return (gtk_event_controller_get_current_event_state (controller) & GDK_SHIFT_MASK) != 0;
}

/* Where @x lies in the profile's own time, seen from the plot at @start. */
static double
get_position (MoraineChartPointer *self, double start, double x)
{
  const MorainePlots *plots = self->get_plots (self->chart);

  return moraine_plot_get_position (&plots->now, x + plots->now.area.x -
                                                     moraine_plots_find (plots, start)->area.x);
}

void
moraine_chart_pointer_select (MoraineChartPointer *self, double x, double y)
{
  const MorainePlot *plot;
  guint band;

  if (!is_ready (self))
    return;
  plot = moraine_plots_find (self->get_plots (self->chart), x);
  band = moraine_plot_find_band (plot, x, y);
  gtk_widget_grab_focus (self->chart);
  (plot->chart.is_before ? moraine_choices_set_snapshot_before : moraine_choices_set_snapshot) (
      self->state->choices, moraine_plot_find_snapshot (plot, x));
  moraine_choices_select_owner (self->state->choices,
                                band != MORAINE_NONE ? self->query->bands->bands[band].name : NULL);
  moraine_state_commit (self->state);
}

static void
on_motion (MoraineChartPointer *self, double x, double y)
{
  self->hovering |= x != self->x || y != self->y;
  self->x = x;
  self->y = y;
  gtk_widget_queue_draw (self->area);
}

static void
on_leave (MoraineChartPointer *self)
{
  self->hovering = FALSE;
  gtk_widget_queue_draw (self->area);
}

static void
on_drag_begin (MoraineChartPointer *self, double x, double y)
{
  self->drag_x = x;
  self->start_range = self->query->range;
}

static void
on_drag_update (MoraineChartPointer *self, double dx, double dy, GtkGestureSingle *gesture)
{
  if (!is_ready (self))
    return;
  if (self->drag == MORAINE_DRAG_NONE && fabs (dx) >= DRAG_THRESHOLD)
    {
      gboolean pans = gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_MIDDLE ||
                      is_shifted (gesture);

      self->drag = pans ? MORAINE_DRAG_PAN : MORAINE_DRAG_ZOOM;
      moraine_choices_remember_range (self->state->choices);
      gtk_widget_grab_focus (self->chart);
    }

  self->x = self->drag_x + dx;
  if (self->drag == MORAINE_DRAG_PAN)
    {
      double shift = -dx / self->get_plots (self->chart)->now.area.width *
                     (self->start_range.to - self->start_range.from);

      moraine_choices_set_range (self->state->choices,
                                 moraine_range_shift (self->start_range, shift));
    }
  moraine_state_commit (self->state);
  gtk_widget_queue_draw (self->area);
}

static double
get_position_in_range (MoraineChartPointer *self, double start, double x)
{
  return CLAMP (get_position (self, start, x), self->query->range.from, self->query->range.to);
}

/* Nothing was measured on a slope, so an edge there moves to the nearer snapshot. */
static double
snap (MoraineChartPointer *self, double position)
{
  const MoraineTimeline *timeline = moraine_query_get_timeline (self->query);
  MoraineBlend drawn = moraine_timeline_locate (timeline, position);
  double nearer = timeline->positions[drawn.way < 0.5 ? drawn.from : drawn.to];

  return drawn.way > 0 && moraine_range_contains (self->query->range, nearer) ? nearer : position;
}

MoraineRange
moraine_chart_pointer_get_span (MoraineChartPointer *self)
{
  MoraineRange span = { get_position_in_range (self, self->drag_x, MIN (self->drag_x, self->x)),
                        get_position_in_range (self, self->drag_x, MAX (self->drag_x, self->x)) };
  MoraineRange snapped = { snap (self, span.from), snap (self, span.to) };

  return snapped.from < snapped.to && !moraine_range_equal (snapped, self->query->range) ? snapped
                                                                                         : span;
}

static void
zoom_to_span (MoraineChartPointer *self)
{
  const MoraineQuery *query = self->query;
  MoraineRange range = moraine_chart_pointer_get_span (self);
  const MoraineTimeline *timeline = moraine_query_get_timeline (query);
  double selected = timeline->positions[query->snapshot];
  guint best;

  if (fabs (self->x - self->drag_x) < DRAG_THRESHOLD || range.from >= range.to)
    return;
  best = moraine_timeline_choose_snapshot (timeline, range);
  moraine_choices_set_range (self->state->choices, range);
  /* The tree follows into the range, unless the user has chosen both sides of a comparison. */
  if (!moraine_range_contains (range, selected) &&
      (query->baseline.profile == NULL ||
       (query->other_run != NULL && query->pairing != MORAINE_PAIR_FREELY)))
    moraine_choices_set_snapshot (self->state->choices, best);
  moraine_state_commit (self->state);
}

static void
on_drag_end (MoraineChartPointer *self, double dx, double dy, GtkGesture *gesture)
{
  MoraineDrag drag = self->drag;
  double x;
  double y;

  self->drag = MORAINE_DRAG_NONE;
  self->x = self->drag_x + dx;
  gtk_widget_queue_draw (self->area);
  if (drag == MORAINE_DRAG_ZOOM)
    zoom_to_span (self);
  else if (drag == MORAINE_DRAG_NONE &&
           gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) ==
               GDK_BUTTON_PRIMARY &&
           gtk_gesture_drag_get_start_point (GTK_GESTURE_DRAG (gesture), &x, &y))
    moraine_chart_pointer_select (self, x, y);
}

static void
on_pressed (MoraineChartPointer *self, int n_presses)
{
  if (n_presses == 2)
    gtk_widget_activate_action (self->chart, "win.zoom-reset", NULL);
}

static gboolean
on_scroll (MoraineChartPointer *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  double notch = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL
                     ? 1
                     : PIXELS_PER_NOTCH;

  if (!is_ready (self))
    return FALSE;
  if (g_get_monotonic_time () - self->last_scroll > ONE_GESTURE)
    moraine_choices_remember_range (self->state->choices);
  self->last_scroll = g_get_monotonic_time ();

  if (is_shifted (controller) || fabs (dx) > fabs (dy))
    moraine_navigation_pan (self->state, (dx + dy) / notch * PAN_PER_NOTCH);
  else
    moraine_navigation_zoom (self->state, pow (ZOOM_PER_NOTCH, -dy / notch),
                             get_position_in_range (self, self->x, self->x));
  moraine_state_commit (self->state);
  return TRUE;
}

static void
on_pinch_begin (MoraineChartPointer *self)
{
  self->drag = MORAINE_DRAG_NONE;
  self->start_range = self->query->range;
  moraine_choices_remember_range (self->state->choices);
}

static void
on_pinch (MoraineChartPointer *self, double scale, GtkGesture *gesture)
{
  MoraineRange now = self->query->range;
  double x;
  double y;

  if (is_ready (self) && gtk_gesture_get_bounding_box_center (gesture, &x, &y))
    moraine_navigation_zoom (
        self->state, scale * (now.to - now.from) / (self->start_range.to - self->start_range.from),
        get_position_in_range (self, x, x));
  moraine_state_commit (self->state);
}

void
moraine_chart_pointer_attach (MoraineChartPointer *self)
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
