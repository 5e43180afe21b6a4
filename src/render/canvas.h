/* A cairo context with a theme, and the few shapes that every painter needs. Text is always
 * plain text, never markup. */
#pragma once

#include <math.h>

#include "render/theme.h"

typedef cairo_rectangle_t MoraineBox;

typedef struct
{
  cairo_t *cr;
  const MoraineTheme *theme;
  PangoLayout *layout;
  GString *svg; /* takes the text and the tooltips, as in svg.h; or NULL */
} MoraineCanvas;

typedef struct
{
  MoraineColour colour;
  double align; /* where x is in the text: 0 at its left, 1 at its right */
  double room;  /* the width beyond which it is cut; 0 for none */
  PangoEllipsizeMode cut;
  gboolean bold;
} MoraineTextStyle;

void moraine_canvas_init (MoraineCanvas *canvas, cairo_t *cr, const MoraineTheme *theme);
void moraine_canvas_clear (MoraineCanvas *canvas);

void moraine_canvas_set_colour (MoraineCanvas *canvas, MoraineColour colour, double alpha);

/* Sets diagonal lines of @colour as the source. */
void moraine_canvas_set_hatching (MoraineCanvas *canvas, MoraineColour colour, double alpha);

double moraine_canvas_measure (MoraineCanvas *canvas, const char *text, gboolean bold);

/* Draws one line, with its middle at the height @y. */
void moraine_canvas_draw_text (MoraineCanvas *canvas, double x, double y, const char *text,
                               MoraineTextStyle style);

/* The same for an owner's or a function's name, in the fullest form that fits the style's room. */
void moraine_canvas_draw_name (MoraineCanvas *canvas, double x, double y, const char *name,
                               MoraineTextStyle style);

/* In an SVG, the current path and the text that is drawn until the end have a tooltip. It takes
 * @text. Elsewhere the path is dropped. */
void moraine_canvas_begin_tip (MoraineCanvas *canvas, char *text);
void moraine_canvas_end_tip (MoraineCanvas *canvas);

/* Adds a rectangle with round corners to the path. */
void moraine_canvas_trace_rounded (MoraineCanvas *canvas, MoraineBox box, double radius);

/* Fills a line one pixel wide, on whole pixels. */
void moraine_canvas_draw_vertical (MoraineCanvas *canvas, double x, double top, double bottom);

/* Strokes the path in @colour, on a rim of the background that sets it off from the bands. */
void moraine_canvas_stroke_with_halo (MoraineCanvas *canvas, MoraineColour colour, double width);

/* Saves the context, and clips it to @box. */
void moraine_canvas_push_clip (MoraineCanvas *canvas, MoraineBox box);

static inline gboolean
moraine_box_contains (MoraineBox box, double x, double y)
{
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

static inline double
moraine_box_measure_overlap (MoraineBox a, MoraineBox b)
{
  return fmax (fmin (a.x + a.width, b.x + b.width) - fmax (a.x, b.x), 0) *
         fmax (fmin (a.y + a.height, b.y + b.height) - fmax (a.y, b.y), 0);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineCanvas, moraine_canvas_clear)
