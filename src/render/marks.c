#include "render/marks.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/maths.h"

#define FLAG_PADDING 6.0
#define FLAG_GAP 4.0
#define DOT_RADIUS 3.5
#define MAX_FLAGS 3

#define FADE_OF_LESSER_FLAGS 0.88
#define HOVER_ALPHA 0.45
#define SPAN_ALPHA 0.16
#define FLAG_RADIUS 5

typedef struct
{
  char *text;
  gboolean strong;
  double x;
  double y; /* of the total that it points at */
  double left;
  double width;
} Flag;

static void
paint_dot (MoraineCanvas *canvas, double x, double y, gboolean filled)
{
  const MoraineTheme *theme = canvas->theme;

  cairo_arc (canvas->cr, floor (x) + 0.5, y, DOT_RADIUS, 0, 2 * G_PI);
  moraine_canvas_set_colour (canvas, filled ? theme->text : theme->background, 1);
  cairo_fill_preserve (canvas->cr);
  moraine_canvas_set_colour (canvas, filled ? theme->background : theme->text, 1);
  cairo_set_line_width (canvas->cr, 1.25);
  cairo_stroke (canvas->cr);
}

/* Saves the context, so that lines pass behind the names on the bands. */
static void
spare_labels (const MorainePlot *plot, MoraineCanvas *canvas, double x)
{
  cairo_save (canvas->cr);
  for (guint i = 0; i < plot->labels->len; i++)
    {
      MoraineBox label = g_array_index (plot->labels, MoraineBox, i);

      if (!moraine_box_contains (label, x, label.y))
        continue;
      cairo_rectangle (canvas->cr, 0, 0, 2 * (plot->area.x + plot->area.width), round (label.y));
      cairo_rectangle (canvas->cr, 0, round (label.y + label.height),
                       2 * (plot->area.x + plot->area.width), plot->area.height);
      cairo_clip (canvas->cr);
    }
}

static void
paint_line (const MorainePlot *plot, MoraineCanvas *canvas, double x)
{
  spare_labels (plot, canvas, x);
  cairo_move_to (canvas->cr, floor (x) + 0.5, plot->area.y + plot->area.height);
  cairo_rel_line_to (canvas->cr, 0, -plot->area.height);
  moraine_canvas_stroke_with_halo (canvas, canvas->theme->text, 1);
  cairo_restore (canvas->cr);
}

/* Where a snapshot is marked: at its time, or at the edge if only its level reaches into the range.
 * NAN if it is not on the chart. */
static double
find_x (const MorainePlot *plot, guint index)
{
  const MoraineTimeline *timeline = plot->chart.timeline;
  double position =
      CLAMP (timeline->positions[index], plot->chart.range.from, plot->chart.range.to);
  MoraineBlend drawn = moraine_timeline_locate (timeline, position);

  return position == timeline->positions[index] ||
                 (drawn.from == index && drawn.to == index && position <= timeline->end)
             ? moraine_plot_get_x (plot, position)
             : NAN;
}

static guint
add_flag (const MorainePlot *plot, Flag *flag, const MoraineTimeline *timeline, guint index,
          const char *word, gboolean with_size)
{
  double x = find_x (plot, index);
  g_autofree char *size = moraine_format_amount (timeline->measure, timeline->totals[index]);

  if (isnan (x))
    return 0;
  *flag = (Flag){ .text = g_strjoin (" ", word, with_size ? size : NULL, NULL),
                  .x = x,
                  .y = moraine_plot_get_y (plot, (double) timeline->totals[index]) };
  return 1;
}

static int
compare_flags (const void *a, const void *b)
{
  return MORAINE_COMPARE (((const Flag *) a)->x, ((const Flag *) b)->x);
}

/* Flags stand above the area, so that they hide no data, and push each other aside. */
static void
place_flags (const MorainePlot *plot, MoraineCanvas *canvas, Flag *flags, guint n)
{
  double limit = plot->area.x;

  qsort (flags, n, sizeof *flags, compare_flags);
  for (guint i = 0; i < n; i++)
    {
      flags[i].width =
          ceil (moraine_canvas_measure (canvas, flags[i].text, flags[i].strong)) + 2 * FLAG_PADDING;
      flags[i].left = MAX (round (flags[i].x - flags[i].width / 2), limit);
      limit = flags[i].left + flags[i].width + FLAG_GAP;
    }
  limit = plot->area.x + plot->area.width + FLAG_PADDING;
  for (guint i = n; i > 0; i--)
    {
      flags[i - 1].left = MIN (flags[i - 1].left, limit - flags[i - 1].width);
      limit = flags[i - 1].left - FLAG_GAP;
    }
}

static void
paint_bubble (MoraineCanvas *canvas, MoraineBox box, const char *text, gboolean is_dark,
              gboolean bold)
{
  const MoraineTheme *theme = canvas->theme;

  moraine_canvas_trace_rounded (canvas, box, FLAG_RADIUS);
  moraine_canvas_set_colour (
      canvas, moraine_theme_fade (theme, theme->text, is_dark ? 0 : FADE_OF_LESSER_FLAGS), 1);
  cairo_fill (canvas->cr);
  moraine_canvas_draw_text (canvas, box.x + FLAG_PADDING, box.y + box.height / 2, text,
                            (MoraineTextStyle){ is_dark ? theme->background : theme->text,
                                                .room = box.width - FLAG_PADDING, .bold = bold });
}

static void
paint_flag (const MorainePlot *plot, MoraineCanvas *canvas, const Flag *flag)
{
  const MoraineTheme *theme = canvas->theme;
  MoraineBox box = { flag->left, plot->area.y - theme->line - 5, flag->width, theme->line + 2 };
  double foot = CLAMP (floor (flag->x) + 0.5, box.x + 3, box.x + box.width - 3);

  spare_labels (plot, canvas, flag->x);
  cairo_move_to (canvas->cr, foot, box.y + box.height);
  cairo_line_to (canvas->cr, floor (flag->x) + 0.5, plot->area.y);
  cairo_line_to (canvas->cr, floor (flag->x) + 0.5, flag->y);
  moraine_canvas_set_colour (canvas, theme->dim_text, 1);
  cairo_set_line_width (canvas->cr, 1);
  cairo_stroke (canvas->cr);
  cairo_restore (canvas->cr);
  paint_dot (canvas, flag->x, flag->y, FALSE);
  paint_bubble (canvas, box, flag->text, flag->strong, flag->strong);
}

/* Whether the outline, on its way to a snapshot outside of the range, is above @total at an edge.
 */
static gboolean
is_topped (const MoraineTimeline *outline, MoraineRange range, guint64 total)
{
  for (guint side = 0; side < 2; side++)
    {
      MoraineBlend edge = moraine_timeline_locate (outline, side == 0 ? range.from : range.to);

      if ((1 - edge.way) * (double) outline->totals[edge.from] +
              edge.way * (double) outline->totals[edge.to] >
          (double) total + 1)
        return TRUE;
    }
  return FALSE;
}

static void
paint_flags (const MorainePlot *plot, MoraineCanvas *canvas)
{
  const MoraineChart *chart = &plot->chart;
  const MoraineTimeline *outline = moraine_chart_get_outline (chart);
  guint highest = moraine_timeline_find_highest (outline, chart->range);
  gboolean is_partial = moraine_chart_is_partial (chart) || highest != outline->peak;
  /* Translators: a flag on the chart; a size may follow */
  const char *peak = _ ("Peak");
  /* Translators: a flag on a chart that shows only a part of the memory or the run; a size follows
   */
  const char *largest = _ ("Highest");
  /* Translators: a flag on the chart, at what a comparison starts from; a size follows */
  const char *baseline = _ ("Baseline");
  /* Translators: a flag on a chart of a file that has not been read whole; a size may follow */
  const char *so_far = _ ("Largest so far");
  gboolean is_unfinished = outline->coverage == MORAINE_TIMELINE_PARTIAL;
  Flag flags[MAX_FLAGS];
  guint n = 0;

  if (!moraine_measure_accumulates (outline->measure) && outline->totals[highest] > 0 &&
      !is_topped (outline, chart->range, outline->totals[highest]) &&
      add_flag (plot, &flags[n], outline, highest,
                is_unfinished ? so_far
                : is_partial  ? largest
                              : peak,
                is_partial || chart->stands_alone))
    flags[n++].strong = TRUE;
  if (moraine_timeline_mark_misleads (outline))
    /* Translators: a flag on the chart at what Massif took for the peak; a size follows */
    n += add_flag (plot, &flags[n], outline, outline->marked_peak, _ ("Massif’s mark"), TRUE);
  if (chart->baseline != NULL && chart->baseline_index != MORAINE_NONE)
    n += add_flag (plot, &flags[n], outline, chart->baseline_index, baseline, TRUE);

  place_flags (plot, canvas, flags, n);
  for (guint i = 0; i < n; i++)
    {
      paint_flag (plot, canvas, &flags[i]);
      g_free (flags[i].text);
    }
}

static void
paint_title (const MorainePlot *plot, MoraineCanvas *canvas)
{
  const MoraineTheme *theme = canvas->theme;
  const char *title = moraine_chart_get_label (&plot->chart, plot->chart.is_before);
  double taken = moraine_canvas_measure (canvas, title, TRUE) + theme->digit;
  double y = plot->area.y - theme->line / 2 - FLAG_GAP;

  moraine_canvas_draw_text (
      canvas, plot->area.x, y, title,
      (MoraineTextStyle){ theme->text, .room = plot->area.width, .bold = TRUE });
  if (!plot->chart.shares_time)
    moraine_canvas_draw_text (
        canvas, plot->area.x + taken, y,
        /* Translators: above each of two charts whose runs differ much in length; keep it short */
        _ ("on its own time axis"),
        (MoraineTextStyle){ theme->dim_text, .room = MAX (plot->area.width - taken, 1) });
}

void
moraine_marks_paint (const MorainePlot *plot, MoraineCanvas *canvas)
{
  const MoraineTimeline *timeline = moraine_chart_get_outline (&plot->chart);
  guint selected = plot->chart.selected;
  double x = selected != MORAINE_NONE ? find_x (plot, selected) : NAN;
  gboolean is_one_of_two = moraine_chart_has_other_run (&plot->chart);

  (is_one_of_two ? paint_title : paint_flags) (plot, canvas);
  if (!isnan (x))
    {
      if (is_one_of_two || !plot->chart.stands_alone || selected != timeline->peak)
        paint_line (plot, canvas, x);
      paint_dot (canvas, x, moraine_plot_get_y (plot, (double) timeline->totals[selected]), TRUE);
    }
}

void
moraine_marks_paint_hover (const MorainePlot *plot, MoraineCanvas *canvas, guint index)
{
  const MoraineTimeline *timeline = moraine_chart_get_outline (&plot->chart);
  double x = find_x (plot, index);

  if (isnan (x))
    return;
  spare_labels (plot, canvas, x);
  moraine_canvas_set_colour (canvas, canvas->theme->text, HOVER_ALPHA);
  moraine_canvas_draw_vertical (canvas, x, plot->area.y, plot->area.y + plot->area.height);
  cairo_restore (canvas->cr);
  paint_dot (canvas, x, moraine_plot_get_y (plot, (double) timeline->totals[index]), FALSE);
}

void
moraine_marks_paint_span (const MorainePlot *plot, MoraineCanvas *canvas, double x1, double x2,
                          const char *text)
{
  double left = round (MAX (MIN (x1, x2), plot->area.x));
  double right = round (MIN (MAX (x1, x2), plot->area.x + plot->area.width));

  moraine_canvas_set_colour (canvas, canvas->theme->text, SPAN_ALPHA);
  cairo_rectangle (canvas->cr, left, plot->area.y, right - left, plot->area.height);
  cairo_fill (canvas->cr);
  paint_line (plot, canvas, left);
  paint_line (plot, canvas, right);
  if (text != NULL)
    {
      MoraineBox box = { .y = plot->area.y - canvas->theme->line - 5,
                         .width = MIN (ceil (moraine_canvas_measure (canvas, text, FALSE)) +
                                           2 * FLAG_PADDING,
                                       plot->area.x + plot->area.width),
                         canvas->theme->line + 2 };

      box.x = round (
          CLAMP ((left + right - box.width) / 2, 0, plot->area.x + plot->area.width - box.width));
      paint_bubble (canvas, box, text, TRUE, FALSE);
    }
}
