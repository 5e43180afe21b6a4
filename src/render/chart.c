#include "render/chart.h"

#include <math.h>

#include "render/axes.h"
#include "render/stack.h"

#define FADE_OF_ESTIMATES 0.16
#define FADE_OF_TOTAL 0.75
#define MATCH_ALPHA 0.55

/* How far from a tree the colours are at their full strength. */
#define MEASURED_REACH 1
#define HATCH_ALPHA 0.7
#define MUTED_HATCH_ALPHA 0.3

static void
get_band_row (gconstpointer bands, guint index, guint64 *heights)
{
  moraine_bands_get_row (bands, index, heights);
}

static gboolean
is_muted (const MoraineChart *chart, guint band)
{
  return chart->search != NULL ||
         (chart->highlighted_band != MORAINE_NONE && chart->highlighted_band != band);
}

static void
veil_estimates (const MorainePlot *plot, MoraineCanvas *canvas)
{
  const MoraineTimeline *timeline = plot->chart.timeline;
  const MorainePoint *points = (const MorainePoint *) plot->points->data;
  double right = plot->area.x + plot->area.width;
  double from = plot->area.x;
  gboolean estimated = FALSE;

  for (guint i = 0; i <= plot->points->len; i++)
    {
      double x = i < plot->points->len ? floor (CLAMP (points[i].x, plot->area.x - 2, right + 2))
                                       : right + 2;

      if (i < plot->points->len &&
          !moraine_snapshot_has_tree (&timeline->snapshots[points[i].index]))
        {
          estimated = TRUE;
          continue;
        }
      if (estimated && x - MEASURED_REACH > from)
        cairo_rectangle (canvas->cr, from, plot->area.y, x - MEASURED_REACH - from,
                         plot->area.height);
      from = x + MEASURED_REACH + 1;
      estimated = FALSE;
    }
  moraine_canvas_set_colour (canvas, canvas->theme->background,
                             canvas->theme->dark ? FADE_OF_ESTIMATES / 2 : FADE_OF_ESTIMATES);
  cairo_fill (canvas->cr);
}

static void
paint_bands (const MorainePlot *plot, MoraineCanvas *canvas)
{
  const MoraineTheme *theme = canvas->theme;
  const MoraineBands *bands = plot->chart.bands;
  g_autoptr (MoraineStack) stack =
      moraine_stack_new (plot, plot->points, bands->n_bands, get_band_row, bands);

  for (guint band = 0; band < bands->n_bands; band++)
    {
      MoraineColour colour = moraine_theme_get_band_colour (theme, bands, band);
      gboolean muted = is_muted (&plot->chart, band);

      moraine_canvas_set_colour (canvas, muted ? moraine_theme_mute (theme, colour) : colour, 1);
      moraine_stack_fill (stack, canvas, band, TRUE);
      if (bands->bands[band].kind == MORAINE_BAND_NOT_SAMPLED)
        {
          moraine_canvas_set_hatching (canvas, theme->dim_text,
                                       muted ? MUTED_HATCH_ALPHA : HATCH_ALPHA);
          moraine_stack_fill (stack, canvas, band, FALSE);
        }
    }
  veil_estimates (plot, canvas);

  for (guint band = theme->high_contrast ? 0 : bands->n_bands - 1; band < bands->n_bands; band++)
    moraine_stack_draw_edge (stack, canvas, band, theme->dim_text, 1, FALSE);
}

static void
paint_total (const MorainePlot *plot, MoraineCanvas *canvas)
{
  g_autoptr (MoraineStack) stack =
      moraine_stack_new_total (plot, plot->points, plot->chart.timeline);

  moraine_canvas_set_colour (
      canvas, moraine_theme_fade (canvas->theme, canvas->theme->dim_text, FADE_OF_TOTAL), 1);
  moraine_stack_fill (stack, canvas, 0, FALSE);
  moraine_stack_draw_edge (stack, canvas, 0, canvas->theme->dim_text, 1, FALSE);
}

static void
paint_series (const MorainePlot *plot, MoraineCanvas *canvas)
{
  const MoraineChart *chart = &plot->chart;

  if (chart->search != NULL)
    {
      g_autoptr (MoraineStack) stack = moraine_stack_new_series (plot, chart->search);

      moraine_canvas_set_colour (canvas, canvas->theme->match, MATCH_ALPHA);
      moraine_stack_fill (stack, canvas, 0, FALSE);
      moraine_stack_draw_edge (stack, canvas, 0, canvas->theme->match, 2, FALSE);
    }
  if (plot->baseline_points->len > 0)
    {
      g_autoptr (MoraineStack) stack =
          moraine_stack_new_total (plot, plot->baseline_points, chart->baseline);

      moraine_stack_draw_edge (stack, canvas, 0, canvas->theme->text, 2, TRUE);
    }
  if (chart->history != NULL)
    {
      g_autoptr (MoraineStack) stack = moraine_stack_new_series (plot, chart->history);

      moraine_stack_draw_edge (stack, canvas, 0, canvas->theme->text, 2, FALSE);
    }
}

void
moraine_chart_paint (const MorainePlot *plot, MoraineCanvas *canvas)
{
  moraine_canvas_push_clip (canvas, plot->area);
  if (plot->chart.bands != NULL && plot->chart.bands->n_bands > 0)
    paint_bands (plot, canvas);
  else
    paint_total (plot, canvas);
  paint_series (plot, canvas);
  cairo_restore (canvas->cr);

  moraine_axes_paint (plot, canvas);
}
