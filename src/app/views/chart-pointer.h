/* What the pointer does in the chart: it hovers, selects, drags out a zoom, pans and pinches. */
#pragma once

#include <gtk/gtk.h>

#include "app/state/state.h"
#include "render/plots.h"

typedef enum
{
  MORAINE_DRAG_NONE,
  MORAINE_DRAG_ZOOM,
  MORAINE_DRAG_PAN,
} MoraineDrag;

typedef struct
{
  /* Set by the chart. */
  MoraineState *state;
  const MoraineQuery *query;
  GtkWidget *chart;
  GtkWidget *area;
  const MorainePlots *(*get_plots) (GtkWidget *chart);

  /* For the chart to paint. */
  gboolean hovering;
  double x;
  double y;
  MoraineDrag drag;
  double drag_x;

  /*< private >*/
  MoraineRange start_range; /* of a pan or a pinch */
  gint64 last_scroll;
} MoraineChartPointer;

/* Starts to follow the pointer in `area`, which @self must outlive. */
void moraine_chart_pointer_attach (MoraineChartPointer *self);

/* Selects the snapshot and the band at a point. */
void moraine_chart_pointer_select (MoraineChartPointer *self, double x, double y);

/* The range that is being dragged out. */
MoraineRange moraine_chart_pointer_get_span (MoraineChartPointer *self);
