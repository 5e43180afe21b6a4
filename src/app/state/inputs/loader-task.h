/* One piece of a source's work off the main thread, and what it has to show so far. */
#pragma once

#include "app/state/inputs/loader.h"

/* With `input` alone it opens that. With `whole` too, it follows the file; with `whole`
 * alone, it analyses that anew. */
struct _MoraineReading
{
  MoraineInput input;
  MoraineAnalysis *whole;
  MoraineAnalysis *shown;
  MoraineRules *splits;
  guint64 kept[2];
  MoraineRules *rules;
  guint n_bands;
  gboolean is_progressive;

  gint64 start;
  gboolean has_shown; /* for the source */
  MoraineProgress *progress;

  /*< private >*/
  MoraineAnalysis *provisional;
};

/* Takes references of its own to what @request refers to. */
MoraineReading *moraine_reading_new (const MoraineReading *request);
void moraine_reading_free (MoraineReading *self);

/* A MoraineJobFunc. */
gpointer moraine_reading_run (gpointer data, GCancellable *cancellable, GError **error);

/* The latest provisional analysis that has not been taken yet, or NULL. */
MoraineAnalysis *moraine_reading_take_provisional (MoraineReading *self);
