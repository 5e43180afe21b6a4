/* Some bytes through a run, as a small curve without axes. */
#pragma once

#include "analysis/findings/growth.h"
#include "render/canvas.h"

/* A shape has MORAINE_SHAPE_LENGTH sizes. @before may be NULL; it is of an earlier run, and is
 * dashed. */
void moraine_sparkline_paint (MoraineCanvas *canvas, MoraineBox box, MoraineColour colour,
                              const float *shape, const float *before);
