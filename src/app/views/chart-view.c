#include "app/views/chart-view.h"

#include "analysis/findings/headline.h"
#include "analysis/owners/name.h"
#include "app/state/display.h"
#include "app/views/chart-pointer.h"
#include "app/widgets/accessible.h"
#include "app/widgets/keys.h"
#include "app/widgets/menu.h"
#include "app/widgets/widths.h"
#include "render/chart-tooltip.h"
#include "render/chart.h"
#include "render/marks.h"

#define SPOKEN_NAME_ROOM 80

/* A box shares out what is left over evenly, so beside the legend this keeps most of the width. */
#define LEAST_WIDTH 400
#define NATURAL_WIDTH 1000

struct _MoraineChartView
{
  AdwBin parent_instance;
  MoraineState *state;
  const MoraineQuery *query;
  GtkWidget *area;

  MorainePlots plots;       /* their `points` are NULL until they are laid out */
  cairo_surface_t *picture; /* all but the marks */

  MoraineChartPointer pointer;
  gboolean shows_figures; /* of the selected snapshot, for those who cannot hover */
};

G_DEFINE_FINAL_TYPE (MoraineChartView, moraine_chart_view, ADW_TYPE_BIN)

static void
invalidate (MoraineChartView *self)
{
  moraine_plots_clear (&self->plots);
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
static const MorainePlots *
get_plots (GtkWidget *widget)
{
  MoraineChartView *self = MORAINE_CHART_VIEW (widget);
  MoraineChart chart;

  if (self->query->analysis == NULL)
    return NULL;
  chart = moraine_display_get_chart (self->state);
  if (self->plots.now.points == NULL)
    moraine_plots_init (&self->plots, &chart, &self->state->theme, get_frame (self));
  moraine_plots_update (&self->plots, &chart);
  return &self->plots;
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
  for (guint nth = 0; moraine_plots_get (&self->plots, nth) != NULL; nth++)
    moraine_chart_paint (moraine_plots_get (&self->plots, nth), &canvas);
  cairo_destroy (cr);
}

static void
paint_pointer (MoraineChartView *self, MoraineCanvas *canvas)
{
  const MoraineChartPointer *pointer = &self->pointer;
  const MorainePlots *plots = &self->plots;
  const MorainePlot *pointed =
      moraine_plots_find (plots, pointer->drag == MORAINE_DRAG_ZOOM ? pointer->drag_x : pointer->x);
  const MorainePlot *plot;

  if (pointer->drag == MORAINE_DRAG_ZOOM)
    {
      g_autofree char *text = moraine_headline_part (
          self->query->analysis->profile, moraine_chart_pointer_get_span (&self->pointer));

      for (guint nth = 0; (plot = moraine_plots_get (plots, nth)) != NULL; nth++)
        moraine_marks_paint_span (plot, canvas, pointer->drag_x + plot->area.x - pointed->area.x,
                                  pointer->x + plot->area.x - pointed->area.x,
                                  plot == &plots->now ? text : NULL);
    }
  else if (pointer->hovering && pointer->drag == MORAINE_DRAG_NONE &&
           moraine_box_contains (pointed->area, pointer->x, pointer->y))
    {
      guint index = moraine_plot_find_snapshot (pointed, pointer->x);

      for (guint nth = 0; (plot = moraine_plots_get (plots, nth)) != NULL; nth++)
        moraine_marks_paint_hover (plot, canvas, moraine_plots_pair (plot, pointed, index));
      moraine_chart_tooltip_paint (plots, pointed, canvas, index,
                                   moraine_plot_find_band (pointed, pointer->x, pointer->y),
                                   pointer->x, pointer->y);
    }
  else if (self->shows_figures && gtk_widget_is_focus (GTK_WIDGET (self)))
    {
      const MoraineChart *chart = &plots->now.chart;

      moraine_chart_tooltip_paint (
          plots, &plots->now, canvas, chart->selected, chart->highlighted_band,
          moraine_plot_get_x (&plots->now, chart->timeline->positions[chart->selected]), 0);
    }
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  MoraineChartView *self = data;
  const MorainePlots *plots = get_plots (data);
  g_auto (MoraineCanvas) canvas = { 0 };

  if (plots == NULL)
    return;
  if (self->picture == NULL)
    paint_picture (self, width, height);
  cairo_set_source_surface (cr, self->picture, 0, 0);
  cairo_paint (cr);
  moraine_canvas_init (&canvas, cr, &self->state->theme);
  for (guint nth = 0;
       self->pointer.drag != MORAINE_DRAG_ZOOM && moraine_plots_get (plots, nth) != NULL; nth++)
    moraine_marks_paint (moraine_plots_get (plots, nth), &canvas);
  paint_pointer (self, &canvas);
}

static void
select_at (GtkWidget *widget, double x, double y)
{
  moraine_chart_pointer_select (&MORAINE_CHART_VIEW (widget)->pointer, x, y);
}

static void
toggle_figures (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MoraineChartView *self = MORAINE_CHART_VIEW (widget);

  self->shows_figures = !self->shows_figures;
  self->pointer.hovering = FALSE;
  gtk_widget_queue_draw (self->area);
}

static void
describe_run (GString *text, const MoraineChart *chart)
{
  g_autofree char *snapshot = moraine_headline_snapshot (chart->timeline, chart->selected);

  if (moraine_chart_has_other_run (chart))
    g_string_append_printf (text, "%s%s: ", chart->is_before ? "" : ". ",
                            chart->is_before ? _ ("Before") : _ ("After"));
  g_string_append (text, snapshot);
  if (chart->highlighted_band != MORAINE_NONE && chart->bands != NULL)
    {
      g_autofree char *name = moraine_name_display (
          chart->bands->bands[chart->highlighted_band].name, SPOKEN_NAME_ROOM);
      g_autofree char *figures = moraine_chart_tooltip_describe_band (chart->bands, chart->selected,
                                                                      chart->highlighted_band);

      g_string_append_printf (text, "; %s, %s", name, figures);
    }
}

static void
on_selection_changed (MoraineChartView *self, MoraineChanges changes)
{
  g_autoptr (GString) text = g_string_new (NULL);
  MoraineChart chart;

  if (self->query->analysis == NULL)
    return;
  chart = moraine_display_get_chart (self->state);
  if (moraine_chart_has_other_run (&chart))
    {
      MoraineChart before = moraine_chart_get_before (&chart);

      describe_run (text, &before);
    }
  describe_run (text, &chart);
  if (moraine_query_is_zoomed (self->query))
    {
      g_autofree char *part = moraine_headline_part (self->query->analysis->profile, chart.range);

      g_string_append_printf (text, ". %s", part);
    }
  moraine_accessible_announce (GTK_WIDGET (self), _ ("Chart"), text->str);
  if (!(changes & (MORAINE_CHANGED_BANDS | MORAINE_CHANGED_RANGE)))
    self->pointer.hovering = FALSE;
  gtk_widget_queue_draw (self->area);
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
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "chart.toggle-figures", NULL,
                                   toggle_figures);
  moraine_accessible_set_up_picture (GTK_WIDGET_CLASS (klass));
}

static void
moraine_chart_view_init (MoraineChartView *self)
{
  static const MoraineKey keys[] = {
    { "Return|KP_Enter|space", "chart.toggle-figures" },
    { "Left", "win.previous-snapshot" },
    { "Right", "win.next-snapshot" },
    { "Page_Up|<Control>Left", "win.previous-tree" },
    { "Page_Down|<Control>Right", "win.next-tree" },
    { "Home", "win.first-snapshot" },
    { "End", "win.last-snapshot" },
    { "p", "win.go-to-peak" },
    { "Down", "win.next-band" },
    { "Up", "win.previous-band" },
    { "plus|equal", "win.zoom-in" },
    { "minus", "win.zoom-out" },
    { "0", "win.zoom-reset" },
    { "BackSpace", "win.zoom-back" },
    { "<Shift>Left", "win.pan-left" },
    { "<Shift>Right", "win.pan-right" },
  };

  self->area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", 120, "hexpand", TRUE,
                             "vexpand", TRUE, NULL);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->area), draw, self, NULL);
  g_object_connect (self->area, "swapped-signal::resize", invalidate, self,
                    "swapped-signal::notify::scale-factor", invalidate, self, NULL);
  adw_bin_set_child (ADW_BIN (self), self->area);
  moraine_widths_set (GTK_WIDGET (self), LEAST_WIDTH, NATURAL_WIDTH);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  moraine_accessible_announce (GTK_WIDGET (self), _ ("Chart"), NULL);

  g_signal_connect_object (self, "notify::has-focus", G_CALLBACK (gtk_widget_queue_draw),
                           self->area, G_CONNECT_SWAPPED);
  moraine_keys_add (GTK_WIDGET (self), keys, G_N_ELEMENTS (keys));
  moraine_menu_attach (GTK_WIDGET (self), (MoraineMenu){ "chart-menu", select_at });
}

GtkWidget *
moraine_chart_view_new (MoraineState *state)
{
  MoraineChartView *self = g_object_new (moraine_chart_view_get_type (), NULL);

  self->state = state;
  self->query = moraine_state_get_query (state);
  self->pointer =
      (MoraineChartPointer){ state, self->query, GTK_WIDGET (self), self->area, get_plots };
  moraine_chart_pointer_attach (&self->pointer);
  moraine_state_watch (state,
                       MORAINE_CHANGED_BANDS | MORAINE_CHANGED_RANGE | MORAINE_CHANGED_BASELINE |
                           MORAINE_CHANGED_SELECTION | MORAINE_CHANGED_SERIES |
                           MORAINE_CHANGED_THEME,
                       G_CALLBACK (invalidate), self);
  moraine_state_watch (state,
                       MORAINE_CHANGED_SNAPSHOT | MORAINE_CHANGED_SELECTION |
                           MORAINE_CHANGED_BASELINE | MORAINE_CHANGED_RANGE,
                       G_CALLBACK (on_selection_changed), self);
  return GTK_WIDGET (self);
}
