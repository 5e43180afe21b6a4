#include "render/plots.h"

#include <math.h>

#include "analysis/findings/comparison.h"

#define GAP 2.5 /* digits */

void
moraine_plots_init (MorainePlots *self, const MoraineChart *chart, const MoraineTheme *theme,
                    MoraineBox frame)
{
  MoraineBox area = moraine_plot_get_area (theme, frame);
  double resident;

  *self = (MorainePlots){ 0 };
  if (moraine_chart_has_other_run (chart))
    {
      MoraineChart before = moraine_chart_get_before (chart);

      area.width = floor ((area.width - GAP * theme->digit) / 2);
      moraine_plot_init (&self->before, &before, area);
      area.x += area.width + GAP * theme->digit;
    }
  moraine_plot_init (&self->now, chart, area);
  self->now.top = self->before.top = fmax (self->now.top, self->before.top);
  resident =
      fmax (moraine_plot_find_resident (&self->now), moraine_plot_find_resident (&self->before));
  moraine_plot_make_room (&self->now, resident);
  moraine_plot_make_room (&self->before, resident);
}

void
moraine_plots_clear (MorainePlots *self)
{
  moraine_plot_clear (&self->now);
  moraine_plot_clear (&self->before);
}

void
moraine_plots_update (MorainePlots *self, const MoraineChart *chart)
{
  self->now.chart = *chart;
  if (self->before.points != NULL)
    self->before.chart = moraine_chart_get_before (chart);
}

const MorainePlot *
moraine_plots_get (const MorainePlots *self, guint nth)
{
  nth += self->before.points == NULL;
  return nth == 0 ? &self->before : nth == 1 ? &self->now : NULL;
}

const MorainePlot *
moraine_plots_find (const MorainePlots *self, double x)
{
  return moraine_plots_get (self, self->before.points != NULL &&
                                      2 * x > self->before.area.x + self->before.area.width +
                                                  self->now.area.x);
}

guint
moraine_plots_pair (const MorainePlot *plot, const MorainePlot *pointed, guint index)
{
  if (plot == pointed)
    return index;
  return index == pointed->chart.selected
             ? plot->chart.selected
             : moraine_comparison_find_same_point (pointed->chart.timeline, index,
                                                   plot->chart.timeline);
}
