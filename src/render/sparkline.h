/* An owner's bytes through a run, as a small curve without axes. */
#pragma once

#include "analysis/growth.h"
#include "render/canvas.h"

/* @before may be NULL; it is the same owner in an earlier run, and is dashed. */
void moraine_sparkline_paint (MoraineCanvas *canvas, MoraineBox box, MoraineColour colour,
                              const MoraineGrowth *growth, const MoraineGrowth *before);

/* The size at the top of the box. */
double moraine_sparkline_get_top (const MoraineGrowth *growth, const MoraineGrowth *before);
