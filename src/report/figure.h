/* The chart of a page, and its legend. The shapes are the painters', in an SVG that stretches; the
 * text lies over that, so that it can be read at any width and zoom. */
#pragma once

#include "render/plot.h"

/* @trees has, for the earlier run and for this one, the snapshots whose trees the page holds. */
void moraine_figure_add (GString *html, const MoraineChart *chart, GArray *const trees[2]);

/* The colours of a theme and of the bands, as rules of a style sheet. */
void moraine_figure_add_colours (GString *css, const MoraineBands *bands, gboolean dark);
