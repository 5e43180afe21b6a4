#include "app/views/legend-view.h"

#include "analysis/owners/name.h"
#include "app/state/display.h"
#include "app/widgets/accessible.h"
#include "app/widgets/menu.h"
#include "app/widgets/tooltip.h"
#include "app/widgets/widths.h"
#include "render/chart-tooltip.h"
#include "render/legend.h"

#define MARGIN 6
#define LEAST_DIGITS 25
#define LEAST_DIGITS_OF_TWO 40

struct _MoraineLegendView
{
  AdwBin parent_instance;
  MoraineState *state;
  const MoraineQuery *query;
  GtkWidget *scroller;
  GtkWidget *area;
  guint hovered;
  int width; /* it only widens for one analysis, so that the chart holds still during a zoom */
  gboolean is_ready;
  guint n_columns;
};

G_DEFINE_FINAL_TYPE (MoraineLegendView, moraine_legend_view, ADW_TYPE_BIN)

static MoraineBox
get_box (MoraineLegendView *self)
{
  return (MoraineBox){ 0, 0, gtk_widget_get_width (self->area) - MARGIN,
                       gtk_widget_get_height (self->area) };
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  MoraineLegendView *self = data;
  g_auto (MoraineCanvas) canvas = { 0 };
  MoraineChart chart;

  if (self->query->analysis == NULL)
    return;
  chart = moraine_display_get_chart (self->state);
  moraine_canvas_init (&canvas, cr, &self->state->theme);
  moraine_legend_paint (&chart, &canvas, get_box (self), self->hovered);
}

/* @y is in the view, which may be scrolled. */
static guint
find_band (MoraineLegendView *self, double y)
{
  double scrolled = gtk_adjustment_get_value (
      gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)));
  MoraineChart chart;

  if (self->query->analysis == NULL)
    return MORAINE_NONE;
  chart = moraine_display_get_chart (self->state);
  return moraine_legend_find_band (&chart, &self->state->theme, get_box (self), y + scrolled);
}

static void
select_at (GtkWidget *widget, double x, double y)
{
  MoraineLegendView *self = MORAINE_LEGEND_VIEW (widget);
  guint band = find_band (self, y);

  if (band != MORAINE_NONE)
    moraine_choices_select_owner (self->state->choices, self->query->bands->bands[band].name);
  moraine_state_commit (self->state);
}

static void
on_released (MoraineLegendView *self, int n_presses, double x, double y)
{
  const MoraineQuery *query = self->query;

  if (n_presses == 2 && find_band (self, y) != MORAINE_NONE)
    {
      select_at (GTK_WIDGET (self), x, y);
      gtk_widget_activate_action (GTK_WIDGET (self), "win.split", NULL);
    }
  else if (query->analysis != NULL && query->selection.kind != MORAINE_SELECTED_ROW &&
           find_band (self, y) == moraine_bands_find (query->bands, query->selection.owner))
    moraine_choices_select_owner (self->state->choices, NULL);
  else
    select_at (GTK_WIDGET (self), x, y);
  moraine_state_commit (self->state);
}

static void
on_motion (MoraineLegendView *self, double x, double y)
{
  guint band = find_band (self, y);

  if (band != self->hovered)
    gtk_widget_queue_draw (self->area);
  self->hovered = band;
}

static void
on_leave (MoraineLegendView *self)
{
  self->hovered = MORAINE_NONE;
  gtk_widget_queue_draw (self->area);
}

static gboolean
query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  MoraineLegendView *self = MORAINE_LEGEND_VIEW (widget);
  const MoraineQuery *query = self->query;
  guint band = find_band (self, y);

  if (band != MORAINE_NONE)
    {
      g_autofree char *name =
          moraine_name_display (query->bands->bands[band].name, MORAINE_WHOLE_NAME);
      g_autofree char *figures =
          moraine_chart_tooltip_describe_band (query->bands, query->snapshot, band);
      g_autofree char *detail =
          g_strjoin ("\n", figures, moraine_name_explain (query->bands->bands[band].name), NULL);

      moraine_tooltip_set (tooltip, name, detail);
    }
  return band != MORAINE_NONE;
}

static void
update (MoraineLegendView *self, MoraineChanges changes)
{
  const MoraineTheme *theme = &self->state->theme;
  MoraineChart chart;

  if (self->query->analysis == NULL)
    return;
  chart = moraine_display_get_chart (self->state);
  if ((changes & (MORAINE_CHANGED_ANALYSIS | MORAINE_CHANGED_THEME)) ||
      self->n_columns != moraine_legend_count_columns (&chart))
    self->width = 0;
  self->n_columns = moraine_legend_count_columns (&chart);
  if (self->width == 0 || (changes & (MORAINE_CHANGED_BANDS | MORAINE_CHANGED_SERIES)))
    {
      self->hovered = MORAINE_NONE;
      self->width = MAX (self->width, (int) moraine_legend_measure_width (&chart, theme) + MARGIN);
      moraine_widths_set (
          GTK_WIDGET (self),
          (int) ((self->n_columns > 1 ? LEAST_DIGITS_OF_TWO : LEAST_DIGITS) * theme->digit),
          self->width);
    }
  gtk_drawing_area_set_content_height (GTK_DRAWING_AREA (self->area),
                                       (int) moraine_legend_measure (&chart, theme));
  gtk_widget_queue_draw (self->area);
}

/* Names that had a band only while the profile was read or recorded need no room any more. */
static void
fit_when_ready (MoraineLegendView *self)
{
  gboolean was_ready = self->is_ready;

  self->is_ready = moraine_state_get_stage (self->state) == MORAINE_STAGE_READY;
  if (self->is_ready && !was_ready)
    update (self, MORAINE_CHANGED_ANALYSIS | MORAINE_CHANGED_BANDS);
}

static void
reveal_selection (MoraineLegendView *self)
{
  MoraineChart chart;
  MoraineBox row;

  if (self->query->analysis == NULL)
    return;
  chart = moraine_display_get_chart (self->state);
  row = moraine_legend_get_band_box (&chart, &self->state->theme, get_box (self),
                                     chart.highlighted_band);
  if (chart.highlighted_band != MORAINE_NONE)
    gtk_adjustment_clamp_page (
        gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)), row.y,
        row.y + row.height);
}

static void
moraine_legend_view_class_init (MoraineLegendViewClass *klass)
{
  GTK_WIDGET_CLASS (klass)->query_tooltip = query_tooltip;
  moraine_accessible_set_up_picture (GTK_WIDGET_CLASS (klass));
}

static void
moraine_legend_view_init (MoraineLegendView *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  self->hovered = MORAINE_NONE;
  self->area = gtk_drawing_area_new ();
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  /* The chart's own keys choose among the bands, so the legend is no stop for the focus. */
  self->scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "overlay-scrolling", FALSE, "child", self->area, "can-focus", FALSE, NULL);
  adw_bin_set_child (ADW_BIN (self), self->scroller);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  moraine_accessible_announce (GTK_WIDGET (self), _ ("Legend"), NULL);

  g_object_connect (motion, "swapped-signal::motion", on_motion, self, "swapped-signal::leave",
                    on_leave, self, NULL);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  moraine_menu_attach (GTK_WIDGET (self), (MoraineMenu){ "band-menu", select_at });
}

GtkWidget *
moraine_legend_view_new (MoraineState *state)
{
  MoraineLegendView *self = g_object_new (moraine_legend_view_get_type (), NULL);

  self->state = state;
  self->query = moraine_state_get_query (state);
  moraine_state_watch (state,
                       MORAINE_CHANGED_BANDS | MORAINE_CHANGED_SNAPSHOT | MORAINE_CHANGED_BASELINE |
                           MORAINE_CHANGED_SELECTION | MORAINE_CHANGED_SERIES |
                           MORAINE_CHANGED_RANGE | MORAINE_CHANGED_THEME,
                       G_CALLBACK (update), self);
  moraine_state_watch (state, MORAINE_CHANGED_SELECTION, G_CALLBACK (reveal_selection), self);
  moraine_state_watch (state, MORAINE_CHANGED_INPUTS, G_CALLBACK (fit_when_ready), self);
  return GTK_WIDGET (self);
}
