#include "render/axes.h"

#include <glib/gi18n.h>
#include <math.h>

#define GRID_ALPHA 0.09
#define STRONG_GRID_ALPHA 0.3
#define AXIS_ALPHA 0.45
#define TICK 4
#define BEND_SLASH 4.0
#define LINES_PER_SIZE_TICK 1.7
#define DIGITS_PER_TIME_TICK 9

/* With room for so many steps, a scale has at least two figures. */
#define LEAST_STEPS 2.5

MoraineTicks
moraine_axes_choose_sizes (const MorainePlot *plot, const MoraineTheme *theme)
{
  double top = plot->bend > 0 ? plot->bend : plot->top;
  double most = MIN (top / plot->top * plot->area.height / (LINES_PER_SIZE_TICK * theme->line), 10);

  return moraine_ticks_choose ((MoraineRange){ 0, top },
                               moraine_multiple_for_amount (plot->chart.timeline->measure, top),
                               MAX (most, LEAST_STEPS));
}

static void
paint_sizes (const MorainePlot *plot, MoraineCanvas *canvas)
{
  const MoraineTheme *theme = canvas->theme;
  MoraineTicks ticks = moraine_axes_choose_sizes (plot, theme);

  for (guint i = 0; i < ticks.count; i++)
    {
      g_autofree char *text = moraine_ticks_format (&ticks, i);
      double y = round (moraine_plot_get_y (plot, moraine_ticks_get (&ticks, i)));

      moraine_canvas_set_colour (canvas, theme->text,
                                 i == 0                 ? AXIS_ALPHA
                                 : theme->high_contrast ? STRONG_GRID_ALPHA
                                                        : GRID_ALPHA);
      cairo_rectangle (canvas->cr, plot->area.x, y, plot->area.width, 1);
      cairo_fill (canvas->cr);
      if (plot->chart.is_before || !moraine_chart_has_other_run (&plot->chart))
        moraine_canvas_draw_text (canvas, plot->area.x - theme->digit, y, text,
                                  (MoraineTextStyle){ theme->dim_text, .align = 1 });
    }
}

/* Two slashes mark where the scale is bent, and one figure says how far it goes. */
static void
paint_bend (const MorainePlot *plot, MoraineCanvas *canvas)
{
  const MoraineTheme *theme = canvas->theme;
  g_autofree char *text = moraine_format_size ((guint64) plot->resident);
  double top = round (moraine_plot_get_y (plot, plot->resident));
  double middle = round ((top + moraine_plot_get_y (plot, plot->bend)) / 2);

  moraine_canvas_draw_text (canvas, plot->area.x - theme->digit, top, text,
                            (MoraineTextStyle){ theme->dim_text, .align = 1 });
  for (int side = -1; side <= 1; side += 2)
    {
      cairo_move_to (canvas->cr, plot->area.x - BEND_SLASH, middle + (side + 1) * BEND_SLASH / 2);
      cairo_rel_line_to (canvas->cr, 2 * BEND_SLASH, -BEND_SLASH);
    }
  moraine_canvas_set_colour (canvas, theme->dim_text, 1);
  cairo_set_line_width (canvas->cr, 1);
  cairo_stroke (canvas->cr);
}

static MoraineTicks
choose_time_ticks (const MorainePlot *plot, const MoraineTheme *theme)
{
  MoraineRange range = plot->chart.range;
  MoraineMultiple multiple = moraine_multiple_for_time (plot->chart.timeline->unit, range.to);
  MoraineTicks ticks = moraine_ticks_choose (
      range, multiple, plot->area.width / (DIGITS_PER_TIME_TICK * theme->digit));
  /* Deep in a zoom the figures are longer, and need more room. */
  double most = plot->area.width / ((DIGITS_PER_TIME_TICK + ticks.decimals) * theme->digit);

  return moraine_ticks_choose (range, multiple,
                               ticks.decimals == 0 ? MAX (most, LEAST_STEPS) : most);
}

/* A figure is at its tick mark, or is left out. */
static void
paint_times (const MorainePlot *plot, MoraineCanvas *canvas)
{
  const MoraineTheme *theme = canvas->theme;
  MoraineTicks ticks = choose_time_ticks (plot, theme);
  double floor = plot->area.y + plot->area.height;
  double y = floor + TICK + 2 + theme->line / 2;
  double free_to = plot->area.x + plot->area.width +
                   (MORAINE_PLOT_RIGHT - 1.5 * plot->chart.is_before) * theme->digit;

  for (guint i = 0; i < ticks.count; i++)
    {
      g_autofree char *figure = moraine_ticks_format (&ticks, i);
      double x = moraine_plot_get_x (plot, moraine_ticks_get (&ticks, i));

      moraine_canvas_set_colour (canvas, theme->text, AXIS_ALPHA);
      moraine_canvas_draw_vertical (canvas, MIN (x, plot->area.x + plot->area.width - 1), floor + 1,
                                    floor + 1 + TICK);
      if (x + moraine_canvas_measure (canvas, figure, FALSE) / 2 <= free_to)
        moraine_canvas_draw_text (canvas, x, y, figure,
                                  (MoraineTextStyle){ theme->dim_text, .align = 0.5 });
    }
}

void
moraine_axes_paint (const MorainePlot *plot, MoraineCanvas *canvas)
{
  paint_sizes (plot, canvas);
  if (plot->bend > 0 && (plot->chart.is_before || !moraine_chart_has_other_run (&plot->chart)))
    paint_bend (plot, canvas);
  paint_times (plot, canvas);
}

const char *
moraine_axes_get_time_title (MoraineTimeUnit unit)
{
  if (unit == MORAINE_TIME_INSTRUCTIONS)
    return _ ("Instructions executed");
  return unit == MORAINE_TIME_BYTES ? _ ("Bytes allocated and freed") : _ ("Time");
}
