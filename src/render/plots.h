/* A chart as it is laid out: one plot, or for two runs, two side by side with the same axes. */
#pragma once

#include "render/plot.h"

typedef struct
{
  MorainePlot now;
  MorainePlot before; /* its `points` are NULL unless there are two */
} MorainePlots;

/* Lays @chart out with its axes and flags inside @frame. */
void moraine_plots_init (MorainePlots *self, const MoraineChart *chart, const MoraineTheme *theme,
                         MoraineBox frame);
void moraine_plots_clear (MorainePlots *self);

/* Takes a @chart that differs only in what needs no new layout. */
void moraine_plots_update (MorainePlots *self, const MoraineChart *chart);

/* From the left: 0, then 1 if there are two. NULL past the last. */
const MorainePlot *moraine_plots_get (const MorainePlots *self, guint nth);

/* The one nearest to @x. */
const MorainePlot *moraine_plots_find (const MorainePlots *self, double x);

/* The snapshot of @plot that goes with the one at @index of @pointed. */
guint moraine_plots_pair (const MorainePlot *plot, const MorainePlot *pointed, guint index);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MorainePlots, moraine_plots_clear)
