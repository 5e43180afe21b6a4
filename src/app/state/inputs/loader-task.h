/* One piece of a loader's work off the main thread, and what it has to show so far. */
#pragma once

#include "analysis/bands/analysis.h"
#include "app/state/inputs/input.h"

/* With `input` alone it opens that. With `whole` too, it follows the file; with `whole`
 * alone, it analyses that anew. */
typedef struct
{
  MoraineInput input;
  MoraineAnalysis *whole;
  MoraineAnalysis *shown;
  MoraineRules *splits;
  guint64 kept[2];
  MoraineRules *rules;
  guint n_bands;
  gboolean is_progressive;
  gboolean lists_others;

  gint64 start;
  gboolean has_shown; /* for the loader */
  MoraineProgress progress;

  /*< private >*/
  MoraineAnalysis *provisional;
} MoraineLoaderTask;

/* Takes references of its own to what @request refers to. */
MoraineLoaderTask *moraine_loader_task_new (const MoraineLoaderTask *request);
void moraine_loader_task_free (MoraineLoaderTask *self);

/* A MoraineJobFunc. */
gpointer moraine_loader_task_run (gpointer data, GCancellable *cancellable, GError **error);

/* The latest provisional analysis that has not been taken yet, or NULL. */
MoraineAnalysis *moraine_loader_task_take_provisional (MoraineLoaderTask *self);
