#include "render/chart-tooltip.h"

#include <math.h>

#include "analysis/owners/names.h"
#include "render/legend.h"

#define PADDING 9.0
#define POINTER_GAP 16.0
#define NAME_ROOM 56
#define SWATCH_ROOM (MORAINE_SWATCH + 6)

#define MOST_OF_FRAME 0.75
#define RIM_ALPHA 0.2
#define FADE_OF_DARK_FACE 0.92
#define RADIUS 8

enum
{
  TITLE,
  TIME,
  TOTAL,
  NAME,
  FIGURES,
  N_LINES
};

char *
moraine_chart_tooltip_describe_band (const MoraineBands *bands, guint index, guint band)
{
  guint64 *row = g_newa (guint64, bands->n_bands);
  gboolean is_measured = moraine_snapshot_has_tree (&bands->timeline->snapshots[index]) ||
                         bands->bands[band].kind >= MORAINE_BAND_OVERHEAD;
  g_autofree char *size = NULL;
  g_autofree char *share = NULL;

  moraine_bands_get_row (bands, index, row);
  if (moraine_bands_may_hide (bands, row, band))
    return g_strdup (_ ("Nothing, or below the threshold"));
  size = is_measured ? moraine_format_size_exact (row[band])
                     : moraine_format_doubt (moraine_format_size (row[band]), row[band] > 0);
  share = moraine_format_share (row[band], bands->timeline->totals[index]);
  if (is_measured)
    return g_strconcat (size, " · ", share, NULL);
  /* Translators: a size and a percentage */
  return g_strdup_printf (_ ("%s · %s · estimated"), size, share);
}

static GStrv
make_lines (const MoraineChart *chart, guint index, guint band)
{
  const MoraineSnapshot *snapshot = &chart->timeline->snapshots[index];
  g_autofree char *number = moraine_format_number (snapshot->number);
  g_autofree char *total = moraine_format_size_exact (moraine_snapshot_total (snapshot));
  GStrv lines = g_new0 (char *, N_LINES + 1);

  lines[TITLE] = g_strdup_printf (
      moraine_snapshot_has_tree (snapshot) ? _ ("Snapshot %s") : _ ("Snapshot %s, without a tree"),
      number);
  lines[TIME] = moraine_format_time_exact (chart->timeline->unit, snapshot->time);
  lines[TOTAL] = g_strdup_printf (_ ("Total %s"), total);
  if (band != MORAINE_NONE)
    {
      lines[NAME] = moraine_name_display (chart->bands->bands[band].name, NAME_ROOM);
      lines[FIGURES] = moraine_chart_tooltip_describe_band (chart->bands, index, band);
    }
  return lines;
}

static MoraineBox
place (MoraineBox frame, double width, double height, double x, double y)
{
  double right = frame.x + frame.width - 1;
  double left = x + POINTER_GAP + width <= right ? x + POINTER_GAP : x - POINTER_GAP - width;

  return (MoraineBox){ round (MAX (left, frame.x + 1)),
                       round (MAX (MIN (y + POINTER_GAP, frame.y + frame.height - height - 2),
                                   frame.y + 1)),
                       width, height };
}

void
moraine_chart_tooltip_paint (const MorainePlot *plot, MoraineCanvas *canvas, MoraineBox frame,
                             guint index, guint band, double x, double y)
{
  const MoraineTheme *theme = canvas->theme;
  g_auto (GStrv) lines = make_lines (&plot->chart, index, band);
  guint n_lines = g_strv_length (lines);
  double width = 0;
  MoraineBox box;

  for (guint i = 0; i < n_lines; i++)
    width = fmax (width, moraine_canvas_measure (canvas, lines[i], i == TITLE || i == NAME) +
                             (i >= NAME ? SWATCH_ROOM : 0));
  width = MIN (ceil (width) + 2 * PADDING + 1, frame.width * MOST_OF_FRAME);
  box = place (frame, width, n_lines * theme->line + (n_lines > NAME ? 2 : 1.5) * PADDING, x, y);

  moraine_canvas_trace_rounded (
      canvas, (MoraineBox){ box.x - 1, box.y - 1, box.width + 2, box.height + 3 }, RADIUS + 1);
  moraine_canvas_set_colour (canvas, theme->text, theme->high_contrast ? 1 : RIM_ALPHA);
  cairo_fill (canvas->cr);
  moraine_canvas_trace_rounded (canvas, box, RADIUS);
  moraine_canvas_set_colour (
      canvas, moraine_theme_fade (theme, theme->text, theme->dark ? FADE_OF_DARK_FACE : 1), 1);
  cairo_fill (canvas->cr);

  for (guint i = 0; i < n_lines; i++)
    {
      double indent = PADDING + (i >= NAME ? SWATCH_ROOM : 0);
      double middle = box.y + (i >= NAME ? 1.25 : 0.75) * PADDING + (i + 0.5) * theme->line;
      MoraineTextStyle style = { i == TIME ? theme->dim_text : theme->text, 0,
                                 MAX (box.width - indent - PADDING, 1), PANGO_ELLIPSIZE_MIDDLE,
                                 i == TITLE || i == NAME };

      moraine_canvas_draw_text (canvas, box.x + indent, middle, lines[i], style);
      if (i == NAME)
        moraine_legend_paint_swatch (canvas, plot->chart.bands, band,
                                     box.x + PADDING + MORAINE_SWATCH / 2, middle);
    }
}
