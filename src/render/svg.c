#include "render/svg.h"

#include <math.h>

#include "model/text.h"

/* The first are the theme's, and the others are about as wide. */
#define FONTS                                                                                      \
  "Cantarell,'Adwaita Sans','Segoe UI',Roboto,'Liberation Sans',Helvetica,Arial,sans-serif"

static void
add_number (GString *text, const char *before, double number, const char *after)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (text, "%s%s%s", before,
                          g_ascii_formatd (digits, sizeof digits, "%.7g", round (number * 10) / 10),
                          after);
}

char *
moraine_svg_take_path (cairo_t *cr)
{
  cairo_path_t *path = cairo_copy_path_flat (cr);
  GString *text = g_string_new (NULL);
  double last_x = NAN;
  double last_y = NAN;

  for (int i = 0; i < path->num_data; i += path->data[i].header.length)
    if (path->data[i].header.type != CAIRO_PATH_CLOSE_PATH)
      {
        gboolean is_line = path->data[i].header.type == CAIRO_PATH_LINE_TO;
        double x = path->data[i + 1].point.x;
        double y = path->data[i + 1].point.y;

        cairo_user_to_device (cr, &x, &y);
        if (!is_line || x != last_x)
          add_number (text, !is_line ? "M" : y == last_y ? "H" : "L", x, "");
        if (!is_line || y != last_y)
          add_number (text, is_line && x == last_x ? "V" : " ", y, "");
        last_x = x;
        last_y = y;
      }
  cairo_path_destroy (path);
  cairo_new_path (cr);
  return g_string_free (text, FALSE);
}

static void
add_escaped (GString *svg, const char *text, const char *after)
{
  g_autofree char *shown = moraine_text_hide_home (text);
  g_autofree char *escaped = g_markup_escape_text (shown, -1);

  g_string_append_printf (svg, "%s%s", escaped, after);
}

/* With an ellipsis for what Pango has left out. */
static char *
get_shown_text (PangoLayout *layout)
{
  GString *text = g_string_new (pango_layout_get_text (layout));

  for (GSList *run = pango_layout_get_line_readonly (layout, 0)->runs; run != NULL; run = run->next)
    {
      const PangoItem *item = ((PangoLayoutRun *) run->data)->item;

      if (item->analysis.flags & PANGO_ANALYSIS_FLAG_IS_ELLIPSIS)
        g_string_insert (g_string_erase (text, item->offset, item->length), item->offset, "…");
    }
  return g_string_free (text, FALSE);
}

void
moraine_svg_add_text (GString *svg, cairo_t *cr, PangoLayout *layout, double align,
                      gboolean is_tight)
{
  const PangoFontDescription *font = pango_layout_get_font_description (layout);
  g_autofree char *text = get_shown_text (layout);
  double rgba[4];
  double x;
  double y;
  int width;
  cairo_matrix_t matrix;

  cairo_get_matrix (cr, &matrix);
  cairo_get_current_point (cr, &x, &y);
  pango_layout_get_size (layout, &width, NULL);
  x += align * pango_units_to_double (width);
  y += pango_units_to_double (pango_layout_get_baseline (layout));
  if (*text == '\0' || !cairo_in_clip (cr, x + 1 - 2 * align, y))
    return;

  cairo_user_to_device (cr, &x, &y);
  cairo_pattern_get_rgba (cairo_get_source (cr), rgba, rgba + 1, rgba + 2, rgba + 3);
  add_number (svg, "<text x=\"", x, "\"");
  add_number (svg, " y=\"", y, "\"");
  add_number (svg, " font-size=\"",
              matrix.yy * pango_units_to_double (pango_font_description_get_size (font)), "\"");
  if (is_tight)
    add_number (svg, " textLength=\"", matrix.xx * pango_units_to_double (width),
                "\" lengthAdjust=\"spacingAndGlyphs\"");
  if (align > 0)
    g_string_append_printf (svg, " text-anchor=\"%s\"", align < 1 ? "middle" : "end");
  if (pango_font_description_get_weight (font) == PANGO_WEIGHT_BOLD)
    g_string_append (svg, " font-weight=\"bold\"");
  g_string_append_printf (svg, " fill=\"#%02lx%02lx%02lx\">", lround (255 * rgba[0]),
                          lround (255 * rgba[1]), lround (255 * rgba[2]));
  add_escaped (svg, text, "</text>\n");
}

void
moraine_svg_begin_tip (GString *svg, cairo_t *cr, const char *text)
{
  g_autofree char *area = moraine_svg_take_path (cr);
  g_autofree char *clipped = moraine_text_clip (text, (gsize) 2 * MORAINE_MOST_SHOWN);

  g_string_append (svg, "<g><title>");
  add_escaped (svg, clipped, "</title>");
  if (*area != '\0')
    g_string_append_printf (svg, "<path fill-opacity=\"0\" d=\"%s\"/>", area);
}

void
moraine_svg_end_tip (GString *svg)
{
  g_string_append (svg, "</g>\n");
}

void
moraine_svg_finish (const GString *svg, GByteArray *document)
{
  const char *start = (const char *) document->data;
  g_autofree char *ending = g_strconcat ("<g font-family=\"" FONTS "\" xml:space=\"preserve\" "
                                         "style=\"font-variant-numeric:tabular-nums\">\n",
                                         svg->str, "</g>\n</svg>\n", NULL);

  g_byte_array_set_size (document, g_strrstr_len (start, document->len, "</svg>") - start);
  g_byte_array_append (document, (const guint8 *) ending, strlen (ending));
}
