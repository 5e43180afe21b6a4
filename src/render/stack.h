/* Paints quantities piled on each other over a plot's time axis: the bands, or a single series. */
#pragma once

#include "render/plot.h"

typedef struct _MoraineStack MoraineStack;

MoraineStack *moraine_stack_new_bands (const MorainePlot *plot);

/* Stacks of one layer. */
MoraineStack *moraine_stack_new_resident (const MorainePlot *plot);
MoraineStack *moraine_stack_new_total (const MorainePlot *plot);
MoraineStack *moraine_stack_new_series (const MorainePlot *plot, const MoraineSeries *series);

void moraine_stack_free (MoraineStack *self);

/* Adds a layer's upper edge to the path; and @to_floor, all that lies under it. */
void moraine_stack_trace (const MoraineStack *self, cairo_t *cr, guint layer, gboolean to_floor);

/* Fills a layer with the current source. With @overlap it reaches a little under the layer above,
 * so that no seam shows when that is painted next. */
void moraine_stack_fill (const MoraineStack *self, MoraineCanvas *canvas, guint layer,
                         gboolean overlap);

/* Fills every layer with its colour, many times quicker; but only if the stack is one of columns
 * and the canvas a bitmap. Returns whether it has. */
gboolean moraine_stack_fill_all (const MoraineStack *self, MoraineCanvas *canvas, MoraineBox area,
                                 const MoraineColour *colours);

/* Finds where a box of this size lies best inside a layer, if possible clear of an upright line at
 * @line_x, and moves it there. Returns FALSE if the layer has no room for it within @area. */
gboolean moraine_stack_place (const MoraineStack *self, guint layer, MoraineBox area, double line_x,
                              MoraineBox *box);

/* Around the place in @area where a layer is thickest, the stretch where it is nearly so. */
MoraineBox moraine_stack_find_thickest (const MoraineStack *self, guint layer, MoraineBox area);

/* Draws a hairline along a layer's upper edge, where the layer is thick enough to bear it. */
void moraine_stack_draw_seam (const MoraineStack *self, MoraineCanvas *canvas, guint layer);

/* Draws a layer's upper edge. */
void moraine_stack_draw_edge (const MoraineStack *self, MoraineCanvas *canvas, guint layer,
                              MoraineColour colour, double width);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineStack, moraine_stack_free)
