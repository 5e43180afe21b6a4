/* Reads a profile for someone who is waiting: first roughly, then better, and in the end exactly as
 * moraine_analysis_open() does. Each step gives a new analysis that looks like the one before. */
#pragma once

#include "analysis/bands/analysis.h"

typedef struct
{
  MoraineRules *rules;
  guint n_bands;
  MoraineReadOptions options;

  /* Is given each analysis but the last, perhaps in another thread, and may take a reference. */
  void (*update) (gpointer data, MoraineAnalysis *analysis);
  gpointer data;

  /* These change the steps, never the end. Zero is the default. */
  guint64 least_size; /* of a file that is read in steps */
  guint64 step_size;
} MoraineLoading;

/* With a @stream, @path is only its name. */
MoraineAnalysis *moraine_loading_open (const MoraineLoading *self, const char *path,
                                       GInputStream *stream, GError **error);

/* Reads the file of @earlier as it is now, if it has grown or been replaced by a longer version of
 * the run. Returns @earlier if it is unchanged. Anything else is MORAINE_ERROR_CHANGED. */
MoraineAnalysis *moraine_loading_follow (const MoraineLoading *self, MoraineAnalysis *earlier,
                                         const char *path, GError **error);

/* Analyses the profile of @whole under the rules, and makes the splits of @splits, which may be
 * NULL, as far as their bands exist. Whatever @shown has of that is used again. For a large file
 * the first step keeps the trees of the snapshots that have one of the @n_kept numbers. */
MoraineAnalysis *moraine_loading_derive (const MoraineLoading *self, MoraineAnalysis *whole,
                                         MoraineAnalysis *shown, MoraineRules *splits,
                                         const guint64 *kept, guint n_kept, GError **error);
