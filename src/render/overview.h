/* The whole run in small, with a window on the range that the chart shows. */
#pragma once

#include "render/plot.h"

/* Lays the strip out in @frame, in line with a chart of the same width. */
void moraine_overview_init_plot (MorainePlot *plot, const MoraineChart *chart,
                                 const MoraineTheme *theme, MoraineBox frame);

void moraine_overview_paint (const MorainePlot *plot, MoraineCanvas *canvas, MoraineRange shown,
                             guint selected);
