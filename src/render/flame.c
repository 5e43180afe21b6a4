#include "render/flame.h"

#include <math.h>

#include "analysis/owners/name.h"
#include "render/node-tooltip.h"

#define ROW_PADDING 5
#define TEXT_PADDING 5.0
#define LEAST_WIDTH 1.0
#define FADE_OF_ANCESTORS 0.45

#define FADE_OF_SHARED_FRAMES 0.82

#define FADE_OF_SLIGHT_CHANGES 0.65
#define FADE_OF_CALLERS 0.25
#define FADE_OF_FOREIGN_CODE 0.6
#define HATCH_ALPHA 0.3
#define RADIUS 3

/* In a comparison a box stands for both sides, so that what has vanished still has one. */
static double
get_span (const MoraineNode *node)
{
  return (double) node->bytes + (double) node->before;
}

/* The runs that are open: at most the zoom's and the selection's. */
typedef struct
{
  guint n;
  guint first[2];
  guint end[2];
} Opened;

/* A run opens when the graph is zoomed to it, when a row inside it is selected, or in a search. */
static MoraineFold
find_fold (const MoraineFlame *flame, guint node, Opened *opened)
{
  MoraineFold fold = { 1 };

  for (guint i = 0; i < opened->n; i++)
    if (node > opened->first[i] && node < opened->end[i])
      return fold;
  if (flame->search == NULL)
    fold = moraine_fold_find (flame->tree, node);
  if (fold.length > 1 && ((flame->zoom >= node && flame->zoom < node + fold.length) ||
                          (flame->selected > node && flame->selected < node + fold.length)))
    {
      opened->first[opened->n] = node;
      opened->end[opened->n++] = node + fold.length;
      fold.length = 1;
    }
  return fold;
}

/* The boxes from the root to the zoom, which all have the full width. */
static void
add_ancestors (const MoraineFlame *flame, GArray *boxes, MoraineBox box, Opened *opened)
{
  const MoraineNode *nodes = flame->tree->nodes;

  for (guint node = 0; node <= flame->zoom; box.y += box.height)
    {
      MoraineFlameBox added = { node, box, find_fold (flame, node, opened) };

      g_array_append_val (boxes, added);
      for (node += added.fold.length; node < flame->zoom && nodes[node].end <= flame->zoom;)
        node = nodes[node].end;
    }
}

GArray *
moraine_flame_lay_out (const MoraineFlame *flame, const MoraineTheme *theme, double width,
                       double most_height)
{
  const MoraineNode *nodes = flame->tree->nodes;
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (MoraineFlameBox));
  Opened opened = { 0 };
  double height = theme->line + ROW_PADDING;
  double scale = width / MAX (get_span (&nodes[flame->zoom]), 1);

  add_ancestors (flame, boxes, (MoraineBox){ 0, 0, width, height }, &opened);
  for (guint i = boxes->len - 1; i < boxes->len; i++)
    {
      MoraineFlameBox parent = g_array_index (boxes, MoraineFlameBox, i);
      MoraineFlameBox child = { .box = { parent.box.x, parent.box.y + height, 0, height } };

      if (child.box.y > most_height)
        break;
      for (child.node = parent.node + parent.fold.length; child.node < nodes[parent.node].end;
           child.node = nodes[child.node].end)
        {
          child.box.x += child.box.width;
          child.box.width = get_span (&nodes[child.node]) * scale;
          if (child.box.width < LEAST_WIDTH)
            continue;
          child.fold = find_fold (flame, child.node, &opened);
          g_array_append_val (boxes, child);
        }
    }
  return boxes;
}

double
moraine_flame_measure (const GArray *boxes)
{
  const MoraineBox *last = &g_array_index (boxes, MoraineFlameBox, boxes->len - 1).box;

  return last->y + last->height;
}

const MoraineFlameBox *
moraine_flame_find_point (const GArray *boxes, double x, double y)
{
  for (guint i = 0; i < boxes->len; i++)
    if (moraine_box_contains (g_array_index (boxes, MoraineFlameBox, i).box, x, y))
      return &g_array_index (boxes, MoraineFlameBox, i);
  return NULL;
}

const MoraineFlameBox *
moraine_flame_find_node (const GArray *boxes, guint node)
{
  for (guint i = 0; i < boxes->len; i++)
    if (g_array_index (boxes, MoraineFlameBox, i).node == node)
      return &g_array_index (boxes, MoraineFlameBox, i);
  return NULL;
}

static gboolean
is_match (const MoraineTree *tree, guint node, const char *needle)
{
  g_auto (MoraineFrame) frame = { 0 };

  moraine_frame_parse (&frame, moraine_tree_get_label (tree, node));
  return node != 0 && !(tree->nodes[node].flags & MORAINE_NODE_GROUP) &&
         moraine_frame_mentions (&frame, needle);
}

static MoraineColour
choose_colour (const MoraineFlame *flame, const MoraineTheme *theme, guint index)
{
  const MoraineNode *node = &flame->tree->nodes[index];
  const char *owner = moraine_tree_get_owner (flame->tree, index);

  if (flame->tree->is_comparison && node->bytes != node->before)
    return moraine_theme_fade (
        theme, node->bytes > node->before ? theme->growth : theme->shrinkage,
        FADE_OF_SLIGHT_CHANGES *
            (1 - (double) moraine_node_weight (node) / (double) MAX (node->bytes, node->before)));
  if (flame->tree->is_comparison || owner == NULL || index == 0)
    return moraine_theme_fade (theme, theme->text, FADE_OF_SHARED_FRAMES);
  return moraine_theme_fade (theme, moraine_theme_get_owner_colour (theme, flame->bands, owner),
                             node->flags & MORAINE_NODE_OWNER     ? 0
                             : node->flags & MORAINE_NODE_FOREIGN ? FADE_OF_FOREIGN_CODE
                                                                  : FADE_OF_CALLERS);
}

static MoraineBox
get_face (const MoraineBox *box)
{
  double left = round (box->x);

  return (MoraineBox){ left, box->y, MAX (round (box->x + box->width) - left - 1, 1),
                       box->height - 1 };
}

static void
paint_text (const MoraineFlame *flame, MoraineCanvas *canvas, const MoraineFlameBox *box,
            MoraineColour ink)
{
  guint index = box->node;
  MoraineBox face = get_face (&box->box);
  g_autofree char *folded =
      box->fold.length > 1 ? moraine_fold_get_name (flame->tree, index, box->fold) : NULL;
  const MoraineNode *node = &flame->tree->nodes[index];
  gboolean comparing = flame->tree->is_comparison;
  g_autofree char *figure =
      comparing ? moraine_format_change (flame->tree->measure, moraine_node_change (node))
                : moraine_format_amount (flame->tree->measure, node->bytes);
  double figure_width = moraine_canvas_measure (canvas, figure, FALSE) + TEXT_PADDING;
  double room = face.width - 2 * TEXT_PADDING;
  double y = face.y + face.height / 2;
  /* Translators: the root of a flame graph */
  const char *whole = flame->is_split ? _ ("All of this split")
                      : flame->tree->measure != MORAINE_MEASURE_BYTES
                          ? moraine_measure_get_title (flame->tree->measure)
                          : _ ("Whole heap");
  const char *root = flame->search != NULL ? _ ("All matches") : whole;
  g_auto (MoraineCaption) caption = { 0 };

  if (moraine_node_weight (node) > 0 && room > figure_width * (comparing ? 2 : 3.5))
    {
      moraine_canvas_draw_text (canvas, face.x + face.width - TEXT_PADDING, y, figure,
                                (MoraineTextStyle){ ink, .align = 1 });
      room -= figure_width;
    }
  moraine_caption_init (&caption, flame->tree, index, MORAINE_WHOLE_NAME);
  if (index == 0)
    moraine_canvas_draw_text (canvas, face.x + TEXT_PADDING, y, root,
                              (MoraineTextStyle){ ink, .room = room });
  else
    moraine_canvas_draw_name (canvas, face.x + TEXT_PADDING, y,
                              folded != NULL ? folded
                              : node->name == node->label
                                  ? caption.function
                                  : moraine_tree_get_name (flame->tree, index),
                              (MoraineTextStyle){ ink, .room = room });
}

static void
paint_box (const MoraineFlame *flame, MoraineCanvas *canvas, const MoraineFlameBox *box,
           const char *needle)
{
  const MoraineTheme *theme = canvas->theme;
  const MoraineNode *node = &flame->tree->nodes[box->node];
  MoraineColour colour = choose_colour (flame, theme, box->node);
  MoraineBox face = get_face (&box->box);

  if (needle != NULL)
    colour = is_match (flame->tree, box->node, needle) ? theme->match
                                                       : moraine_theme_mute (theme, colour);
  if (box->node < flame->zoom)
    colour = moraine_theme_fade (theme, colour, FADE_OF_ANCESTORS);

  moraine_canvas_trace_rounded (canvas, face, RADIUS);
  moraine_canvas_set_colour (canvas, colour, 1);
  if (flame->tree->is_comparison && node->bytes < node->before)
    {
      cairo_fill_preserve (canvas->cr);
      moraine_canvas_set_hatching (canvas, theme->background, HATCH_ALPHA);
    }
  cairo_fill (canvas->cr);

  cairo_rectangle (canvas->cr, face.x, face.y, face.width, face.height);
  moraine_canvas_begin_tip (
      canvas,
      canvas->svg != NULL ? moraine_node_tooltip_join (flame->tree, box->node, box->fold) : NULL);
  if (face.width > 2 * TEXT_PADDING + 3 * theme->digit)
    paint_text (flame, canvas, box, moraine_colour_get_ink (colour));
  moraine_canvas_end_tip (canvas);
}

void
moraine_flame_paint (const MoraineFlame *flame, const GArray *boxes, MoraineCanvas *canvas)
{
  g_autofree char *needle = flame->search != NULL ? g_utf8_casefold (flame->search, -1) : NULL;
  const MoraineFlameBox *selected = moraine_flame_find_node (boxes, flame->selected);
  double left;
  double top;
  double right;
  double bottom;

  cairo_clip_extents (canvas->cr, &left, &top, &right, &bottom);
  for (guint i = 0; i < boxes->len; i++)
    {
      const MoraineFlameBox *box = &g_array_index (boxes, MoraineFlameBox, i);

      if (box->box.y + box->box.height >= top && box->box.y <= bottom)
        paint_box (flame, canvas, box, needle);
    }
  if (selected != NULL)
    moraine_flame_paint_outline (selected, canvas, 2);
}

void
moraine_flame_paint_outline (const MoraineFlameBox *box, MoraineCanvas *canvas, double width)
{
  MoraineBox face = get_face (&box->box);

  moraine_canvas_trace_rounded (canvas,
                                (MoraineBox){ face.x + width / 2, face.y + width / 2,
                                              MAX (face.width - width, 1), face.height - width },
                                RADIUS);
  moraine_canvas_set_colour (canvas, canvas->theme->text, 1);
  cairo_set_line_width (canvas->cr, width);
  cairo_stroke (canvas->cr);
}
