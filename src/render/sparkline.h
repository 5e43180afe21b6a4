/* An owner's bytes through a run, as a small curve without axes, with the floor that was judged. */
#pragma once

#include "analysis/findings/growth.h"
#include "render/canvas.h"

/* @before may be NULL. It is of an earlier run, and stands on the left at the same scale. */
void moraine_sparkline_paint (MoraineCanvas *canvas, MoraineBox box, MoraineColour colour,
                              const MoraineGrowth *growth, const MoraineGrowth *before);
