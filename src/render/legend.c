#include "render/legend.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/owners/name.h"

#define PADDING 6.0
#define LOOSE_ROW 1.3

/* In digits, and in characters. */
#define FIGURE_WIDTH 11.0
#define NAME_ROOM 56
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
  guint start;          /* of a range, whose change is the first column; or MORAINE_NONE */
} Pen;

static gboolean
has_row (const MoraineChart *chart, guint band)
{
  return chart->bands->bands[band].is_visible || band == chart->highlighted_band;
}

guint
moraine_legend_count_columns (const MoraineChart *chart)
{
  return moraine_chart_has_other_run (chart) || moraine_chart_is_part (chart) ? 2 : 1;
}

static guint
count_top_rows (const MoraineChart *chart)
{
  return moraine_legend_count_columns (chart) - 1 + moraine_chart_shows_resident (chart);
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
count_rows (const MoraineChart *chart)
{
  return count_rows_above (chart, MORAINE_NONE) + (chart->search != NULL) +
         (chart->history != NULL);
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

double
moraine_legend_measure_width (const MoraineChart *chart, const MoraineTheme *theme)
{
  g_autoptr (PangoLayout) layout = moraine_theme_new_layout (theme);
  g_auto (GStrv) names = moraine_chart_name_bands (chart, NAME_ROOM);
  double figure = moraine_legend_count_columns (chart) * FIGURE_WIDTH * theme->digit;
  double width = LEAST_NAME_WIDTH * theme->digit;

  for (guint band = 0; band < chart->bands->n_bands; band++)
    if (has_row (chart, band))
      width = fmax (width, measure_text (layout, names[band]));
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
                   moraine_legend_count_columns (pen->chart) * FIGURE_WIDTH *
                       pen->canvas->theme->digit -
                   get_name_x (pen),
               1);
}

static gboolean
is_of_change (const Pen *pen, guint column)
{
  return column == 0 && pen->start != MORAINE_NONE;
}

/* The snapshot that a column's figures start from, which is its own unless they are changes. */
static guint
get_start (const Pen *pen, guint column)
{
  return is_of_change (pen, column) ? pen->start : pen->runs[column].selected;
}

static void
paint_cell (const Pen *pen, guint column, const char *text, gboolean is_dim)
{
  const MoraineTheme *theme = pen->canvas->theme;

  moraine_canvas_draw_text (
      pen->canvas, pen->box.x + pen->box.width - PADDING - column * FIGURE_WIDTH * theme->digit,
      pen->y, text,
      (MoraineTextStyle){
          is_dim ? theme->dim_text : theme->text, .align = 1,
          .room = moraine_chart_has_other_run (pen->chart) ? FIGURE_WIDTH * theme->digit : 0 });
}

/* @start is what there was at the start of the range. */
static void
paint_figure (const Pen *pen, guint column, guint64 start, guint64 bytes, gboolean is_measured)
{
  MoraineMeasure measure = pen->chart->timeline->measure;
  gboolean is_change = is_of_change (pen, column);
  gboolean is_nothing = bytes == (is_change ? start : 0);
  g_autofree char *text =
      moraine_format_doubt (is_change ? moraine_format_change (measure, (gint64) (bytes - start))
                                      : moraine_format_amount (measure, bytes),
                            !is_measured && !is_nothing);

  paint_cell (pen, column, text, is_nothing);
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
      g_auto (GStrv) names = moraine_chart_name_bands (pen->chart, length);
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

/* @rows has one for each column, and then that at the start of the range. */
static void
paint_band_figure (const Pen *pen, guint column, guint band, const guint64 *rows)
{
  const MoraineChart *run = &pen->runs[column];
  const MoraineSnapshot *snapshots = run->timeline->snapshots;
  gsize n = run->bands->n_bands;
  guint64 bytes = rows[column * n + band];
  g_autofree char *figure =
      moraine_chart_format_band (run, run->selected, band, bytes, moraine_format_amount);

  if (!is_of_change (pen, column))
    paint_cell (pen, column, figure, bytes == 0);
  else
    paint_figure (pen, column, rows[2 * n + band], bytes,
                  run->bands->bands[band].kind >= MORAINE_BAND_OVERHEAD ||
                      (moraine_snapshot_has_tree (&snapshots[run->selected]) &&
                       moraine_snapshot_has_tree (&snapshots[get_start (pen, column)])));
}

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
  cairo_rectangle (pen->canvas->cr, pen->box.x, pen->y - pen->row_height / 2, pen->box.width,
                   pen->row_height);
  moraine_canvas_begin_tip (pen->canvas, pen->canvas->svg != NULL
                                             ? moraine_chart_describe_band (pen->chart, band)
                                             : NULL);
  for (guint column = 0; column < moraine_legend_count_columns (pen->chart); column++)
    if (pen->runs[column].bands != NULL)
      paint_band_figure (pen, column, band, rows);
  paint_name (pen, name);
  moraine_canvas_end_tip (pen->canvas);
}

static void
paint_series_row (Pen *pen, const char *name, const MoraineSeries *const *of_runs)
{
  for (guint column = 0; column < moraine_legend_count_columns (pen->chart); column++)
    {
      const MoraineChart *run = &pen->runs[column];
      const MoraineSeries *series = of_runs[run->is_before];
      guint start = get_start (pen, column);

      if (series != NULL)
        paint_figure (pen, column, moraine_series_get_in (series, run->timeline, start),
                      moraine_series_get_in (series, run->timeline, run->selected),
                      moraine_series_is_measured (series, run->timeline, start) &&
                          moraine_series_is_measured (series, run->timeline, run->selected));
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
  for (guint column = 0; column < moraine_legend_count_columns (pen->chart); column++)
    {
      const MoraineChart *run = &pen->runs[column];

      if (moraine_chart_shows_resident (run))
        paint_figure (pen, column, run->timeline->snapshots[get_start (pen, column)].resident,
                      run->timeline->snapshots[run->selected].resident, TRUE);
    }
  /* Translators: the memory that the process has in RAM; keep it short */
  paint_name (pen, _ ("Resident"));
}

void
moraine_legend_paint (const MoraineChart *chart, MoraineCanvas *canvas, MoraineBox box,
                      guint hovered_band)
{
  double row_height = get_row_height (chart, canvas->theme, box);
  Pen pen = { chart,       canvas, box, row_height, box.y + row_height / 2, { *chart, *chart },
              MORAINE_NONE };
  gsize n = chart->bands->n_bands;
  guint64 *rows = g_newa0 (guint64, 3 * n + 1);
  g_auto (GStrv) names = fit_names (&pen);

  if (moraine_chart_has_other_run (chart))
    pen.runs[1] = moraine_chart_get_before (chart);
  if (moraine_chart_is_part (chart))
    {
      moraine_timeline_find_ends (chart->timeline, chart->range, &pen.start, &pen.runs[0].selected);
      moraine_bands_get_row (chart->bands, pen.start, rows + 2 * n);
    }
  for (guint column = 0; column < moraine_legend_count_columns (chart); column++)
    if (pen.runs[column].bands != NULL)
      moraine_bands_get_row (pen.runs[column].bands, pen.runs[column].selected, rows + column * n);
  if (moraine_legend_count_columns (chart) > 1)
    {
      paint_cell (&pen, 1,

                  /* Translators: heads the sizes at the selected snapshot; keep it short */
                  is_of_change (&pen, 0) ? _ ("Here") : moraine_chart_get_label (chart, TRUE),
                  TRUE);
      paint_cell (&pen, 0,

                  /* Translators: heads the changes in a range of time; keep it short */
                  is_of_change (&pen, 0) ? _ ("In the range")
                                         : moraine_chart_get_label (chart, FALSE),
                  TRUE);
      pen.y += row_height;
    }
  if (moraine_chart_shows_resident (chart))
    paint_resident (&pen);
  for (guint band = chart->bands->n_bands - 1; band != MORAINE_NONE; band--)
    if (has_row (chart, band))
      paint_band (&pen, band, names[band], rows, band == hovered_band);
  paint_series (&pen);
}
