#include "render/sparkline.h"

double
moraine_sparkline_get_top (const MoraineGrowth *growth, const MoraineGrowth *before)
{
  float top = 1;

  for (guint i = 0; i < MORAINE_SHAPE_LENGTH; i++)
    top = MAX (top, MAX (growth->shape[i], before != NULL ? before->shape[i] : 0));
  return top;
}

static void
trace (cairo_t *cr, MoraineBox box, const float *shape, double top)
{
  for (guint i = 0; i < MORAINE_SHAPE_LENGTH; i++)
    cairo_line_to (cr, box.x + box.width * i / (MORAINE_SHAPE_LENGTH - 1),
                   box.y + box.height * (1 - shape[i] / top));
}

void
moraine_sparkline_paint (MoraineCanvas *canvas, MoraineBox box, MoraineColour colour,
                         const MoraineGrowth *growth, const MoraineGrowth *before)
{
  double top = moraine_sparkline_get_top (growth, before);

  trace (canvas->cr, box, growth->shape, top);
  cairo_line_to (canvas->cr, box.x + box.width, box.y + box.height + 1);
  cairo_line_to (canvas->cr, box.x, box.y + box.height + 1);
  moraine_canvas_set_colour (canvas, colour, 1);
  cairo_fill (canvas->cr);
  if (before == NULL)
    return;
  trace (canvas->cr, box, before->shape, top);
  moraine_canvas_stroke_with_halo (canvas, canvas->theme->dim_text, 1.5, TRUE);
}
