/* Paints the stacked chart, for the screen and for every image. */
#pragma once

#include "render/plot.h"

/* The bands, the series over them, and the axes: all but the marks. */
void moraine_chart_paint (const MorainePlot *plot, MoraineCanvas *canvas);
