#include "render/legend.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/owners/names.h"
#include "render/axes.h"

#define PADDING 6.0
#define LOOSE_ROW 1.3

/* In digits, and in characters. */
#define FIGURE_WIDTH 10.0
#define NAME_ROOM 38
#define LEAST_NAME_WIDTH 14

#define SELECTED_ALPHA 0.13
#define HOVERED_ALPHA 0.06
#define ROW_RADIUS 5

typedef enum
{
  MEASURED,
  ESTIMATED,
  MAY_BE_HIDDEN,
} Figure;

typedef struct
{
  const MoraineChart *chart;
  MoraineCanvas *canvas;
  MoraineBox box;
  double row_height;
  double y; /* the middle of the row at hand */
} Pen;

static gboolean
has_row (const MoraineChart *chart, guint band)
{
  return chart->bands->bands[band].is_visible || band == chart->highlighted_band;
}

/* How many bands above @band have a row; for MORAINE_NONE, how many have one at all. */
static guint
count_rows_above (const MoraineChart *chart, guint band)
{
  guint n = 0;

  for (guint other = band + 1; other < chart->bands->n_bands; other++)
    n += has_row (chart, other);
  return n;
}

static gboolean
shows_baseline_total (const MoraineChart *chart)
{
  return moraine_chart_has_other_run (chart) && !moraine_chart_is_partial (chart);
}

static gboolean
has_estimates (const MoraineChart *chart)
{
  return chart->timeline->n_trees > 0 && chart->timeline->n_trees < chart->timeline->n_snapshots;
}

static guint
count_series (const MoraineChart *chart)
{
  return (chart->search != NULL) + (chart->history != NULL) + shows_baseline_total (chart) +
         (chart->baseline_series != NULL);
}

static guint
count_rows (const MoraineChart *chart)
{
  return count_rows_above (chart, MORAINE_NONE) + count_series (chart) + has_estimates (chart);
}

double
moraine_legend_measure (const MoraineChart *chart, const MoraineTheme *theme)
{
  return count_rows (chart) * theme->line;
}

static double
measure_text (PangoLayout *layout, const char *text)
{
  int width;

  pango_layout_set_text (layout, text, -1);
  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

/* Translators: in the legend, after the mark for a snapshot with a tree; keep it short */
#define TREE_NOTE N_ ("Owners measured here")

static char *
get_baseline_name (const MoraineChart *chart)
{
  g_autofree char *owner = NULL;

  if (chart->baseline_name == NULL)
    /* Translators: in the legend; the selected or searched bytes in the earlier run */
    return g_strdup (_ ("The same, before"));
  owner = moraine_name_display_briefly (chart->baseline_name, NAME_ROOM);
  /* Translators: in the legend; a function's bytes in the earlier run */
  return g_strdup_printf (_ ("%s, before"), owner);
}

double
moraine_legend_measure_width (const MoraineChart *chart, const MoraineTheme *theme)
{
  g_autoptr (PangoLayout) layout = moraine_theme_new_layout (theme);
  g_auto (GStrv) names = moraine_bands_display_names (chart->bands, NAME_ROOM);
  double figure = FIGURE_WIDTH * theme->digit;
  double width = LEAST_NAME_WIDTH * theme->digit;

  for (guint band = 0; band < chart->bands->n_bands; band++)
    if (has_row (chart, band))
      width = fmax (width, measure_text (layout, names[band]));
  if (has_estimates (chart))
    width = fmax (width, measure_text (layout, _ (TREE_NOTE)) - figure);
  if (chart->baseline_series != NULL)
    {
      g_autofree char *name = get_baseline_name (chart);

      width = fmax (width, measure_text (layout, name));
    }
  return ceil (width + figure + MORAINE_SWATCH + 4 * PADDING);
}

static double
get_row_height (const MoraineChart *chart, const MoraineTheme *theme, MoraineBox box)
{
  return floor (
      CLAMP (box.height / MAX (count_rows (chart), 1), theme->line, LOOSE_ROW * theme->line));
}

MoraineBox
moraine_legend_get_band_box (const MoraineChart *chart, const MoraineTheme *theme, MoraineBox box,
                             guint band)
{
  double height = get_row_height (chart, theme, box);

  return (MoraineBox){ box.x, box.y + count_rows_above (chart, band) * height, box.width, height };
}

guint
moraine_legend_find_band (const MoraineChart *chart, const MoraineTheme *theme, MoraineBox box,
                          double y)
{
  double row = floor ((y - box.y) / get_row_height (chart, theme, box));

  for (guint band = chart->bands->n_bands; band > 0; band--)
    if (has_row (chart, band - 1) && row-- == 0)
      return band - 1;
  return MORAINE_NONE;
}

static void
fill_swatch (MoraineCanvas *canvas, double x, double y)
{
  moraine_canvas_trace_rounded (canvas,
                                (MoraineBox){ round (x - MORAINE_SWATCH / 2),
                                              round (y - MORAINE_SWATCH / 2), MORAINE_SWATCH,
                                              MORAINE_SWATCH },
                                MORAINE_SWATCH_RADIUS);
  cairo_fill (canvas->cr);
}

void
moraine_legend_paint_swatch (MoraineCanvas *canvas, const MoraineBands *bands, guint band, double x,
                             double y)
{
  moraine_canvas_set_colour (canvas, moraine_theme_get_band_colour (canvas->theme, bands, band), 1);
  fill_swatch (canvas, x, y);
  if (bands->bands[band].kind == MORAINE_BAND_NOT_SAMPLED)
    {
      moraine_canvas_set_hatching (canvas, canvas->theme->dim_text, 1);
      fill_swatch (canvas, x, y);
    }
}

static double
get_swatch_x (const Pen *pen)
{
  return pen->box.x + PADDING + MORAINE_SWATCH / 2;
}

static double
get_name_x (const Pen *pen)
{
  return pen->box.x + 2 * PADDING + MORAINE_SWATCH;
}

static double
get_name_room (const Pen *pen)
{
  return fmax (pen->box.x + pen->box.width - PADDING - FIGURE_WIDTH * pen->canvas->theme->digit -
                   get_name_x (pen),
               1);
}

/* Paints the rest of a row, and moves on to the next. */
static void
paint_row (Pen *pen, const char *name, guint64 bytes, Figure kind)
{
  const MoraineTheme *theme = pen->canvas->theme;
  g_autofree char *size =
      moraine_format_doubt (moraine_format_size (bytes), kind == ESTIMATED && bytes > 0);

  moraine_canvas_draw_text (
      pen->canvas, pen->box.x + pen->box.width - PADDING, pen->y,
      kind == MAY_BE_HIDDEN ? "–" : size,
      (MoraineTextStyle){ bytes > 0 ? theme->text : theme->dim_text, .align = 1 });
  moraine_canvas_draw_text (pen->canvas, get_name_x (pen), pen->y, name,
                            (MoraineTextStyle){ theme->text, .room = get_name_room (pen),
                                                .cut = PANGO_ELLIPSIZE_MIDDLE });
  pen->y += pen->row_height;
}

/* The longest names that all fit. */
static GStrv
fit_names (const Pen *pen)
{
  const MoraineBands *bands = pen->chart->bands;
  double room = get_name_room (pen);

  for (guint length = NAME_ROOM;;)
    {
      g_auto (GStrv) names = moraine_bands_display_names (bands, length);
      guint fitting = length;

      for (guint band = 0; band < bands->n_bands; band++)
        if (has_row (pen->chart, band) && bands->bands[band].kind == MORAINE_BAND_OWNER)
          {
            double width = moraine_canvas_measure (pen->canvas, names[band], FALSE);

            if (width > room)
              fitting =
                  MIN (fitting, (guint) ((double) g_utf8_strlen (names[band], -1) * room / width));
          }
      if (fitting >= length || length <= LEAST_NAME_WIDTH)
        return g_steal_pointer (&names);
      length = MAX (fitting, LEAST_NAME_WIDTH);
    }
}

static void
paint_band (Pen *pen, guint band, const char *name, const guint64 *row, Figure kind,
            gboolean hovered)
{
  const MoraineBands *bands = pen->chart->bands;
  gboolean highlighted = band == pen->chart->highlighted_band;

  if (moraine_bands_may_hide (bands, row, band))
    kind = MAY_BE_HIDDEN;
  else if (bands->bands[band].kind >= MORAINE_BAND_OVERHEAD)
    kind = MEASURED;

  if (highlighted || hovered)
    {
      moraine_canvas_trace_rounded (
          pen->canvas, moraine_legend_get_band_box (pen->chart, pen->canvas->theme, pen->box, band),
          ROW_RADIUS);
      moraine_canvas_set_colour (pen->canvas, pen->canvas->theme->text,
                                 highlighted ? SELECTED_ALPHA : HOVERED_ALPHA);
      cairo_fill (pen->canvas->cr);
    }
  moraine_legend_paint_swatch (pen->canvas, bands, band, get_swatch_x (pen), pen->y);
  paint_row (pen, name, row[band], kind);
}

static void
paint_line_sample (Pen *pen, MoraineColour colour, gboolean dashed)
{
  cairo_move_to (pen->canvas->cr, pen->box.x + PADDING - 1, round (pen->y));
  cairo_rel_line_to (pen->canvas->cr, MORAINE_SWATCH + 3, 0);
  moraine_canvas_stroke_with_halo (pen->canvas, colour, 2, dashed);
}

static void
paint_series_row (Pen *pen, const char *name, const MoraineSeries *series,
                  const MoraineTimeline *timeline, guint index)
{
  paint_row (pen, name, moraine_series_get_in (series, timeline, index),
             moraine_series_is_measured (series, timeline, index) ? MEASURED : ESTIMATED);
}

static void
paint_series (Pen *pen)
{
  const MoraineChart *chart = pen->chart;
  const MoraineTheme *theme = pen->canvas->theme;

  if (chart->search != NULL)
    {
      /* Translators: in the legend; %s is the text searched for */
      g_autofree char *name = g_strdup_printf (_ ("Matching “%s”"), chart->search_text);

      moraine_canvas_set_colour (pen->canvas, theme->match, 1);
      fill_swatch (pen->canvas, get_swatch_x (pen), pen->y);
      paint_series_row (pen, name, chart->search, chart->timeline, chart->selected);
    }
  if (chart->history != NULL)
    {
      g_autofree char *name = moraine_name_display_briefly (chart->history_name, NAME_ROOM);

      paint_line_sample (pen, theme->text, FALSE);
      paint_series_row (pen, name, chart->history, chart->timeline, chart->selected);
    }
}

static void
paint_other_run (Pen *pen)
{
  const MoraineChart *chart = pen->chart;
  guint index =
      chart->baseline_index != MORAINE_NONE ? chart->baseline_index : chart->baseline->peak;

  if (chart->baseline_series != NULL)
    {
      g_autofree char *name = get_baseline_name (chart);

      paint_line_sample (pen, moraine_chart_get_series_colour (chart, pen->canvas->theme), TRUE);
      paint_series_row (pen, name, chart->baseline_series, chart->baseline, index);
    }
  if (shows_baseline_total (chart))
    {
      paint_line_sample (pen, pen->canvas->theme->dim_text, TRUE);
      paint_row (pen, _ ("Total before"), chart->baseline->totals[index], MEASURED);
    }
}

static void
paint_note (Pen *pen)
{
  MoraineColour colour = pen->canvas->theme->dim_text;

  moraine_axes_trace_tree_tick (pen->canvas, get_swatch_x (pen), pen->y - 3);
  moraine_canvas_set_colour (pen->canvas, colour, 1);
  cairo_fill (pen->canvas->cr);
  moraine_canvas_draw_text (
      pen->canvas, get_name_x (pen), pen->y, _ (TREE_NOTE),
      (MoraineTextStyle){ colour,
                          .room = MAX (pen->box.x + pen->box.width - get_name_x (pen), 1) });
}

void
moraine_legend_paint (const MoraineChart *chart, MoraineCanvas *canvas, MoraineBox box,
                      guint hovered_band)
{
  double row_height = get_row_height (chart, canvas->theme, box);
  Pen pen = { chart, canvas, box, row_height, box.y + row_height / 2 };
  Figure kind = moraine_snapshot_has_tree (&chart->timeline->snapshots[chart->selected])
                    ? MEASURED
                    : ESTIMATED;
  guint64 *bytes = g_newa (guint64, chart->bands->n_bands + 1);
  g_auto (GStrv) names = fit_names (&pen);

  moraine_bands_get_row (chart->bands, chart->selected, bytes);
  for (guint band = chart->bands->n_bands - 1; band != MORAINE_NONE; band--)
    if (has_row (chart, band))
      paint_band (&pen, band, names[band], bytes, kind, band == hovered_band);
  paint_series (&pen);
  if (moraine_chart_has_other_run (chart))
    paint_other_run (&pen);
  if (has_estimates (chart))
    paint_note (&pen);
}
