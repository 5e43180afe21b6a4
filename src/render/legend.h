/* The key beside a chart: each band that can be seen, from the top down, and each series, with its
 * size at the selected snapshot. Two runs have a column each, and a range one for its changes. */
#pragma once

#include "render/plot.h"

/* Of figures: two runs have one each, and so have a snapshot and the change in a range. */
guint moraine_legend_count_columns (const MoraineChart *chart);

/* The height that the whole legend needs, with rows as close as they may be. */
double moraine_legend_measure (const MoraineChart *chart, const MoraineTheme *theme);

/* The width that its names need, within reason. */
double moraine_legend_measure_width (const MoraineChart *chart, const MoraineTheme *theme);

/* @hovered_band may be MORAINE_NONE. */
void moraine_legend_paint (const MoraineChart *chart, MoraineCanvas *canvas, MoraineBox box,
                           guint hovered_band);

/* The band whose row is at the height @y, or MORAINE_NONE. */
guint moraine_legend_find_band (const MoraineChart *chart, const MoraineTheme *theme,
                                MoraineBox box, double y);

/* Where a band's row is. */
MoraineBox moraine_legend_get_band_box (const MoraineChart *chart, const MoraineTheme *theme,
                                        MoraineBox box, guint band);

/* A square of a band's colour, with its middle at a point. */
void moraine_legend_paint_swatch (MoraineCanvas *canvas, const MoraineBands *bands, guint band,
                                  double x, double y);

/* The same in the current source. */
void moraine_legend_fill_swatch (MoraineCanvas *canvas, double x, double y);
