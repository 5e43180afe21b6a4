/* A chart's grid, and the figures along its axes. */
#pragma once

#include "render/plot.h"
#include "render/ticks.h"

MoraineTicks moraine_axes_choose_sizes (const MorainePlot *plot, const MoraineTheme *theme);

void moraine_axes_paint (const MorainePlot *plot, MoraineCanvas *canvas);

/* "Time (instructions)" */
const char *moraine_axes_get_time_title (MoraineTimeUnit unit);
