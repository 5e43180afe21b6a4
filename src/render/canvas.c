#include "render/canvas.h"

#include <math.h>

#include "analysis/owners/name.h"
#include "model/text.h"
#include "render/svg.h"

#define HATCH_PERIOD 6

/* A letter of a name is on average this much of a digit's width. */
#define LETTER_WIDTH 0.9
#define HALO_ALPHA 0.75

/* Text that fills this much of its room would not fit in a wider font. */
#define TIGHT 0.8

void
moraine_canvas_init (MoraineCanvas *canvas, cairo_t *cr, const MoraineTheme *theme)
{
  *canvas = (MoraineCanvas){ cr, theme, moraine_theme_new_layout (theme) };
}

void
moraine_canvas_clear (MoraineCanvas *canvas)
{
  g_clear_object (&canvas->layout);
}

void
moraine_canvas_set_colour (MoraineCanvas *canvas, MoraineColour colour, double alpha)
{
  cairo_set_source_rgba (canvas->cr, colour.red, colour.green, colour.blue, alpha);
}

/* Replaces the source by one period of it, repeated. */
static void
tile_source (cairo_t *cr)
{
  cairo_surface_t *tile = cairo_surface_create_similar (
      cairo_get_target (cr), CAIRO_CONTENT_COLOR_ALPHA, HATCH_PERIOD, HATCH_PERIOD);
  cairo_t *on_tile = cairo_create (tile);

  cairo_set_source (on_tile, cairo_get_source (cr));
  cairo_paint (on_tile);
  cairo_destroy (on_tile);
  cairo_set_source_surface (cr, tile, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_REPEAT);
  cairo_surface_destroy (tile);
}

void
moraine_canvas_set_hatching (MoraineCanvas *canvas, MoraineColour colour, double alpha)
{
  static const double stops[][2] = { { 0, 0 }, { 0.22, 1 }, { 0.44, 0 }, { 1, 0 } };
  cairo_pattern_t *lines =
      cairo_pattern_create_linear (0, 0, HATCH_PERIOD / 2.0, HATCH_PERIOD / 2.0);
  cairo_matrix_t matrix;

  for (gsize i = 0; i < G_N_ELEMENTS (stops); i++)
    cairo_pattern_add_color_stop_rgba (lines, stops[i][0], colour.red, colour.green, colour.blue,
                                       alpha * stops[i][1]);
  cairo_pattern_set_extend (lines, CAIRO_EXTEND_REPEAT);
  cairo_set_source (canvas->cr, lines);
  cairo_pattern_destroy (lines);

  /* A gradient stays sharp in SVG, PDF and scaled pictures, but takes long to turn into pixels. */
  cairo_get_matrix (canvas->cr, &matrix);
  if (cairo_surface_get_type (cairo_get_target (canvas->cr)) == CAIRO_SURFACE_TYPE_IMAGE &&
      matrix.xx == 1)
    tile_source (canvas->cr);
}

static double
lay_out (MoraineCanvas *canvas, const char *text, MoraineTextStyle style)
{
  PangoFontDescription *font = pango_font_description_copy_static (canvas->theme->font);
  g_autofree char *clipped = moraine_text_clip (text, MORAINE_MOST_SHOWN);
  int width;

  pango_font_description_set_weight (font, style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (canvas->layout, font);
  pango_font_description_free (font);
  pango_layout_set_width (canvas->layout,
                          style.room > 0 ? pango_units_from_double (style.room) : -1);
  pango_layout_set_ellipsize (canvas->layout,
                              style.cut != PANGO_ELLIPSIZE_NONE ? style.cut : PANGO_ELLIPSIZE_END);
  pango_layout_set_text (canvas->layout, clipped, -1);
  pango_layout_get_size (canvas->layout, &width, NULL);
  return pango_units_to_double (width);
}

double
moraine_canvas_measure (MoraineCanvas *canvas, const char *text, gboolean bold)
{
  return lay_out (canvas, text, (MoraineTextStyle){ .bold = bold });
}

void
moraine_canvas_draw_text (MoraineCanvas *canvas, double x, double y, const char *text,
                          MoraineTextStyle style)
{
  double width = lay_out (canvas, text, style);
  double baseline = pango_units_to_double (pango_layout_get_baseline (canvas->layout));

  moraine_canvas_set_colour (canvas, style.colour, 1);
  cairo_move_to (canvas->cr, round (x - width * style.align),
                 round (y - canvas->theme->line / 2 + baseline) - baseline);
  if (canvas->svg != NULL)
    moraine_svg_add_text (canvas->svg, canvas->cr, canvas->layout, style.align,
                          style.align == 0 && width > TIGHT * style.room);
  else
    pango_cairo_show_layout (canvas->cr, canvas->layout);
  cairo_new_path (canvas->cr);
}

void
moraine_canvas_begin_tip (MoraineCanvas *canvas, char *text)
{
  if (canvas->svg != NULL)
    moraine_svg_begin_tip (canvas->svg, canvas->cr, text);
  cairo_new_path (canvas->cr);
  g_free (text);
}

void
moraine_canvas_end_tip (MoraineCanvas *canvas)
{
  if (canvas->svg != NULL)
    moraine_svg_end_tip (canvas->svg);
}

typedef struct
{
  MoraineCanvas *canvas;
  MoraineTextStyle style;
} Place;

/* No letter is narrower than a pixel, which spares a huge name being laid out. */
static gboolean
fits (gpointer data, const char *text)
{
  const Place *place = data;

  return (double) strlen (text) <= place->style.room &&
         moraine_canvas_measure (place->canvas, text, place->style.bold) <= place->style.room;
}

void
moraine_canvas_draw_name (MoraineCanvas *canvas, double x, double y, const char *name,
                          MoraineTextStyle style)
{
  g_autofree char *text = NULL;

  if (style.room < 3 * canvas->theme->digit)
    return;
  text = moraine_name_fit (name, (guint) (style.room / (LETTER_WIDTH * canvas->theme->digit)), fits,
                           &(Place){ canvas, style });
  /* The dots before a name give way to its own letters. */
  moraine_canvas_draw_text (canvas, x, y,
                            g_str_has_prefix (text, "…::") &&
                                    !fits (&(Place){ canvas, style }, text)
                                ? text + strlen ("…::")
                                : text,
                            style);
}

void
moraine_canvas_trace_rounded (MoraineCanvas *canvas, MoraineBox box, double radius)
{
  radius = MIN (radius, MIN (box.width, box.height) / 2);
  cairo_new_sub_path (canvas->cr);
  cairo_arc (canvas->cr, box.x + box.width - radius, box.y + radius, radius, -G_PI_2, 0);
  cairo_arc (canvas->cr, box.x + box.width - radius, box.y + box.height - radius, radius, 0,
             G_PI_2);
  cairo_arc (canvas->cr, box.x + radius, box.y + box.height - radius, radius, G_PI_2, G_PI);
  cairo_arc (canvas->cr, box.x + radius, box.y + radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (canvas->cr);
}

void
moraine_canvas_draw_vertical (MoraineCanvas *canvas, double x, double top, double bottom)
{
  cairo_rectangle (canvas->cr, floor (x), round (top), 1, round (bottom) - round (top));
  cairo_fill (canvas->cr);
}

void
moraine_canvas_stroke_with_halo (MoraineCanvas *canvas, MoraineColour colour, double width)
{
  cairo_t *cr = canvas->cr;

  cairo_save (cr);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_BEVEL);
  moraine_canvas_set_colour (canvas, canvas->theme->background, HALO_ALPHA);
  cairo_set_line_width (cr, width + 2);
  cairo_stroke_preserve (cr);
  moraine_canvas_set_colour (canvas, colour, 1);
  cairo_set_line_width (cr, width);
  cairo_stroke (cr);
  cairo_restore (cr);
}

void
moraine_canvas_push_clip (MoraineCanvas *canvas, MoraineBox box)
{
  cairo_save (canvas->cr);
  cairo_rectangle (canvas->cr, box.x, box.y, box.width, box.height);
  cairo_clip (canvas->cr);
}
