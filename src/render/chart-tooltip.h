/* The tooltip beside the pointer: a snapshot's exact figures, and those of the band pointed at. */
#pragma once

#include "render/plot.h"

/* @band may be MORAINE_NONE. The tooltip stays inside @frame. */
void moraine_chart_tooltip_paint (const MorainePlot *plot, MoraineCanvas *canvas, MoraineBox frame,
                                  guint index, guint band, double x, double y);

/* "16.3 MiB (17,121,781 B) · 70%", marked if it is an estimate. */
char *moraine_chart_tooltip_describe_band (const MoraineBands *bands, guint index, guint band);
