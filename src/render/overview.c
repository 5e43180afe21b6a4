#include "render/overview.h"

#include <math.h>

#include "analysis/findings/comparison.h"
#include "render/stack.h"

#define RADIUS 4
#define HANDLE_WIDTH 5.0

#define FADE_OF_GROUND 0.88
#define FADE_OF_CURVE 0.45
#define FADE_OUTSIDE_WINDOW 0.55
#define SELECTION_ALPHA 0.8

void
moraine_overview_init_plot (MorainePlot *plot, const MoraineChart *chart, const MoraineTheme *theme,
                            MoraineBox frame)
{
  MoraineChart whole = { .timeline = chart->timeline,
                         .range = moraine_comparison_get_extent (chart->baseline, chart->timeline,
                                                                 chart->shares_time) };
  MoraineBox area = moraine_plot_get_area (theme, frame);

  moraine_plot_init (plot, &whole,
                     (MoraineBox){ area.x, frame.y + 1, area.width, frame.height - 2 });
}

static void
paint_curve (const MoraineStack *stack, MoraineCanvas *canvas, MoraineBox clip,
             MoraineColour colour)
{
  moraine_canvas_push_clip (canvas, clip);
  moraine_canvas_set_colour (canvas, moraine_theme_fade (canvas->theme, colour, FADE_OF_GROUND), 1);
  cairo_paint (canvas->cr);
  moraine_canvas_set_colour (canvas, moraine_theme_fade (canvas->theme, colour, FADE_OF_CURVE), 1);
  moraine_stack_fill (stack, canvas, 0, FALSE);
  cairo_restore (canvas->cr);
}

/* What the figures of the time axis count stands beside them, so that none has to make room. */
static void
paint_unit (const MorainePlot *plot, MoraineCanvas *canvas)
{
  g_autofree char *unit = g_strstrip (
      moraine_format_time_name (plot->chart.timeline->unit, (guint64) plot->chart.range.to, ""));
  double right = plot->area.x - HANDLE_WIDTH;
  double scale =
      MIN ((right - HANDLE_WIDTH) / MAX (moraine_canvas_measure (canvas, unit, FALSE), 1), 1);

  cairo_save (canvas->cr);
  cairo_translate (canvas->cr, right, round (plot->area.y + canvas->theme->line / 2));
  cairo_scale (canvas->cr, scale, scale);
  moraine_canvas_draw_text (canvas, 0, 0, unit,
                            (MoraineTextStyle){ canvas->theme->dim_text, .align = 1 });
  cairo_restore (canvas->cr);
}

void
moraine_overview_paint (const MorainePlot *plot, MoraineCanvas *canvas, MoraineRange shown,
                        guint selected)
{
  const MoraineTheme *theme = canvas->theme;
  const MoraineTimeline *timeline = plot->chart.timeline;
  g_autoptr (MoraineStack) stack = moraine_stack_new_total (plot);
  MoraineColour accent = moraine_theme_get_colour (theme, MORAINE_BAND_OWNER, 0);
  MoraineBox area = plot->area;
  double sides[] = { round (moraine_plot_get_x (plot, shown.from)),
                     round (moraine_plot_get_x (plot, shown.to)) };
  MoraineBox window = { sides[0], area.y, MAX (sides[1] - sides[0], 1), area.height };

  paint_unit (plot, canvas);
  cairo_save (canvas->cr);
  moraine_canvas_trace_rounded (canvas, area, RADIUS);
  cairo_clip (canvas->cr);
  paint_curve (stack, canvas, area, moraine_theme_fade (theme, theme->text, FADE_OUTSIDE_WINDOW));
  paint_curve (stack, canvas, window, accent);
  cairo_restore (canvas->cr);

  if (selected != MORAINE_NONE)
    {
      moraine_canvas_set_colour (canvas, theme->text, SELECTION_ALPHA);
      moraine_canvas_draw_vertical (canvas,
                                    moraine_plot_get_x (plot, timeline->positions[selected]),
                                    area.y, area.y + area.height);
    }

  moraine_canvas_set_colour (canvas, accent, 1);
  moraine_canvas_trace_rounded (
      canvas,
      (MoraineBox){ window.x + 0.5, window.y + 0.5, MAX (window.width - 1, 1), window.height - 1 },
      RADIUS);
  cairo_set_line_width (canvas->cr, 1);
  cairo_stroke (canvas->cr);
  for (guint i = 0; i < G_N_ELEMENTS (sides); i++)
    moraine_canvas_trace_rounded (canvas,
                                  (MoraineBox){ sides[i] - HANDLE_WIDTH / 2,
                                                area.y + area.height / 4, HANDLE_WIDTH,
                                                area.height / 2 },
                                  RADIUS);
  cairo_fill (canvas->cr);
}
