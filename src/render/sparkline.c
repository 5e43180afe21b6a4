#include "render/sparkline.h"

#define GAP 8
#define DOT_RADIUS 2.5
#define FADE_OF_CURVE 0.35

static double
get_top (const MoraineGrowth *growth)
{
  double top = (double) MAX (MAX (growth->from_bytes, growth->to_bytes), 1);

  for (guint i = 0; i < MORAINE_SHAPE_LENGTH; i++)
    top = MAX (top, growth->shape[i]);
  return top;
}

static void
paint_one (MoraineCanvas *canvas, MoraineBox box, MoraineColour colour, const MoraineGrowth *growth,
           double top)
{
  cairo_t *cr = canvas->cr;
  guint first = (guint) ceil (growth->shares.from * (MORAINE_SHAPE_LENGTH - 1));
  guint last = (guint) floor (growth->shares.to * (MORAINE_SHAPE_LENGTH - 1));
  double least = (double) growth->to_bytes;
  double xs[] = { box.x + box.width * first / (MORAINE_SHAPE_LENGTH - 1),
                  box.x + box.width * last / (MORAINE_SHAPE_LENGTH - 1) };
  double ys[2] = { 0 };

  for (guint i = 0; i < MORAINE_SHAPE_LENGTH; i++)
    cairo_line_to (cr, box.x + box.width * i / (MORAINE_SHAPE_LENGTH - 1),
                   box.y + box.height * (1 - growth->shape[i] / top));
  cairo_line_to (cr, box.x + box.width, box.y + box.height + 1);
  cairo_line_to (cr, box.x, box.y + box.height + 1);
  moraine_canvas_set_colour (
      canvas,
      canvas->theme->dark ? colour : moraine_theme_fade (canvas->theme, colour, FADE_OF_CURVE), 1);
  cairo_fill (cr);
  if (first >= last)
    return;

  /* Going back from its end, the floor is the least that the curve has had. */
  for (guint i = last + 1; i-- > first;)
    {
      least = MIN (least, growth->shape[i]);
      ys[i == last] = box.y + box.height * (1 - least / top);
      cairo_line_to (cr, box.x + box.width * i / (MORAINE_SHAPE_LENGTH - 1), ys[i == last]);
    }
  moraine_canvas_stroke_with_halo (canvas, canvas->theme->text, 1);
  moraine_canvas_set_colour (canvas, canvas->theme->text, 1);
  for (guint i = 0; i < G_N_ELEMENTS (xs); i++)
    {
      cairo_arc (cr, xs[i], ys[i], DOT_RADIUS, 0, 2 * G_PI);
      cairo_fill (cr);
    }
}

void
moraine_sparkline_paint (MoraineCanvas *canvas, MoraineBox box, MoraineColour colour,
                         const MoraineGrowth *growth, const MoraineGrowth *before)
{
  double top = MAX (get_top (growth), before != NULL ? get_top (before) : 0);

  box = (MoraineBox){ box.x, box.y + DOT_RADIUS, box.width - DOT_RADIUS,
                      box.height - 2 * DOT_RADIUS };
  if (before != NULL)
    {
      box.width = (box.width - GAP) / 2;
      paint_one (canvas, box, colour, before, top);
      box.x += box.width + GAP;
    }
  paint_one (canvas, box, colour, growth, top);
}
