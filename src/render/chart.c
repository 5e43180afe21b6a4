#include "render/chart.h"

#include "analysis/owners/name.h"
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
         (!chart->keeps_colours && chart->highlighted_band != MORAINE_NONE &&
          chart->highlighted_band != band);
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
  guint marked = moraine_chart_has_other_run (&plot->chart) ? plot->chart.selected : timeline->peak;
  double line_x = moraine_plot_get_x (plot, timeline->positions[marked]);
  g_auto (GStrv) names = moraine_bands_display_names (bands, LABEL_ROOM);

  g_array_set_size (plot->labels, 0);
  for (guint band = 0; band < bands->n_bands; band++)
    {
      MoraineBox box = { .height = canvas->theme->line };
      gboolean bold = bands->bands[band].kind == MORAINE_BAND_OWNER;

      if (!bands->bands[band].is_visible || bands->bands[band].kind == MORAINE_BAND_NOT_SAMPLED)
        continue;
      box.width = moraine_canvas_measure (canvas, names[band], bold) + 2 * LABEL_PADDING;
      if (!moraine_stack_place (stack, band, plot->area, line_x, &box))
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
  g_autoptr (MoraineStack) stack = moraine_stack_new (plot, bands->n_bands, get_band_row, bands);
  g_autofree MoraineColour *colours = g_new (MoraineColour, bands->n_bands);
  gboolean is_filled;

  for (guint band = 0; band < bands->n_bands; band++)
    colours[band] = get_colour (&plot->chart, theme, band);
  is_filled = moraine_stack_fill_all (stack, canvas, plot->area, colours);
  for (guint band = 0; band < bands->n_bands; band++)
    {
      moraine_canvas_set_colour (canvas, colours[band], 1);
      if (!is_filled)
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
      moraine_stack_draw_edge (stack, canvas, band, theme->dim_text, 1);
    else if (band + 1 < bands->n_bands)
      moraine_stack_draw_seam (stack, canvas, band);
  if (bands->n_bands <= MAX_LABELS && plot->chart.search == NULL)
    paint_labels (plot, canvas, stack);
}

static void
paint_total (const MorainePlot *plot, MoraineCanvas *canvas)
{
  g_autoptr (MoraineStack) stack = moraine_stack_new_total (plot);

  moraine_canvas_set_colour (
      canvas, moraine_theme_fade (canvas->theme, canvas->theme->dim_text, FADE_OF_TOTAL), 1);
  moraine_stack_fill (stack, canvas, 0, FALSE);
  moraine_stack_draw_edge (stack, canvas, 0, canvas->theme->dim_text, 1);
}

static void
get_resident (gconstpointer timeline, guint index, guint64 *heights)
{
  *heights = ((const MoraineTimeline *) timeline)->snapshots[index].resident;
}

static void
paint_series (const MorainePlot *plot, MoraineCanvas *canvas)
{
  const MoraineChart *chart = &plot->chart;

  if (moraine_chart_shows_resident (chart))
    {
      g_autoptr (MoraineStack) stack = moraine_stack_new (plot, 1, get_resident, chart->timeline);

      moraine_stack_draw_edge (stack, canvas, 0, canvas->theme->dim_text, 1);
    }
  if (chart->search != NULL)
    {
      g_autoptr (MoraineStack) stack = moraine_stack_new_series (plot, chart->search);

      moraine_canvas_set_colour (canvas, canvas->theme->match, MATCH_ALPHA);
      moraine_stack_fill (stack, canvas, 0, FALSE);
      moraine_stack_draw_edge (stack, canvas, 0, canvas->theme->match, 2);
    }
  if (chart->history != NULL)
    {
      g_autoptr (MoraineStack) stack = moraine_stack_new_series (plot, chart->history);

      moraine_stack_draw_edge (stack, canvas, 0, canvas->theme->text, 2);
    }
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
