#include "render/poster.h"

#include <math.h>

#include "analysis/findings/headline.h"
#include "analysis/findings/outcome-words.h"
#include "analysis/owners/name.h"
#include "model/text.h"
#include "render/axes.h"
#include "render/chart.h"
#include "render/heading.h"
#include "render/legend.h"
#include "render/marks.h"
#include "render/plots.h"

#define FONT_SIZE 13
#define TITLE_SCALE 1.3
#define MARGIN 20.0
#define MOST_LEGEND_SHARE 0.4
#define PARAGRAPH_SHARE 0.85
#define MAX_TURNS 3
#define MAX_CHANGES 6

/* A shallow flame graph grows to fill the picture. A deep one is cut, so that it can be read. */
#define MOST_FLAME_SCALE 1.5

/* Pictures are laid out at a size between these, and then scaled. */
#define LEAST_WIDTH 720.0
#define LEAST_HEIGHT 400.0
#define MOST_WIDTH 1400.0
#define MOST_HEIGHT 790.0

static double
take_row (MoraineBox *box, double height)
{
  box->y += height;
  box->height -= height;
  return box->y - height / 2;
}

static void
paint_line (MoraineCanvas *canvas, MoraineBox *box, const char *text, MoraineTextStyle style)
{
  style.room = box->width;
  if (*text != '\0')
    moraine_canvas_draw_text (canvas, box->x, take_row (box, canvas->theme->line + 2), text, style);
}

/* A wider font may stand in for this one, so the lines are not quite full. */
static void
paint_paragraph (MoraineCanvas *canvas, MoraineBox *box, const char *text)
{
  g_autoptr (PangoLayout) layout = moraine_theme_new_layout (canvas->theme);
  g_autofree char *bound = moraine_text_bind_units (text);

  pango_layout_set_text (layout, bound, -1);
  pango_layout_set_width (layout, pango_units_from_double (PARAGRAPH_SHARE * box->width));
  for (GSList *at = pango_layout_get_lines_readonly (layout); at != NULL; at = at->next)
    {
      const PangoLayoutLine *line = at->data;
      g_autofree char *part = g_strndup (bound + line->start_index, line->length);

      paint_line (canvas, box, part, (MoraineTextStyle){ canvas->theme->text });
    }
}

static void
paint_title (MoraineCanvas *canvas, MoraineBox *box, const char *text)
{
  double scale =
      CLAMP (box->width / (moraine_canvas_measure (canvas, text, TRUE) + 1), 1, TITLE_SCALE);

  cairo_save (canvas->cr);
  cairo_translate (canvas->cr, box->x,
                   round (take_row (box, canvas->theme->line * TITLE_SCALE + 2)));
  cairo_scale (canvas->cr, scale, scale);
  moraine_canvas_draw_text (
      canvas, 0, 0, text,
      (MoraineTextStyle){ canvas->theme->text, .room = box->width / scale, .bold = TRUE });
  cairo_restore (canvas->cr);
}

static void
paint_turns (const MorainePicture *picture, MoraineCanvas *canvas, MoraineBox *box)
{
  const MoraineOutcome *outcome = picture->outcome;
  const MoraineTheme *theme = canvas->theme;

  take_row (box, theme->line / 3);
  for (guint i = 0; i < MIN (outcome->turns->len, MAX_TURNS); i++)
    {
      const MoraineTurn *turn = &g_array_index (outcome->turns, MoraineTurn, i);
      g_autofree char *text =
          moraine_outcome_words_for_turn (turn, moraine_outcome_get_measure (outcome));
      double y = take_row (box, theme->line + 2);

      moraine_canvas_set_colour (
          canvas, moraine_theme_get_owner_colour (theme, picture->chart.bands, turn->name), 1);
      moraine_legend_fill_swatch (canvas, box->x + MORAINE_SWATCH / 2, y);
      moraine_canvas_draw_text (
          canvas, box->x + 1.6 * MORAINE_SWATCH, y, text,
          (MoraineTextStyle){ theme->text, .room = box->width - 2 * MORAINE_SWATCH });
    }
}

static void
paint_heading (const MorainePicture *picture, const MoraineHeading *heading, MoraineCanvas *canvas,
               MoraineBox *box)
{
  const MoraineTheme *theme = canvas->theme;

  paint_title (canvas, box, heading->title);
  paint_line (canvas, box, heading->subject,
              (MoraineTextStyle){ theme->dim_text, .cut = PANGO_ELLIPSIZE_MIDDLE });
  if (*heading->totals != '\0')
    paint_turns (picture, canvas, box);
  paint_paragraph (canvas, box, heading->totals);
  paint_line (canvas, box, heading->scope, (MoraineTextStyle){ theme->text, .bold = TRUE });
  paint_line (canvas, box, heading->change, (MoraineTextStyle){ theme->text });
  take_row (box, theme->line / 2);
}

/* Scales what is painted next in @box, and returns the box to paint into. */
static MoraineBox
push_scale (MoraineCanvas *canvas, MoraineBox box, double scale)
{
  cairo_save (canvas->cr);
  cairo_translate (canvas->cr, round (box.x), round (box.y));
  cairo_scale (canvas->cr, scale, scale);
  return (MoraineBox){ 0, 0, box.width / scale, box.height / scale };
}

static guint
count_changes (const MoraineTree *tree)
{
  guint n = 0;

  for (guint node = 1; tree != NULL && node < tree->n_nodes && n < MAX_CHANGES;
       node = tree->nodes[node].end)
    n += moraine_node_weight (&tree->nodes[node]) > 0;
  return n;
}

static double
measure_changes (const MoraineTree *tree, const MoraineTheme *theme)
{
  return count_changes (tree) > 0 ? (count_changes (tree) + 2) * (theme->line + 2) : 0;
}

static void
paint_changes (const MoraineTree *tree, MoraineCanvas *canvas, MoraineBox box)
{
  const MoraineTheme *theme = canvas->theme;
  guint node = 1;

  paint_line (canvas, &box, _ ("Largest changes"), (MoraineTextStyle){ theme->text, .bold = TRUE });
  for (guint n = count_changes (tree); n > 0; n--, node = tree->nodes[node].end)
    {
      gint64 change = moraine_node_change (&tree->nodes[node]);
      g_autofree char *figure =
          moraine_format_doubt (moraine_format_change (tree->measure, change),
                                tree->nodes[node].flags & MORAINE_NODE_UNCERTAIN);
      double y = take_row (&box, theme->line + 2);

      moraine_canvas_draw_name (
          canvas, box.x, y, moraine_tree_get_name (tree, node),
          (MoraineTextStyle){ theme->text, .room = box.width - 12 * theme->digit });
      moraine_canvas_draw_text (
          canvas, box.x + box.width, y, figure,
          (MoraineTextStyle){ change > 0 ? theme->growth : theme->shrinkage, .align = 1 });
    }
}

static void
paint_key (const MorainePicture *picture, MoraineCanvas *canvas, MoraineBox box)
{
  const MoraineTheme *theme = canvas->theme;
  const double indent = 6;
  g_autofree char *number =
      moraine_format_number (picture->chart.timeline->snapshots[picture->chart.selected].number);
  /* Translators: above a legend's sizes; %s is a snapshot's number */
  g_autofree char *title = g_strdup_printf (_ ("At snapshot %s"), number);
  gboolean is_of_two = moraine_chart_has_other_run (&picture->chart);
  double changes_height = is_of_two ? 0 : measure_changes (picture->changes, theme);
  double title_height = 1.5 * theme->line;

  box = push_scale (
      canvas, box,
      fmin (box.height /
                (title_height + moraine_legend_measure (&picture->chart, theme) + changes_height),
            1));
  moraine_canvas_draw_text (canvas, indent, take_row (&box, title_height) - 2,
                            is_of_two ? _ ("At the marked moments") : title,
                            (MoraineTextStyle){ theme->dim_text, .room = box.width - indent });
  box.height -= changes_height;
  moraine_legend_paint (&picture->chart, canvas, box, MORAINE_NONE);
  if (changes_height > 0)
    paint_changes (picture->changes, canvas,
                   (MoraineBox){ indent, box.y + box.height + theme->line, box.width - 2 * indent,
                                 changes_height });
  cairo_restore (canvas->cr);
}

static double
get_legend_width (const MorainePicture *picture, const MoraineTheme *theme, MoraineBox box)
{
  return round (
      fmin (moraine_legend_measure_width (&picture->chart, theme), box.width * MOST_LEGEND_SHARE));
}

static void
paint_chart (const MorainePicture *picture, MoraineCanvas *canvas, MoraineBox box)
{
  const MoraineTheme *theme = canvas->theme;
  double legend_width = get_legend_width (picture, theme, box);
  MoraineChart chart = picture->chart;
  g_auto (MorainePlots) plots = { 0 };
  const MorainePlot *plot;

  chart.stands_alone = TRUE;
  moraine_plots_init (&plots, &chart, theme,
                      (MoraineBox){ box.x - theme->digit, box.y, box.width - legend_width,
                                    box.height - theme->line });
  for (guint nth = 0; (plot = moraine_plots_get (&plots, nth)) != NULL; nth++)
    {
      moraine_chart_paint (plot, canvas);
      moraine_marks_paint (plot, canvas);
      moraine_canvas_draw_text (canvas, plot->area.x + plot->area.width,
                                box.y + box.height - theme->line / 2,
                                moraine_axes_get_time_title (plot->chart.timeline->unit),
                                (MoraineTextStyle){ theme->dim_text, .align = 1 });
    }
  paint_key (picture, canvas,
             (MoraineBox){ box.x + box.width - legend_width, box.y, legend_width, box.height });
}

static void
paint_flame (const MorainePicture *picture, MoraineCanvas *canvas, MoraineBox box)
{
  const MoraineTheme *theme = canvas->theme;
  g_autofree char *title =
      moraine_headline_snapshot (picture->chart.timeline, picture->moment.index);
  g_autoptr (GArray) trial = NULL;
  g_autoptr (GArray) boxes = NULL;
  double most_height;
  MoraineBox inner;

  paint_line (canvas, &box, title, (MoraineTextStyle){ theme->text, .bold = TRUE });
  most_height = box.height - theme->line / 4;
  trial = moraine_flame_lay_out (&picture->flame, theme, box.width, most_height);
  if (moraine_flame_measure (trial) > most_height)
    moraine_canvas_draw_text (canvas, box.x + box.width, box.y - theme->line / 2 - 1,
                              _ ("Deeper calls do not fit, and are left out"),
                              (MoraineTextStyle){ theme->dim_text, .align = 1 });

  take_row (&box, theme->line / 4);
  moraine_canvas_push_clip (canvas, box);
  inner = push_scale (
      canvas, box,
      fmin (box.height / fmin (moraine_flame_measure (trial), most_height), MOST_FLAME_SCALE));
  boxes = moraine_flame_lay_out (&picture->flame, theme, inner.width, inner.height);
  moraine_flame_paint (&picture->flame, boxes, canvas);
  cairo_restore (canvas->cr);
  cairo_restore (canvas->cr);
}

void
moraine_poster_paint (const MorainePicture *picture, cairo_t *cr, GString *svg)
{
  MorainePicture marked = *picture;
  g_auto (MoraineHeading) heading = { 0 };
  double shrink = MIN (picture->width / LEAST_WIDTH, picture->height / LEAST_HEIGHT);
  double scale = shrink < 1
                     ? shrink
                     : MAX (MIN (picture->width / MOST_WIDTH, picture->height / MOST_HEIGHT), 1);
  MoraineBox box = { MARGIN, MARGIN * 0.75, picture->width / scale - 2 * MARGIN,
                     picture->height / scale - 1.5 * MARGIN };
  g_auto (MoraineTheme) theme = { 0 };
  g_auto (MoraineCanvas) canvas = { 0 };

  moraine_theme_init (&theme, picture->dark, FALSE, NULL, FONT_SIZE);
  moraine_canvas_init (&canvas, cr, &theme);
  canvas.svg = svg;
  moraine_canvas_push_clip (&canvas, (MoraineBox){ 0, 0, picture->width, picture->height });
  moraine_canvas_set_colour (&canvas, theme.background, 1);
  cairo_paint (cr);
  cairo_scale (cr, scale, scale);

  moraine_heading_init (&heading, picture);
  marked.chart.growth = heading.growth;
  paint_heading (picture, &heading, &canvas, &box);
  if (picture->flame.tree != NULL)
    paint_flame (picture, &canvas, box);
  else
    paint_chart (&marked, &canvas, box);
  cairo_restore (cr);
}
