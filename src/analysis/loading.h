/* The one loop that turns a reader's steps into analyses: for files and pipes, whole or growing, in
 * the window and on the command line. Each analysis looks like the one before, and the last is the
 * same whatever the steps were. */
#pragma once

#include "analysis/bands/analysis.h"
#include "reader/open/reader.h"

typedef struct
{
  MoraineRules *rules;
  guint n_bands;
  MoraineReadOptions options;

  /* Is given each provisional analysis, and may take a reference. */
  void (*update) (gpointer data, MoraineAnalysis *analysis);
  gpointer data;
} MoraineLoading;

/* Takes steps until the reader has no more for now. @earlier is of the reader's last profile, under
 * these rules, and is returned again if nothing is new; or NULL. */
MoraineAnalysis *moraine_loading_run (const MoraineLoading *self, MoraineReader *reader,
                                      MoraineAnalysis *earlier, GError **error);

/* Reads all of a file at once, with up to @n_bands owners as bands. */
MoraineAnalysis *moraine_loading_open (const char *path, MoraineRules *rules, guint n_bands,
                                       const MoraineReadOptions *options, GError **error);

/* Analyses the profile of @whole under the rules, and makes the splits of @splits, which may be
 * NULL, as far as their bands exist. Whatever @shown has of that is used again. For a large file
 * the first step keeps the trees of the snapshots that have one of the @n_kept numbers. */
MoraineAnalysis *moraine_loading_derive (const MoraineLoading *self, MoraineAnalysis *whole,
                                         MoraineAnalysis *shown, MoraineRules *splits,
                                         const guint64 *kept, guint n_kept, GError **error);
