#include "render/legend.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/owners/name.h"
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

typedef struct
{
  const MoraineChart *chart;
  MoraineCanvas *canvas;
  MoraineBox box;
  double row_height;
  double y;             /* the middle of the row at hand */
  MoraineChart runs[2]; /* one for each column of figures, from the right */
} Pen;

static gboolean
has_row (const MoraineChart *chart, guint band)
{
  return chart->bands->bands[band].is_visible || band == chart->highlighted_band;
}

static guint
count_top_rows (const MoraineChart *chart)
{
  return moraine_chart_has_other_run (chart) + moraine_chart_shows_resident (chart);
}

/* For MORAINE_NONE, all bands are above. */
static guint
count_rows_above (const MoraineChart *chart, guint band)
{
  guint n = count_top_rows (chart);

  for (guint other = band + 1; other < chart->bands->n_bands; other++)
    n += has_row (chart, other);
  return n;
}

static guint
count_columns (const MoraineChart *chart)
{
  return 1 + moraine_chart_has_other_run (chart);
}

static gboolean
has_estimates (const MoraineChart *chart)
{
  return chart->timeline->n_trees > 0 && chart->timeline->n_trees < chart->timeline->n_snapshots;
}

static guint
count_rows (const MoraineChart *chart)
{
  return count_rows_above (chart, MORAINE_NONE) + (chart->search != NULL) +
         (chart->history != NULL) + has_estimates (chart);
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

double
moraine_legend_measure_width (const MoraineChart *chart, const MoraineTheme *theme)
{
  g_autoptr (PangoLayout) layout = moraine_theme_new_layout (theme);
  g_auto (GStrv) names = moraine_bands_display_names (chart->bands, NAME_ROOM);
  double figure = count_columns (chart) * FIGURE_WIDTH * theme->digit;
  double width = LEAST_NAME_WIDTH * theme->digit;

  for (guint band = 0; band < chart->bands->n_bands; band++)
    if (has_row (chart, band))
      width = fmax (width, measure_text (layout, names[band]));
  if (has_estimates (chart))
    width = fmax (width, measure_text (layout, _ (TREE_NOTE)) - figure);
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
  double row = floor ((y - box.y) / get_row_height (chart, theme, box)) - count_top_rows (chart);

  for (guint band = chart->bands->n_bands; band > 0; band--)
    if (has_row (chart, band - 1) && row-- == 0)
      return band - 1;
  return MORAINE_NONE;
}

void
moraine_legend_fill_swatch (MoraineCanvas *canvas, double x, double y)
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
  moraine_legend_fill_swatch (canvas, x, y);
  if (bands->bands[band].kind == MORAINE_BAND_NOT_SAMPLED)
    {
      moraine_canvas_set_hatching (canvas, canvas->theme->dim_text, 1);
      moraine_legend_fill_swatch (canvas, x, y);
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
  return fmax (pen->box.x + pen->box.width - PADDING -
                   count_columns (pen->chart) * FIGURE_WIDTH * pen->canvas->theme->digit -
                   get_name_x (pen),
               1);
}

static void
paint_cell (const Pen *pen, guint column, const char *text, gboolean is_dim)
{
  const MoraineTheme *theme = pen->canvas->theme;

  moraine_canvas_draw_text (
      pen->canvas, pen->box.x + pen->box.width - PADDING - column * FIGURE_WIDTH * theme->digit,
      pen->y, text, (MoraineTextStyle){ is_dim ? theme->dim_text : theme->text, .align = 1 });
}

static void
paint_figure (const Pen *pen, guint column, guint64 bytes, gboolean is_measured)
{
  g_autofree char *size = moraine_format_doubt (
      moraine_format_amount (pen->chart->timeline->measure, bytes), !is_measured && bytes > 0);

  paint_cell (pen, column, size, bytes == 0);
}

/* Moves on to the next row. */
static void
paint_name (Pen *pen, const char *name)
{
  moraine_canvas_draw_text (
      pen->canvas, get_name_x (pen), pen->y, name,
      (MoraineTextStyle){ pen->canvas->theme->text, .room = get_name_room (pen) });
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

/* Where there is a tree, nothing is left to be Not sampled, and its row is only a key. */
static void
paint_band_figure (const Pen *pen, guint column, guint band, const guint64 *row)
{
  const MoraineChart *run = &pen->runs[column];
  MoraineBandKind kind = run->bands->bands[band].kind;

  if (moraine_bands_may_hide (run->bands, row, band))
    paint_cell (pen, column, "–", TRUE);
  else if (kind != MORAINE_BAND_NOT_SAMPLED || row[band] > 0)
    paint_figure (pen, column, row[band],
                  kind >= MORAINE_BAND_OVERHEAD ||
                      moraine_snapshot_has_tree (&run->timeline->snapshots[run->selected]));
}

/* @rows has one for each column. */
static void
paint_band (Pen *pen, guint band, const char *name, const guint64 *rows, gboolean hovered)
{
  const MoraineBands *bands = pen->chart->bands;
  gboolean highlighted = band == pen->chart->highlighted_band;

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
  for (guint column = 0; column < count_columns (pen->chart); column++)
    if (pen->runs[column].bands != NULL)
      paint_band_figure (pen, column, band, rows + (gsize) column * bands->n_bands);
  paint_name (pen, name);
}

static void
paint_series_row (Pen *pen, const char *name, const MoraineSeries *const *series)
{
  for (guint column = 0; column < count_columns (pen->chart); column++)
    {
      const MoraineChart *run = &pen->runs[column];

      if (series[column] != NULL)
        paint_figure (pen, column,
                      moraine_series_get_in (series[column], run->timeline, run->selected),
                      moraine_series_is_measured (series[column], run->timeline, run->selected));
    }
  paint_name (pen, name);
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
      moraine_legend_fill_swatch (pen->canvas, get_swatch_x (pen), pen->y);
      paint_series_row (pen, name,
                        (const MoraineSeries *[]){ chart->search, chart->search_before });
    }
  if (chart->history != NULL)
    {
      g_autofree char *name = moraine_name_display_briefly (
          chart->history_name,
          MAX ((guint) (get_name_room (pen) / theme->digit), LEAST_NAME_WIDTH));

      cairo_move_to (pen->canvas->cr, pen->box.x + PADDING - 1, round (pen->y));
      cairo_rel_line_to (pen->canvas->cr, MORAINE_SWATCH + 3, 0);
      moraine_canvas_stroke_with_halo (pen->canvas, theme->text, 2);
      paint_series_row (pen, name,
                        (const MoraineSeries *[]){ chart->history, chart->history_before });
    }
}

static void
paint_resident (Pen *pen)
{
  cairo_rectangle (pen->canvas->cr, pen->box.x + PADDING - 1, round (pen->y), MORAINE_SWATCH + 3,
                   1);
  moraine_canvas_set_colour (pen->canvas, pen->canvas->theme->dim_text, 1);
  cairo_fill (pen->canvas->cr);
  for (guint column = 0; column < count_columns (pen->chart); column++)
    {
      const MoraineChart *run = &pen->runs[column];

      if (moraine_chart_shows_resident (run))
        paint_figure (pen, column, run->timeline->snapshots[run->selected].resident, TRUE);
    }
  /* Translators: the memory that the process has in RAM; keep it short */
  paint_name (pen, _ ("Resident"));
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
  Pen pen = { chart, canvas, box, row_height, box.y + row_height / 2, { *chart } };
  guint64 *rows = g_newa (guint64, 2 * chart->bands->n_bands + 1);
  g_auto (GStrv) names = fit_names (&pen);

  moraine_bands_get_row (chart->bands, chart->selected, rows);
  if (moraine_chart_has_other_run (chart))
    {
      pen.runs[1] = moraine_chart_get_before (chart);
      if (pen.runs[1].bands != NULL)
        moraine_bands_get_row (pen.runs[1].bands, pen.runs[1].selected,
                               rows + chart->bands->n_bands);
      paint_cell (&pen, 1, _ ("Before"), TRUE);
      paint_cell (&pen, 0, _ ("After"), TRUE);
      pen.y += row_height;
    }
  if (moraine_chart_shows_resident (chart))
    paint_resident (&pen);
  for (guint band = chart->bands->n_bands - 1; band != MORAINE_NONE; band--)
    if (has_row (chart, band))
      paint_band (&pen, band, names[band], rows, band == hovered_band);
  paint_series (&pen);
  if (has_estimates (chart))
    paint_note (&pen);
}
