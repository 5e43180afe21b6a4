/* What Massif's options, as a file's "desc:" has them, say about the run. */
#pragma once

#include "model/run.h"

/* What else a file tells. */
typedef struct
{
  gboolean has_page_root;  /* a tree's root says that it counts pages, whatever the options say */
  double report_threshold; /* ms_print's own, in percent; 0 for a raw profile */
} MoraineRunHints;

/* Takes a root's label, or the start of a file. */
gboolean moraine_run_options_is_page_root (const char *text, gsize length);

/* Sets the fields of @run that follow from its `options` and its unit of time. */
void moraine_run_options_apply (MoraineRun *run, MoraineRunHints hints);
