/* What points at moments in a chart: flags for the peak and the baseline, or a title, and the lines
 * of the selection and the pointer. They are cheap to paint over a kept picture of the chart. */
#pragma once

#include "render/plot.h"

void moraine_marks_paint (const MorainePlot *plot, MoraineCanvas *canvas);

void moraine_marks_paint_hover (const MorainePlot *plot, MoraineCanvas *canvas, guint index);

/* The stretch that is being dragged out for a zoom, under a @text that may be NULL. */
void moraine_marks_paint_span (const MorainePlot *plot, MoraineCanvas *canvas, double x1, double x2,
                               const char *text);
