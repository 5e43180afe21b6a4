#include "render/legend.h"

#include <glib/gi18n.h>
#include <math.h>

#include "render/axes.h"

#define PADDING 6.0
#define LOOSE_ROW 1.3

/* Widths of columns, in digits. */
#define SHARE_WIDTH 5.2
#define FIGURE_WIDTH 8.6
#define LEAST_WIDTH_FOR_SHARES 40

#define SELECTED_ALPHA 0.13
#define HOVERED_ALPHA 0.06
#define ROW_RADIUS 5

typedef enum
{
  MEASURED,
  ESTIMATED,
  MAY_BE_HIDDEN,
  OF_OTHER_RUN,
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
shows_other_run (const MoraineChart *chart)
{
  return chart->baseline != NULL && chart->baseline != chart->timeline;
}

static gboolean
has_estimates (const MoraineChart *chart)
{
  return !chart->bands_only && chart->timeline->n_trees > 0 &&
         chart->timeline->n_trees < chart->timeline->n_snapshots;
}

static guint
count_series (const MoraineChart *chart)
{
  return (chart->search != NULL) + (chart->history != NULL) + shows_other_run (chart);
}

static guint
count_rows (const MoraineChart *chart)
{
  return chart->bands->n_bands + count_series (chart) + has_estimates (chart);
}

double
moraine_legend_measure (const MoraineChart *chart, const MoraineTheme *theme)
{
  return count_rows (chart) * theme->line;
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

  return (MoraineBox){ box.x, box.y + band * height, box.width, height };
}

guint
moraine_legend_find_band (const MoraineChart *chart, const MoraineTheme *theme, MoraineBox box,
                          double y)
{
  double row = floor ((y - box.y) / get_row_height (chart, theme, box));

  return row >= 0 && row < chart->bands->n_bands ? (guint) row : MORAINE_NONE;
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

/* Paints a row's figures, and returns the style for its name. */
static MoraineTextStyle
paint_figures (Pen *pen, guint64 bytes, Figure kind)
{
  const MoraineTheme *theme = pen->canvas->theme;
  MoraineColour colour = bytes > 0 ? theme->text : theme->dim_text;
  g_autofree char *size =
      moraine_format_doubt (moraine_format_size (bytes), kind == ESTIMATED && bytes > 0);
  g_autofree char *share =
      moraine_format_share (bytes, pen->chart->timeline->totals[pen->chart->selected]);
  const char *figure = kind == MAY_BE_HIDDEN ? "–" : size;
  double right = pen->box.x + pen->box.width - PADDING;

  if (pen->box.width >= LEAST_WIDTH_FOR_SHARES * theme->digit)
    {
      moraine_canvas_draw_text (pen->canvas, right, pen->y, kind <= ESTIMATED ? share : "",
                                (MoraineTextStyle){ theme->dim_text, .align = 1 });
      right -= SHARE_WIDTH * theme->digit;
    }
  moraine_canvas_draw_text (pen->canvas, right, pen->y, figure,
                            (MoraineTextStyle){ colour, .align = 1 });

  right -= fmax (FIGURE_WIDTH * theme->digit,
                 moraine_canvas_measure (pen->canvas, figure, FALSE) + PADDING);
  return (MoraineTextStyle){ colour, .room = MAX (right - get_name_x (pen), 1) };
}

static void
paint_band (Pen *pen, guint band, const guint64 *row, Figure kind, gboolean hovered)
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
  moraine_canvas_draw_name (pen->canvas, get_name_x (pen), pen->y, bands->bands[band].name,
                            paint_figures (pen, row[band], kind));
  pen->y += pen->row_height;
}

static void
paint_line_sample (Pen *pen, gboolean dashed)
{
  cairo_move_to (pen->canvas->cr, pen->box.x + PADDING - 1, round (pen->y));
  cairo_rel_line_to (pen->canvas->cr, MORAINE_SWATCH + 3, 0);
  moraine_canvas_stroke_with_halo (pen->canvas, pen->canvas->theme->text, 2, dashed);
}

static void
paint_series (Pen *pen, Figure kind)
{
  const MoraineChart *chart = pen->chart;

  if (chart->search != NULL)
    {
      /* Translators: in the legend; %s is the text searched for */
      g_autofree char *name = g_strdup_printf (_ ("Matching “%s”"), chart->search_text);

      moraine_canvas_set_colour (pen->canvas, pen->canvas->theme->match, 1);
      fill_swatch (pen->canvas, get_swatch_x (pen), pen->y);
      moraine_canvas_draw_text (
          pen->canvas, get_name_x (pen), pen->y, name,
          paint_figures (pen, moraine_series_get (chart->search, chart->selected), kind));
      pen->y += pen->row_height;
    }
  if (chart->history != NULL)
    {
      paint_line_sample (pen, FALSE);
      moraine_canvas_draw_name (
          pen->canvas, get_name_x (pen), pen->y, chart->history_name,
          paint_figures (pen, moraine_series_get (chart->history, chart->selected), kind));
      pen->y += pen->row_height;
    }
  if (shows_other_run (chart))
    {
      guint index =
          chart->baseline_index != MORAINE_NONE ? chart->baseline_index : chart->baseline->peak;

      paint_line_sample (pen, TRUE);
      moraine_canvas_draw_text (pen->canvas, get_name_x (pen), pen->y, _ ("Baseline’s total"),
                                paint_figures (pen, chart->baseline->totals[index], OF_OTHER_RUN));
      pen->y += pen->row_height;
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
      pen->canvas, get_name_x (pen), pen->y,
      /* Translators: in the legend, after the mark for a snapshot with a tree; keep it short */
      _ ("Has a tree; faded is estimated"),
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

  moraine_bands_get_row (chart->bands, chart->selected, bytes);
  for (guint band = 0; band < chart->bands->n_bands; band++)
    paint_band (&pen, band, bytes, kind, band == hovered_band);
  paint_series (&pen, kind);
  if (has_estimates (chart))
    paint_note (&pen);
}
