#include "render/plot.h"

#include <math.h>

#include "analysis/findings/comparison.h"
#include "analysis/findings/growth.h"
#include "analysis/findings/headline.h"

/* Margins around the area, in lines of text and in digits. */
#define ABOVE 1.5
#define BELOW 1.75
#define LEFT 9

#define HEADROOM 1.04
#define MOST_RAISE 1.3 /* of the top, for the resident size */
#define SNAP_PIXELS 4
#define CROWD 8 /* snapshots in one pixel */

double
moraine_plot_get_x (const MorainePlot *plot, double position)
{
  const MoraineRange *range = &plot->chart.range;

  return plot->area.x + (position - range->from) / (range->to - range->from) * plot->area.width;
}

double
moraine_plot_get_y (const MorainePlot *plot, double bytes)
{
  if (plot->bend > 0 && bytes > plot->bend)
    bytes = plot->bend + (bytes - plot->bend) / (plot->resident - plot->bend) *
                             (plot->top / HEADROOM - plot->bend);
  return plot->area.y + plot->area.height * (1 - bytes / plot->top);
}

double
moraine_plot_get_position (const MorainePlot *plot, double x)
{
  const MoraineRange *range = &plot->chart.range;

  return range->from + (x - plot->area.x) / plot->area.width * (range->to - range->from);
}

gboolean
moraine_plot_shows (const MorainePlot *plot, double position)
{
  return moraine_range_contains (plot->chart.range, position);
}

MoraineChart
moraine_chart_get_before (const MoraineChart *chart)
{
  MoraineChart before = *chart;

  before.timeline = chart->baseline;
  before.bands = chart->bands != NULL ? chart->bands->before : NULL;
  before.range =
      moraine_comparison_align (chart->baseline, chart->timeline, chart->shares_time, chart->range);
  before.selected =
      chart->baseline_index != MORAINE_NONE ? chart->baseline_index : chart->baseline->peak;
  before.search = chart->search_before;
  before.history = chart->history_before;
  before.baseline = chart->timeline;
  before.baseline_index = chart->selected;
  before.growth = NULL;
  before.is_before = TRUE;
  return before;
}

const char *
moraine_chart_get_label (const MoraineChart *chart, gboolean of_before)
{
  const char *label = chart->labels[!of_before];

  return label != NULL ? label : of_before ? _ ("Before") : _ ("After");
}

GStrv
moraine_chart_name_bands (const MoraineChart *chart, guint room)
{
  GStrv names = moraine_bands_display_names (chart->bands, room);

  for (guint band = 0; chart->growth != NULL && band < chart->bands->n_bands; band++)
    {
      const MoraineGrowth *growth =
          moraine_growth_look_up (chart->growth, chart->bands->bands[band].name);

      if (growth != NULL && growth->trend == MORAINE_TREND_GROWING && !growth->is_freed)
        {
          g_autofree char *name = names[band];

          /* Translators: %s is the name of a band */
          names[band] = g_strdup_printf (_ ("%s · growing"), name);
        }
    }
  return names;
}

char *
moraine_chart_format_band (const MoraineChart *chart, guint index, guint band, guint64 bytes,
                           char *(*format) (MoraineMeasure measure, guint64 amount))
{
  guint64 hidden = bytes == 0 ? moraine_bands_get_hidden (chart->bands, index, band) : 0;
  g_autofree char *figure = format (chart->timeline->measure, MAX (bytes, hidden));

  if (hidden > 0)
    return g_strconcat ("≤ ", figure, NULL);
  return moraine_format_doubt (g_steal_pointer (&figure),
                               bytes > 0 &&
                                   chart->bands->bands[band].kind < MORAINE_BAND_OVERHEAD &&
                                   !moraine_snapshot_has_tree (&chart->timeline->snapshots[index]));
}

static void
append_figure (GString *text, const MoraineChart *chart, guint band)
{
  guint64 *row = g_newa (guint64, chart->bands->n_bands);
  g_autofree char *moment = moraine_headline_snapshot (chart->timeline, chart->selected);
  g_autofree char *figure = NULL;

  moraine_bands_get_row (chart->bands, chart->selected, row);
  figure = moraine_chart_format_band (chart, chart->selected, band, row[band],
                                      moraine_format_amount_exact);
  g_string_append_printf (text, "\n%s: %s",
                          moraine_chart_has_other_run (chart)
                              ? moraine_chart_get_label (chart, chart->is_before)
                              : moment,
                          figure);
}

char *
moraine_chart_describe_band (const MoraineChart *chart, guint band)
{
  g_autofree char *name = moraine_name_display (chart->bands->bands[band].name, MORAINE_WHOLE_NAME);
  GString *text = g_string_new (name);

  if (chart->bands->before != NULL)
    {
      MoraineChart before = moraine_chart_get_before (chart);

      append_figure (text, &before, band);
    }
  append_figure (text, chart, band);
  return g_string_free (text, FALSE);
}

static void
add_point (const MorainePlot *plot, guint index)
{
  GArray *points = plot->points;
  MorainePoint point = { index, moraine_plot_get_x (plot, plot->chart.timeline->positions[index]) };
  MorainePoint last = points->len > 0 ? g_array_index (points, MorainePoint, points->len - 1)
                                      : (MorainePoint){ index + 1 };
  guint held = last.index + 1 == index && point.x > last.x + 1
                   ? moraine_timeline_find_held (plot->chart.timeline, index)
                   : MORAINE_NONE;

  if (held != MORAINE_NONE)
    g_array_append_vals (points, &(MorainePoint){ held, held == index ? last.x : point.x }, 1);
  if (last.index != index)
    g_array_append_val (points, point);
}

/* Leaves one point beyond each side. */
static void
trim_points (const MorainePlot *plot)
{
  GArray *points = plot->points;

  if (points->len > 2 && g_array_index (points, MorainePoint, 1).x < plot->area.x)
    g_array_remove_index (points, 0);
  if (points->len > 2 && g_array_index (points, MorainePoint, points->len - 2).x >
                             plot->area.x + plot->area.width + 0.5)
    g_array_set_size (points, points->len - 1);
}

static void
gather_points (const MorainePlot *plot, const MoraineTimeline *timeline)
{
  guint first = moraine_timeline_count_before (timeline, plot->chart.range.from);
  guint n_pixels = (guint) plot->area.width;

  if (first > 0)
    add_point (plot, first - 1);
  for (guint pixel = 1; pixel <= n_pixels; pixel++)
    {
      double edge = pixel < n_pixels ? moraine_plot_get_position (plot, plot->area.x + pixel)
                                     : plot->chart.range.to;
      guint end = moraine_timeline_count_through (timeline, edge);
      gboolean is_crowded;

      if (end <= first)
        continue;
      /* The first and the last keep the slopes to the neighbouring points true. */
      is_crowded = end - first > CROWD && first > 0 && end < timeline->n_snapshots &&
                   timeline->positions[end] - timeline->positions[first - 1] <
                       3 * (timeline->positions[end - 1] - timeline->positions[first]);
      if (!is_crowded)
        add_point (plot, first);
      add_point (plot, moraine_timeline_find_largest (timeline, first, end));
      if (!is_crowded)
        add_point (plot, end - 1);
      first = end;
    }
  if (first < timeline->n_snapshots)
    add_point (plot, first);
  trim_points (plot);
}

/* The most that the total reaches inside the area. */
static double
find_top (const MorainePlot *plot, const MoraineTimeline *timeline)
{
  const GArray *points = plot->points;
  const MorainePoint *all = (const MorainePoint *) points->data;
  double edges[] = { plot->area.x, plot->area.x + plot->area.width };
  double top = 0;

  for (guint i = 0; i < points->len; i++)
    {
      double total = (double) timeline->totals[all[i].index];

      if (all[i].x >= edges[0] - 0.5 && all[i].x <= edges[1] + 0.5)
        top = MAX (top, total);
      for (guint side = 0; i > 0 && side < G_N_ELEMENTS (edges); side++)
        if (all[i - 1].x < edges[side] && edges[side] < all[i].x)
          {
            double before = (double) timeline->totals[all[i - 1].index];

            top = MAX (top, before + (total - before) * (edges[side] - all[i - 1].x) /
                                         (all[i].x - all[i - 1].x));
          }
    }
  return top;
}

void
moraine_plot_init (MorainePlot *plot, const MoraineChart *chart, MoraineBox area)
{
  *plot = (MorainePlot){
    .chart = *chart,
    .area = { round (area.x), round (area.y), MAX (round (area.width), 1),
              MAX (round (area.height), 1) },
    .points = g_array_new (FALSE, FALSE, sizeof (MorainePoint)),
    .labels = g_array_new (FALSE, FALSE, sizeof (MoraineBox)),
  };

  gather_points (plot, moraine_chart_get_outline (chart));
  plot->top = HEADROOM * fmax (find_top (plot, moraine_chart_get_outline (chart)), 1);
}

double
moraine_plot_find_resident (const MorainePlot *plot)
{
  guint64 most = 0;

  for (guint i = 0;
       plot->points != NULL && moraine_chart_shows_resident (&plot->chart) && i < plot->points->len;
       i++)
    most = MAX (most,
                plot->chart.timeline->snapshots[g_array_index (plot->points, MorainePoint, i).index]
                    .resident);
  return (double) most;
}

void
moraine_plot_make_room (MorainePlot *plot, double resident)
{
  if (HEADROOM * resident > MOST_RAISE * plot->top)
    {
      plot->bend = plot->top;
      plot->resident = resident;
    }
  plot->top = CLAMP (HEADROOM * resident, plot->top, MOST_RAISE * plot->top);
}

MoraineBox
moraine_plot_get_area (const MoraineTheme *theme, MoraineBox frame)
{
  return (MoraineBox){ frame.x + LEFT * theme->digit, frame.y + ABOVE * theme->line,
                       frame.width - (LEFT + MORAINE_PLOT_RIGHT) * theme->digit,
                       frame.height - (ABOVE + BELOW) * theme->line };
}

void
moraine_plot_clear (MorainePlot *plot)
{
  g_clear_pointer (&plot->labels, g_array_unref);
  g_clear_pointer (&plot->points, g_array_unref);
}

guint
moraine_plot_find_snapshot (const MorainePlot *plot, double x)
{
  const MoraineTimeline *timeline = moraine_chart_get_outline (&plot->chart);
  const MorainePoint *points = (const MorainePoint *) plot->points->data;
  double best_distance = INFINITY;
  guint best = points[0].index;

  for (const MorainePoint *point = points; point < points + plot->points->len; point++)
    {
      double distance = floor (fabs (point->x - x));

      /* All along a step, the level that is drawn is its snapshot's. */
      if (point > points && point[-1].index == point->index && point[-1].x <= x && x < point->x)
        distance = 0;
      else if (point->x != moraine_plot_get_x (plot, timeline->positions[point->index]))
        continue;
      else if (!moraine_plot_shows (plot, timeline->positions[point->index]))
        distance += plot->area.width;
      else if (distance <= SNAP_PIXELS && point->index == timeline->peak)
        distance -= 2 * SNAP_PIXELS;
      else if (distance <= SNAP_PIXELS &&
               moraine_snapshot_has_tree (&timeline->snapshots[point->index]))
        distance -= SNAP_PIXELS;

      if (distance < best_distance ||
          (distance == best_distance && timeline->totals[point->index] > timeline->totals[best]))
        {
          best_distance = distance;
          best = point->index;
        }
    }
  return best;
}

guint
moraine_plot_find_band (const MorainePlot *plot, double x, double y)
{
  const MoraineBands *bands = plot->chart.bands;
  const MorainePoint *left = (const MorainePoint *) plot->points->data;
  const MorainePoint *last = left + plot->points->len - 1;
  const MorainePoint *right;
  guint64 *rows;
  double progress;
  double edge = 0;

  if (bands == NULL || !moraine_box_contains (plot->area, x, y))
    return MORAINE_NONE;

  /* Beside a longer baseline, the run ends before the chart does. */
  if (!moraine_range_contains (moraine_timeline_get_extent (plot->chart.timeline),
                               moraine_plot_get_position (plot, x)) &&
      MIN (fabs (x - left->x), fabs (x - last->x)) > SNAP_PIXELS)
    return MORAINE_NONE;
  while (left < last && left[1].x <= x)
    left++;
  right = MIN (left + 1, last);
  progress = right->x > left->x ? CLAMP ((x - left->x) / (right->x - left->x), 0, 1) : 0;

  rows = g_newa (guint64, 2 * bands->n_bands + 1);
  moraine_bands_get_row (bands, left->index, rows);
  moraine_bands_get_row (bands, right->index, rows + bands->n_bands);
  for (guint band = 0; band < bands->n_bands; band++)
    {
      edge +=
          (1 - progress) * (double) rows[band] + progress * (double) rows[bands->n_bands + band];
      if (y > moraine_plot_get_y (plot, edge))
        return band;
    }
  return MORAINE_NONE;
}
