#include "render/sparkline.h"

static double
get_top (const float *shape, const float *before)
{
  float top = 1;

  for (guint i = 0; i < MORAINE_SHAPE_LENGTH; i++)
    top = MAX (top, MAX (shape[i], before != NULL ? before[i] : 0));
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
                         const float *shape, const float *before)
{
  double top = get_top (shape, before);

  trace (canvas->cr, box, shape, top);
  cairo_line_to (canvas->cr, box.x + box.width, box.y + box.height + 1);
  cairo_line_to (canvas->cr, box.x, box.y + box.height + 1);
  moraine_canvas_set_colour (canvas, colour, 1);
  cairo_fill (canvas->cr);
  if (before == NULL)
    return;
  trace (canvas->cr, box, before, top);
  moraine_canvas_stroke_with_halo (canvas, canvas->theme->dim_text, 1.5, TRUE);
}
