#include "render/picture.h"

#include <math.h>

#include "analysis/headline.h"
#include "analysis/names.h"
#include "render/axes.h"
#include "render/chart.h"
#include "render/legend.h"
#include "render/marks.h"

#define FONT_SIZE 13
#define TITLE_SCALE 1.3
#define MARGIN 20.0
#define LEGEND_SHARE 0.32
#define LEAST_LEGEND_DIGITS 41
#define MAX_CHANGES 6

/* A deep flame graph shrinks no further than this, so that its text can be read. */
#define LEAST_FLAME_SCALE 0.75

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
  moraine_canvas_draw_text (canvas, box->x, take_row (box, canvas->theme->line + 2), text, style);
}

static void
paint_heading (const MorainePicture *picture, MoraineCanvas *canvas, MoraineBox *box)
{
  const MoraineTheme *theme = canvas->theme;
  g_autofree char *command = moraine_headline_title (picture->moment.profile);
  g_autofree char *peak = moraine_headline_peak (picture->moment.profile);
  g_autofree char *contents = moraine_headline_contents (picture->moment.profile);
  g_autofree char *summary = g_strconcat (peak, " · ", contents, NULL);

  cairo_save (canvas->cr);
  cairo_translate (canvas->cr, box->x, round (take_row (box, theme->line * TITLE_SCALE + 2)));
  cairo_scale (canvas->cr, TITLE_SCALE, TITLE_SCALE);
  moraine_canvas_draw_text (canvas, 0, 0, command,
                            (MoraineTextStyle){ theme->text, .room = box->width / TITLE_SCALE,
                                                .cut = PANGO_ELLIPSIZE_MIDDLE, .bold = TRUE });
  cairo_restore (canvas->cr);

  paint_line (canvas, box, summary, (MoraineTextStyle){ theme->dim_text });
  if (picture->baseline.profile != NULL)
    {
      g_autofree char *change = moraine_headline_change (&picture->baseline, &picture->moment);

      paint_line (canvas, box, change, (MoraineTextStyle){ theme->text });
    }
  take_row (box, theme->line / 2);
}

/* Scales what is painted next so that @height fits @box, and returns the box to paint into. */
static MoraineBox
push_shrink_to_fit (MoraineCanvas *canvas, MoraineBox box, double height)
{
  double scale = MIN (box.height / MAX (height, 1), 1);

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
      g_autofree char *figure = moraine_format_doubt (
          moraine_format_change (change), tree->nodes[node].flags & MORAINE_NODE_UNCERTAIN);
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
  g_autofree char *title =
      moraine_headline_snapshot (picture->chart.timeline, picture->chart.selected);
  double changes_height = measure_changes (picture->changes, theme);
  double title_height = 1.5 * theme->line;

  box = push_shrink_to_fit (
      canvas, box, title_height + moraine_legend_measure (&picture->chart, theme) + changes_height);
  moraine_canvas_draw_text (
      canvas, indent, take_row (&box, title_height) - 2, title,
      (MoraineTextStyle){ theme->text, .room = box.width - indent, .bold = TRUE });
  box.height -= changes_height;
  moraine_legend_paint (&picture->chart, canvas, box, MORAINE_NONE);
  if (changes_height > 0)
    paint_changes (picture->changes, canvas,
                   (MoraineBox){ indent, box.y + box.height + theme->line, box.width - 2 * indent,
                                 changes_height });
  cairo_restore (canvas->cr);
}

static double
get_legend_width (const MoraineTheme *theme, MoraineBox box)
{
  return round (MAX (box.width * LEGEND_SHARE, LEAST_LEGEND_DIGITS * theme->digit));
}

static void
paint_chart (const MorainePicture *picture, MoraineCanvas *canvas, MoraineBox box)
{
  const MoraineTheme *theme = canvas->theme;
  MoraineTextStyle title = { theme->dim_text, .align = 0.5 };
  double legend_width = get_legend_width (theme, box);
  g_auto (MorainePlot) plot = { 0 };

  moraine_plot_init (&plot, &picture->chart, theme,
                     (MoraineBox){ box.x + theme->line, box.y,
                                   box.width - legend_width - theme->line - theme->digit,
                                   box.height - theme->line });
  moraine_chart_paint (&plot, canvas);
  moraine_marks_paint (&plot, canvas);
  moraine_canvas_draw_text (canvas, plot.area.x + plot.area.width / 2,
                            box.y + box.height - theme->line / 2,
                            moraine_axes_get_time_title (picture->chart.timeline->unit), title);

  cairo_save (canvas->cr);
  cairo_translate (canvas->cr, round (box.x + theme->line / 2),
                   round (plot.area.y + plot.area.height / 2));
  cairo_rotate (canvas->cr, -G_PI_2);
  moraine_canvas_draw_text (canvas, 0, 0, _ ("Memory"), title);
  cairo_restore (canvas->cr);

  paint_key (picture, canvas,
             (MoraineBox){ box.x + box.width - legend_width, box.y, legend_width, box.height });
}

/* Only where a shallow graph leaves room for it, and no search has left owners out. */
static void
paint_flame_key (const MorainePicture *picture, MoraineCanvas *canvas, MoraineBox box)
{
  MoraineChart chart = { picture->chart.timeline, picture->chart.bands,
                         .selected = picture->moment.index, .highlighted_band = MORAINE_NONE,
                         .bands_only = TRUE };

  if (picture->flame.search != NULL)
    return;

  if (picture->flame.tree->is_comparison)
    {
      if (count_changes (picture->changes) > 0 &&
          box.height >= measure_changes (picture->changes, canvas->theme))
        paint_changes (picture->changes, canvas, box);
    }
  else if (box.height >= moraine_legend_measure (&chart, canvas->theme))
    {
      moraine_legend_paint (&chart, canvas, box, MORAINE_NONE);
    }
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
  most_height = (box.height - theme->line / 4) / LEAST_FLAME_SCALE;
  trial = moraine_flame_lay_out (&picture->flame, theme, box.width, most_height);
  if (moraine_flame_measure (trial) > most_height)
    moraine_canvas_draw_text (canvas, box.x + box.width, box.y - theme->line / 2 - 1,
                              _ ("Deeper calls do not fit, and are left out"),
                              (MoraineTextStyle){ theme->dim_text, .align = 1 });

  take_row (&box, theme->line / 4);
  moraine_canvas_push_clip (canvas, box);
  inner = push_shrink_to_fit (canvas, box, fmin (moraine_flame_measure (trial), most_height));
  boxes = moraine_flame_lay_out (&picture->flame, theme, inner.width, inner.height);
  moraine_flame_paint (&picture->flame, boxes, canvas);
  cairo_restore (canvas->cr);
  cairo_restore (canvas->cr);

  take_row (&box, moraine_flame_measure (trial) + theme->line);
  box.width = get_legend_width (theme, box);
  paint_flame_key (picture, canvas, box);
}

void
moraine_picture_paint (const MorainePicture *picture, cairo_t *cr)
{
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
  moraine_canvas_push_clip (&canvas, (MoraineBox){ 0, 0, picture->width, picture->height });
  moraine_canvas_set_colour (&canvas, theme.background, 1);
  cairo_paint (cr);
  cairo_scale (cr, scale, scale);

  paint_heading (picture, &canvas, &box);
  if (picture->flame.tree != NULL)
    paint_flame (picture, &canvas, box);
  else
    paint_chart (picture, &canvas, box);
  cairo_restore (cr);
}
