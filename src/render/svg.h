/* What cairo cannot put into an SVG: real text, and tooltips. They are gathered as elements that
 * lie over cairo's shapes. */
#pragma once

#include <pango/pangocairo.h>

/* The path of @cr, as the value of a `d` attribute. The path is used up. */
char *moraine_svg_take_path (cairo_t *cr);

/* Adds the one line of @layout, with its corner at the current point and in the current colour.
 * @align says which of its points stays in place in another font. Text that @is_tight keeps its
 * width there. */
void moraine_svg_add_text (GString *svg, cairo_t *cr, PangoLayout *layout, double align,
                           gboolean is_tight);

/* What is added until the end shows @text under the pointer, and so does the path of @cr. */
void moraine_svg_begin_tip (GString *svg, cairo_t *cr, const char *text);
void moraine_svg_end_tip (GString *svg);

/* Puts the elements at the end of the @document that cairo has written. */
void moraine_svg_finish (const GString *svg, GByteArray *document);
