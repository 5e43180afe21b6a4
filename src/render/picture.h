/* A chart or a flame graph that can stand alone in a bug report. */
#pragma once

#include "analysis/findings/outcome.h"
#include "analysis/trees/derived-tree.h"
#include "render/flame.h"
#include "render/plot.h"

#define MORAINE_PICTURE_WIDTH 1200
#define MORAINE_PICTURE_HEIGHT 675
#define MORAINE_PICTURE_MIN_SIDE 64
#define MORAINE_PICTURE_MAX_SIDE 16384

typedef struct
{
  MoraineMoment moment;   /* what the legend or the flame graph is of */
  MoraineMoment baseline; /* its profile is NULL if nothing is compared */
  MoraineChart chart;
  MoraineFlame flame; /* painted instead of the chart, if it has a tree */

  /* The Owners tree of a comparison, whose largest changes are listed; or NULL. */
  const MoraineTree *changes;

  const MoraineOutcome *outcome; /* of a comparison of two runs; or NULL */
  const MoraineAnalysis *analysis;
  guint64 hidden_runtime; /* its bytes, if nothing else is hidden; or 0 */

  const char *title; /* or NULL for the headline */
  int width;
  int height;
  gboolean dark;
} MorainePicture;
