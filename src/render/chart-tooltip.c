#include "render/chart-tooltip.h"

#include <math.h>

#include "analysis/findings/headline.h"
#include "analysis/owners/name.h"
#include "render/legend.h"

#define PADDING 7.0
#define POINTER_GAP 10.0
#define NAME_ROOM 44
#define SWATCH_ROOM (MORAINE_SWATCH + 6)

#define RIM_ALPHA 0.2
#define FADE_OF_DARK_FACE 0.92
#define RADIUS 8

/* What it costs to hide a pixel of a band's name, or of the snapshot's line, where one of the bands
 * costs 1; and to be a pixel further from the pointer. */
#define COST_OF_NAME 30
#define COST_OF_LINE 60
#define COST_OF_DISTANCE 12
#define PLACING_STEP 12

char *
moraine_chart_tooltip_describe_band (const MoraineBands *bands, guint index, guint band)
{
  guint64 *row = g_newa (guint64, bands->n_bands);
  gboolean is_measured = moraine_snapshot_has_tree (&bands->timeline->snapshots[index]) ||
                         bands->bands[band].kind >= MORAINE_BAND_OVERHEAD;
  g_autofree char *size = NULL;
  g_autofree char *share = NULL;

  moraine_bands_get_row (bands, index, row);
  if (moraine_bands_get_hidden (bands, index, band) > 0)
    return g_strdup (_ ("Nothing, or below the threshold"));
  size = is_measured
             ? moraine_format_amount_exact (bands->timeline->measure, row[band])
             : moraine_format_doubt (moraine_format_amount (bands->timeline->measure, row[band]),
                                     row[band] > 0);
  share = moraine_format_share (row[band], bands->timeline->totals[index]);
  if (is_measured)
    return g_strconcat (size, " · ", share, NULL);
  /* Translators: a size and a percentage */
  return g_strdup_printf (_ ("%s · %s · estimated"), size, share);
}

/* Takes @text. */
static char *
add_side (const MorainePlot *plot, char *text)
{
  g_autofree char *plain = text;

  if (!moraine_chart_has_other_run (&plot->chart))
    return g_steal_pointer (&plain);
  return g_strconcat (plot->chart.is_before ? _ ("Before") : _ ("After"), ": ", plain, NULL);
}

static void
add_snapshot (GStrvBuilder *lines, const MoraineTimeline *timeline, guint index)
{
  const MoraineSnapshot *snapshot = &timeline->snapshots[index];
  g_autofree char *number = moraine_format_number (snapshot->number);
  g_autofree char *time = moraine_format_time (timeline->unit, snapshot->time);
  g_autofree char *size =
      moraine_format_amount_exact (timeline->measure, moraine_snapshot_total (snapshot));
  g_autofree char *title = g_strdup_printf (
      moraine_snapshot_has_tree (snapshot) ? _ ("Snapshot %s") : _ ("Snapshot %s, without a tree"),
      number);
  g_autofree char *first = g_strconcat (title, " · ", time, NULL);
  g_autofree char *total = g_strdup_printf (_ ("Total %s"), size);

  g_strv_builder_add_many (lines, first, total, NULL);
}

/* Of two runs there is room only for the band, or else for the totals. */
static GStrv
make_lines (const MorainePlots *plots, const MorainePlot *pointed, guint index, guint band)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  gboolean is_of_two = moraine_chart_has_other_run (&pointed->chart);
  g_autofree char *name =
      band != MORAINE_NONE
          ? moraine_name_display_briefly (plots->now.chart.bands->bands[band].name, NAME_ROOM)
          : NULL;
  const MorainePlot *plot;

  if (!is_of_two)
    add_snapshot (lines, pointed->chart.timeline, index);
  g_strv_builder_add_many (lines, name, NULL);
  for (guint nth = 0;
       (name != NULL || is_of_two) && (plot = moraine_plots_get (plots, nth)) != NULL; nth++)
    {
      guint same = moraine_plots_pair (plot, pointed, index);
      g_autofree char *line =
          add_side (plot, name != NULL && plot->chart.bands != NULL
                              ? moraine_chart_tooltip_describe_band (plot->chart.bands, same, band)
                              : moraine_headline_snapshot (plot->chart.timeline, same));

      g_strv_builder_add (lines, line);
    }
  return g_strv_builder_end (lines);
}

/* What hiding @box of a plot costs, whose line is at the snapshot at @index. */
static double
measure_cost (const MorainePlot *plot, guint index, MoraineBox box)
{
  const MoraineTimeline *outline = moraine_chart_get_outline (&plot->chart);
  MoraineBox area = plot->area;
  double line_x = moraine_plot_get_x (plot, outline->positions[index]);
  double cost = COST_OF_LINE *
                moraine_box_measure_overlap (
                    box, (MoraineBox){ line_x - POINTER_GAP,
                                       moraine_plot_get_y (plot, (double) outline->totals[index]) -
                                           POINTER_GAP,
                                       2 * POINTER_GAP, area.height });

  for (guint i = 0; i < plot->labels->len; i++)
    cost += COST_OF_NAME *
            moraine_box_measure_overlap (box, g_array_index (plot->labels, MoraineBox, i));
  for (int x = (int) fmax (box.x, area.x); x < fmin (box.x + box.width, area.x + area.width);
       x += PLACING_STEP)
    {
      guint there = moraine_timeline_locate (outline, moraine_plot_get_position (plot, x)).to;

      cost += moraine_box_measure_overlap (
          box, (MoraineBox){ x, moraine_plot_get_y (plot, (double) outline->totals[there]),
                             PLACING_STEP, area.height });
    }
  return cost;
}

/* It keeps inside the axes, along their top or their bottom. */
static void
place (const MorainePlots *plots, const MorainePlot *pointed, guint index, double x, double y,
       MoraineBox *box)
{
  MoraineBox area = plots->now.area;
  double left = moraine_plots_get (plots, 0)->area.x + 1;
  double right = area.x + area.width - 1;
  double tops[] = { fmin (area.y + 2, area.y + area.height - box->height - 3),
                    area.y + area.height - box->height - 3 };
  double least = INFINITY;

  box->width = fmin (box->width, fmax (right - left, 1));
  for (guint row = 0; row < G_N_ELEMENTS (tops); row++)
    for (int step = 0; left + step < right - box->width + PLACING_STEP; step += PLACING_STEP)
      {
        MoraineBox trial = { fmin (left + step, right - box->width), fmax (tops[row], 1),
                             box->width, box->height };
        double cost =
            COST_OF_DISTANCE * fabs (trial.x + trial.width / 2 - x) +
            moraine_box_contains (trial, x, y) * COST_OF_LINE * trial.width * trial.height;
        const MorainePlot *plot;

        for (guint nth = 0; (plot = moraine_plots_get (plots, nth)) != NULL; nth++)
          cost += measure_cost (plot, moraine_plots_pair (plot, pointed, index), trial);
        if (cost < least)
          {
            least = cost;
            *box = trial;
          }
      }
}

void
moraine_chart_tooltip_paint (const MorainePlots *plots, const MorainePlot *pointed,
                             MoraineCanvas *canvas, guint index, guint band, double x, double y)
{
  const MoraineTheme *theme = canvas->theme;
  g_auto (GStrv) lines = make_lines (plots, pointed, index, band);
  guint n_lines = g_strv_length (lines);
  guint name = band == MORAINE_NONE                            ? n_lines
               : moraine_chart_has_other_run (&pointed->chart) ? 0
                                                               : 2;
  MoraineBox box = { .height = round (n_lines * theme->line + 1.5 * PADDING) };

  for (guint i = 0; i < n_lines; i++)
    box.width = fmax (box.width, ceil (moraine_canvas_measure (canvas, lines[i], i == name)) +
                                     (i >= name ? SWATCH_ROOM : 0) + 2 * PADDING + 1);
  place (plots, pointed, index, x, y, &box);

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
      double indent = PADDING + (i >= name ? SWATCH_ROOM : 0);
      double middle = box.y + 0.75 * PADDING + (i + 0.5) * theme->line;
      MoraineTextStyle style = { theme->text, 0, MAX (box.width - indent - PADDING, 1),
                                 PANGO_ELLIPSIZE_MIDDLE, i == name };

      moraine_canvas_draw_text (canvas, box.x + indent, middle, lines[i], style);
      if (i == name)
        moraine_legend_paint_swatch (canvas, plots->now.chart.bands, band,
                                     box.x + PADDING + MORAINE_SWATCH / 2, middle);
    }
}
