/* A chart's grid, the figures along its axes, and a tick under each snapshot that has a tree. */
#pragma once

#include "render/plot.h"

void moraine_axes_paint (const MorainePlot *plot, MoraineCanvas *canvas);

/* "Time (instructions)" */
const char *moraine_axes_get_time_title (MoraineTimeUnit unit);

/* The mark for a snapshot with a tree, with its tip at a point. Adds it to the path. */
void moraine_axes_trace_tree_tick (MoraineCanvas *canvas, double x, double y);
