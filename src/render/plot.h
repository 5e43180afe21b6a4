/* The geometry of a chart: where times and sizes lie, which snapshots are drawn, and what is
 * under a point. It paints nothing. */
#pragma once

#include "analysis/bands/bands.h"
#include "analysis/bands/series.h"
#include "render/canvas.h"

/* The margin on the right of the area, in digits: half of a figure. */
#define MORAINE_PLOT_RIGHT 2.5

/* What a chart shows. It owns none of it. Indices are MORAINE_NONE where there is none. */
typedef struct
{
  const MoraineTimeline *timeline;
  const MoraineBands *bands; /* NULL to show the total alone */
  MoraineRange range;
  guint selected;
  guint highlighted_band;
  gboolean keeps_colours; /* the other bands are not muted for it */

  gboolean wants_resident; /* the line of the resident size, where there is one */

  const MoraineSeries *search;
  const char *search_text;
  const MoraineSeries *history;
  const char *history_name;

  /* Of a comparison: this same timeline, or another run's. */
  const MoraineTimeline *baseline;
  guint baseline_index;

  /* Of another run, which has a chart of its own. The series may be NULL. */
  gboolean shares_time;
  const MoraineSeries *search_before;
  const MoraineSeries *history_before;

  const char *labels[2]; /* the user's names of the earlier run and of this one; or NULL */
  const GArray *growth;  /* to mark the bands that grow; or NULL */

  gboolean stands_alone; /* as in an exported picture, with nothing around it to give the peak */
  gboolean is_before;    /* it is that other run's chart */
} MoraineChart;

/* The totals that the chart's upper edge shows. */
static inline const MoraineTimeline *
moraine_chart_get_outline (const MoraineChart *chart)
{
  return chart->bands != NULL ? &chart->bands->outline : chart->timeline;
}

static inline gboolean
moraine_chart_is_partial (const MoraineChart *chart)
{
  return chart->bands != NULL && chart->bands->is_partial;
}

static inline gboolean
moraine_chart_has_other_run (const MoraineChart *chart)
{
  return chart->baseline != NULL && chart->baseline != chart->timeline;
}

/* Whether it is of one run, and shows only a range of that. */
static inline gboolean
moraine_chart_is_part (const MoraineChart *chart)
{
  return !moraine_chart_has_other_run (chart) &&
         !moraine_range_equal (chart->range, moraine_timeline_get_extent (chart->timeline));
}

/* It belongs over all the bytes in use, and over nothing less. */
static inline gboolean
moraine_chart_shows_resident (const MoraineChart *chart)
{
  return chart->wants_resident && chart->timeline->snapshots->resident > 0 &&
         chart->timeline->measure == MORAINE_MEASURE_BYTES && !moraine_chart_is_partial (chart);
}

/* The other run's chart. It has no bands while they are being made. */
MoraineChart moraine_chart_get_before (const MoraineChart *chart);

/* "Before" or "After", unless the user has named the runs. */
const char *moraine_chart_get_label (const MoraineChart *chart, gboolean of_before);

/* The bands' names in about @room characters, with a word on those that grow. */
GStrv moraine_chart_name_bands (const MoraineChart *chart, guint room);

/* A band's @bytes at a snapshot, with ≈ for an estimate, or ≤ and what the threshold may hide. */
char *moraine_chart_format_band (const MoraineChart *chart, guint index, guint band, guint64 bytes,
                                 char *(*format) (MoraineMeasure measure, guint64 amount));

/* A band's whole name, and its bytes at the selected snapshot of each run. */
char *moraine_chart_describe_band (const MoraineChart *chart, guint band);

typedef struct
{
  guint index;
  double x;
} MorainePoint;

typedef struct
{
  MoraineChart chart;
  MoraineBox area; /* inside the axes, on whole pixels */
  double top;      /* the size at its upper edge */

  /* A resident size that is far above the bands has the scale bent for it: from `bend` on, what
   * room is left stands for the sizes up to `resident`. Both are 0 if the scale is straight. */
  double bend;
  double resident;

  /* The corners that are drawn, with one beyond each side. A snapshot whose level holds has two.
   * Where several share a pixel, the largest stands for them, so that no spike is lost. */
  GArray *points;

  GArray *labels; /* the boxes of the names on the bands, once the chart has been painted */
} MorainePlot;

/* What is left of @frame inside the axes and flags. */
MoraineBox moraine_plot_get_area (const MoraineTheme *theme, MoraineBox frame);

/* Lays @chart out to fill @area. */
void moraine_plot_init (MorainePlot *plot, const MoraineChart *chart, MoraineBox area);
void moraine_plot_clear (MorainePlot *plot);

/* The largest resident size that is drawn; or 0. */
double moraine_plot_find_resident (const MorainePlot *plot);

/* Raises the top for @resident, but leaves the bands most of the height. */
void moraine_plot_make_room (MorainePlot *plot, double resident);

double moraine_plot_get_x (const MorainePlot *plot, double position);
double moraine_plot_get_y (const MorainePlot *plot, double bytes);
double moraine_plot_get_position (const MorainePlot *plot, double x);

/* Whether a time lies in the range shown. */
gboolean moraine_plot_shows (const MorainePlot *plot, double position);

/* The snapshot to pick at @x: the nearest, unless the peak or one with a tree is almost as near. */
guint moraine_plot_find_snapshot (const MorainePlot *plot, double x);

/* The band that is painted at a point, or MORAINE_NONE. */
guint moraine_plot_find_band (const MorainePlot *plot, double x, double y);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MorainePlot, moraine_plot_clear)
