#include "render/chart.h"

#include <math.h>

#include "render/axes.h"
#include "render/stack.h"

#define FADE_OF_TOTAL 0.75
#define MATCH_ALPHA 0.55

/* Estimates are veiled: thinly near a tree, and more so between these shares of the run from it. */
#define NEAR_TREE 0.12
#define FAR_FROM_TREE 0.3
#define NEAR_VEIL 0.13
#define FAR_VEIL 0.42
#define VEIL_IN_DARK 0.6 /* of those, where more would turn the colours to mud */
#define VEIL_STEP 24     /* pixels */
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

/* @trees are the times of the trees on either side of @time; infinite where there is none. */
static double
get_veil_alpha (const MorainePlot *plot, const MoraineTheme *theme, MoraineRange trees, double time)
{
  MoraineRange run = moraine_timeline_get_extent (plot->chart.timeline);
  double distance = fmin (time - trees.from, trees.to - time) / (run.to - run.from);
  double doubt = CLAMP ((distance - NEAR_TREE) / (FAR_FROM_TREE - NEAR_TREE), 0, 1);

  return (NEAR_VEIL + doubt * (FAR_VEIL - NEAR_VEIL)) * (theme->dark ? VEIL_IN_DARK : 1);
}

static void
set_veil (const MorainePlot *plot, MoraineCanvas *canvas, MoraineRange trees, MoraineBox box)
{
  MoraineColour colour = canvas->theme->background;
  guint n_steps = (guint) (box.width / VEIL_STEP);
  cairo_pattern_t *veil;

  if (n_steps == 0)
    {
      moraine_canvas_set_colour (
          canvas, colour,
          get_veil_alpha (plot, canvas->theme, trees, moraine_plot_get_position (plot, box.x)));
      return;
    }

  veil = cairo_pattern_create_linear (box.x, 0, box.x + box.width, 0);
  for (guint i = 0; i <= n_steps; i++)
    {
      double share = (double) i / n_steps;
      double time = moraine_plot_get_position (plot, box.x + share * box.width);

      cairo_pattern_add_color_stop_rgba (veil, share, colour.red, colour.green, colour.blue,
                                         get_veil_alpha (plot, canvas->theme, trees, time));
    }
  cairo_set_source (canvas->cr, veil);
  cairo_pattern_destroy (veil);
}

/* Either tree may be MORAINE_NONE. A hairline at each keeps its full colour. */
static void
veil_between (const MorainePlot *plot, MoraineCanvas *canvas, guint before, guint after)
{
  const double *positions = plot->chart.timeline->positions;
  MoraineRange trees = { before != MORAINE_NONE ? positions[before] : -INFINITY,
                         after != MORAINE_NONE ? positions[after] : INFINITY };
  MoraineBox box = plot->area;
  double right = fmin (floor (moraine_plot_get_x (plot, trees.to)), box.x + box.width);

  box.x = fmax (floor (moraine_plot_get_x (plot, trees.from)) + 1, box.x);
  box.width = right - box.x;
  if (box.width <= 0)
    return;

  set_veil (plot, canvas, trees, box);
  cairo_rectangle (canvas->cr, box.x, box.y, box.width, box.height);
  cairo_fill (canvas->cr);
}

static void
veil_estimates (const MorainePlot *plot, MoraineCanvas *canvas)
{
  const MoraineTimeline *timeline = plot->chart.timeline;
  guint veiled_to = 0;

  for (guint i = 0; i < plot->points->len && veiled_to != MORAINE_NONE; i++)
    {
      guint index = g_array_index (plot->points, MorainePoint, i).index;

      if (index < veiled_to || moraine_snapshot_has_tree (&timeline->snapshots[index]))
        continue;

      veiled_to = moraine_timeline_next_tree (timeline, index);
      veil_between (plot, canvas, moraine_timeline_previous_tree (timeline, index), veiled_to);
    }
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
