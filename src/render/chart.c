#include "render/chart.h"

#include <math.h>

#include "analysis/owners/name.h"
#include "render/axes.h"
#include "render/stack.h"

#define FADE_OF_TOTAL 0.75
#define MATCH_ALPHA 0.55

#define HATCH_ALPHA 0.45
#define MUTED_HATCH_ALPHA 0.2

#define FULL_LABEL 56 /* characters */
#define BRIEF_LABEL 32
#define LABEL_PADDING 6
#define LABEL_RADIUS 5
#define MAX_LABELS 40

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
begin_tip (const MorainePlot *plot, MoraineCanvas *canvas, guint band)
{
  moraine_canvas_begin_tip (
      canvas, canvas->svg != NULL ? moraine_chart_describe_band (&plot->chart, band) : NULL);
}

static void
paint_label (const MorainePlot *plot, MoraineCanvas *canvas, guint band, const char *name,
             MoraineBox box)
{
  g_array_append_val (plot->labels, box);
  begin_tip (plot, canvas, band);
  moraine_canvas_draw_text (
      canvas, box.x + LABEL_PADDING, box.y + box.height / 2, name,
      (MoraineTextStyle){ moraine_colour_get_ink (get_colour (&plot->chart, canvas->theme, band)),
                          .bold = plot->chart.bands->bands[band].kind == MORAINE_BAND_OWNER });
  moraine_canvas_end_tip (canvas);
}

static gboolean
covers_label (const MorainePlot *plot, MoraineBox box)
{
  for (guint i = 0; i < plot->labels->len; i++)
    if (moraine_box_measure_overlap (box, g_array_index (plot->labels, MoraineBox, i)) > 0)
      return TRUE;
  return FALSE;
}

/* On a tag of the band's colour, beside the place where the band is thickest. */
static void
paint_tag (const MorainePlot *plot, MoraineCanvas *canvas, const MoraineStack *stack, guint band,
           const char *name)
{
  MoraineBox area = plot->area;
  MoraineBox thick = moraine_stack_find_thickest (stack, band, area);
  MoraineBox box = { .width =
                         ceil (moraine_canvas_measure (canvas, name, TRUE)) + 2 * LABEL_PADDING,
                     .height = canvas->theme->line + 2 };

  box.x = thick.x - LABEL_PADDING - box.width;
  if (box.x < area.x)
    box.x = thick.x + thick.width + LABEL_PADDING;
  box.x = round (MAX (MIN (box.x, area.x + area.width - box.width - 2), area.x));
  box.y = round (
      MAX (MIN (thick.y + (thick.height - box.height) / 2, area.y + area.height - box.height - 2),
           area.y + 1));
  while (covers_label (plot, box) && box.y > area.y + LABEL_PADDING)
    box.y -= LABEL_PADDING;
  moraine_canvas_trace_rounded (canvas, box, LABEL_RADIUS);
  moraine_canvas_set_colour (canvas, canvas->theme->background, 1);
  cairo_set_line_width (canvas->cr, 3);
  cairo_stroke_preserve (canvas->cr);
  moraine_canvas_set_colour (canvas, get_colour (&plot->chart, canvas->theme, band), 1);
  cairo_fill (canvas->cr);
  paint_label (plot, canvas, band, name, box);
}

/* Each band has the fullest name that fits into it, and the largest has one in any case. */
static void
paint_labels (const MorainePlot *plot, MoraineCanvas *canvas, const MoraineStack *stack)
{
  const MoraineBands *bands = plot->chart.bands;
  const MoraineTimeline *timeline = plot->chart.timeline;
  guint marked = moraine_chart_has_other_run (&plot->chart) ? plot->chart.selected : timeline->peak;
  double line_x = moraine_plot_get_x (plot, timeline->positions[marked]);
  g_auto (GStrv) full = moraine_chart_name_bands (&plot->chart, FULL_LABEL);
  g_auto (GStrv) brief = moraine_chart_name_bands (&plot->chart, BRIEF_LABEL);
  guint largest = moraine_bands_find_largest (bands);

  g_array_set_size (plot->labels, 0);
  for (guint band = 0; band < bands->n_bands; band++)
    for (const char *name = full[band];
         bands->bands[band].is_visible && bands->bands[band].kind != MORAINE_BAND_NOT_SAMPLED;
         name = brief[band])
      {
        MoraineBox box = { .width =
                               moraine_canvas_measure (
                                   canvas, name, bands->bands[band].kind == MORAINE_BAND_OWNER) +
                               2 * LABEL_PADDING,
                           canvas->theme->line };
        gboolean fits = moraine_stack_place (stack, band, plot->area, line_x, &box);

        if (fits)
          paint_label (plot, canvas, band, name, box);
        if (fits && band == largest)
          largest = MORAINE_NONE;
        if (fits || g_str_equal (name, brief[band]))
          break;
      }
  if (largest != MORAINE_NONE && bands->bands[largest].is_visible)
    paint_tag (plot, canvas, stack, largest, brief[largest]);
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
  g_autoptr (MoraineStack) stack = moraine_stack_new_bands (plot);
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
  for (guint band = bands->n_bands; canvas->svg != NULL && band-- > 0;)
    {
      moraine_stack_trace (stack, canvas->cr, band, TRUE);
      begin_tip (plot, canvas, band);
      moraine_canvas_end_tip (canvas);
    }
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
paint_series (const MorainePlot *plot, MoraineCanvas *canvas)
{
  const MoraineChart *chart = &plot->chart;

  if (moraine_chart_shows_resident (chart))
    {
      g_autoptr (MoraineStack) stack = moraine_stack_new_resident (plot);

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
