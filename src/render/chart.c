#include "render/chart.h"

#include "analysis/owners/names.h"
#include "render/axes.h"
#include "render/stack.h"

#define FADE_OF_TOTAL 0.75
#define MATCH_ALPHA 0.55

#define HATCH_ALPHA 0.45
#define MUTED_HATCH_ALPHA 0.2

#define LABEL_ROOM 36 /* characters */
#define LABEL_PADDING 6
#define MAX_LABELS 40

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

static MoraineColour
get_colour (const MoraineChart *chart, const MoraineTheme *theme, guint band)
{
  MoraineColour colour = moraine_theme_get_band_colour (theme, chart->bands, band);

  return is_muted (chart, band) ? moraine_theme_mute (theme, colour) : colour;
}

static void
paint_labels (const MorainePlot *plot, MoraineCanvas *canvas, const MoraineStack *stack)
{
  const MoraineBands *bands = plot->chart.bands;
  const MoraineTimeline *timeline = plot->chart.timeline;
  double peak_x = moraine_plot_get_x (plot, timeline->positions[timeline->peak]);
  g_auto (GStrv) names = moraine_bands_display_names (bands, LABEL_ROOM);

  g_array_set_size (plot->labels, 0);
  for (guint band = 0; band < bands->n_bands; band++)
    {
      MoraineBox box = { .height = canvas->theme->line };
      gboolean bold = bands->bands[band].kind == MORAINE_BAND_OWNER;

      if (!bands->bands[band].is_visible || bands->bands[band].kind == MORAINE_BAND_NOT_SAMPLED)
        continue;
      /* The lines of a comparison run across the other bands. */
      if (plot->chart.baseline_series != NULL && band != plot->chart.highlighted_band)
        continue;
      box.width = moraine_canvas_measure (canvas, names[band], bold) + 2 * LABEL_PADDING;
      if (!moraine_stack_place (stack, band, plot->area, peak_x, &box))
        continue;
      g_array_append_val (plot->labels, box);
      moraine_canvas_draw_text (canvas, box.x + LABEL_PADDING, box.y + box.height / 2, names[band],
                                (MoraineTextStyle){ moraine_colour_get_ink (get_colour (
                                                        &plot->chart, canvas->theme, band)),
                                                    .bold = bold });
    }
}

/* Hatching alone would leave the total without an edge. */
static gboolean
is_pale_on_top (const MoraineBands *bands)
{
  guint band = moraine_bands_find_name (bands, MORAINE_NAME_NOT_SAMPLED);

  return band != MORAINE_NONE && bands->bands[band].is_visible;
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
      moraine_canvas_set_colour (canvas, get_colour (&plot->chart, theme, band), 1);
      moraine_stack_fill (stack, canvas, band, TRUE);
      if (bands->bands[band].kind == MORAINE_BAND_NOT_SAMPLED)
        {
          moraine_canvas_set_hatching (canvas, theme->dim_text,
                                       is_muted (&plot->chart, band) ? MUTED_HATCH_ALPHA
                                                                     : HATCH_ALPHA);
          moraine_stack_fill (stack, canvas, band, FALSE);
        }
    }

  for (guint band = 0; band < bands->n_bands; band++)
    if (theme->high_contrast || (band + 1 == bands->n_bands && is_pale_on_top (bands)))
      moraine_stack_draw_edge (stack, canvas, band, theme->dim_text, 1, FALSE);
    else if (band + 1 < bands->n_bands)
      moraine_stack_draw_seam (stack, canvas, band);
  if (bands->n_bands <= MAX_LABELS && plot->chart.search == NULL)
    paint_labels (plot, canvas, stack);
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
paint_line (const MorainePlot *plot, MoraineCanvas *canvas, const MoraineSeries *series,
            MoraineColour colour, gboolean is_baseline)
{
  g_autoptr (MoraineStack) stack =
      moraine_stack_new_series (plot, is_baseline ? plot->baseline_points : plot->points, series);

  moraine_stack_draw_edge (stack, canvas, 0, colour, 2, is_baseline);
}

static void
get_highlighted (gconstpointer data, guint index, guint64 *heights)
{
  const MoraineChart *chart = data;
  guint64 *row = g_newa (guint64, chart->bands->n_bands);

  moraine_bands_get_row (chart->bands, index, row);
  *heights = row[chart->highlighted_band];
}

/* A band lies on others, so for the comparison it is drawn from the axis too. */
static void
paint_other_run (const MorainePlot *plot, MoraineCanvas *canvas)
{
  const MoraineChart *chart = &plot->chart;
  MoraineColour colour = moraine_chart_get_series_colour (chart, canvas->theme);

  if (!moraine_chart_is_partial (chart))
    {
      g_autoptr (MoraineStack) stack =
          moraine_stack_new_total (plot, plot->baseline_points, chart->baseline);

      moraine_stack_draw_edge (stack, canvas, 0, canvas->theme->dim_text, 1.5, TRUE);
    }
  if (chart->baseline_series == NULL)
    return;

  if (chart->search == NULL && chart->highlighted_band != MORAINE_NONE &&
      chart->highlighted_band > 0)
    {
      g_autoptr (MoraineStack) stack =
          moraine_stack_new (plot, plot->points, 1, get_highlighted, chart);

      moraine_stack_draw_edge (stack, canvas, 0, colour, 2, FALSE);
    }
  paint_line (plot, canvas, chart->baseline_series, colour, TRUE);
}

static void
paint_series (const MorainePlot *plot, MoraineCanvas *canvas)
{
  const MoraineChart *chart = &plot->chart;

  if (chart->search != NULL)
    {
      g_autoptr (MoraineStack) stack = moraine_stack_new_series (plot, plot->points, chart->search);

      moraine_canvas_set_colour (canvas, canvas->theme->match, MATCH_ALPHA);
      moraine_stack_fill (stack, canvas, 0, FALSE);
      moraine_stack_draw_edge (stack, canvas, 0, canvas->theme->match, 2, FALSE);
    }
  if (plot->baseline_points->len > 0)
    paint_other_run (plot, canvas);
  if (chart->history != NULL)
    paint_line (plot, canvas, chart->history, canvas->theme->text, FALSE);
}

void
moraine_chart_paint (const MorainePlot *plot, MoraineCanvas *canvas)
{
  moraine_axes_paint (plot, canvas);
  moraine_canvas_push_clip (canvas, plot->area);
  if (plot->chart.bands != NULL && plot->chart.bands->n_bands > 0)
    paint_bands (plot, canvas);
  else if (!moraine_chart_is_partial (&plot->chart))
    paint_total (plot, canvas);
  paint_series (plot, canvas);
  cairo_restore (canvas->cr);
}
