/* The tooltip beside the pointer: a snapshot's exact figures, and those of the band pointed at. */
#pragma once

#include "render/plots.h"

/* Of the snapshot at @index of @pointed. @band may be MORAINE_NONE. It lies where it hides least,
 * near the point. */
void moraine_chart_tooltip_paint (const MorainePlots *plots, const MorainePlot *pointed,
                                  MoraineCanvas *canvas, guint index, guint band, double x,
                                  double y);

/* "16.3 MiB (17,121,781 B) · 70%", marked if it is an estimate. */
char *moraine_chart_tooltip_describe_band (const MoraineBands *bands, guint index, guint band);
