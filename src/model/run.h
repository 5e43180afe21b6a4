/* What a profile's header says: the program that was run, and Massif's options. */
#pragma once

#include "model/units.h"

typedef struct
{
  char *command; /* may have several lines */
  char *options;
  MoraineTimeUnit time_unit;
} MoraineRun;

void moraine_run_clear (MoraineRun *run);

gboolean moraine_run_is_pages_as_heap (const MoraineRun *run);

/* Whether this is an --xtree-memory report, whose "snapshots" measure one moment in several ways.
 */
gboolean moraine_run_is_xtree (const MoraineRun *run);

/* Massif's --threshold, in percent, and its --depth; its defaults where they were not given. */
double moraine_run_get_threshold (const MoraineRun *run);
guint moraine_run_get_depth (const MoraineRun *run);
