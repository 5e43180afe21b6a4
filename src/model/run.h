/* What holds for a whole profile: the program that was run, Massif's options, and where code lies.
 */
#pragma once

#include "model/layout.h"
#include "model/units.h"

/* In percent, for Massif and ms_print alike. */
#define MORAINE_DEFAULT_THRESHOLD 1.0

/* Starts the name of the recorder's temporary folder. Massif notes that among its options, so the
 * files of one recording have the same options, and no others have. */
#define MORAINE_RECORDING_MARK "moraine-recording-"

typedef struct
{
  char *command; /* may have several lines */
  char *options;
  MoraineTimeUnit time_unit;
  double report_threshold; /* ms_print's own, in percent; 0 for a raw profile */
  MoraineLayout *layout;   /* known before the first tree is read */
} MoraineRun;

void moraine_run_copy (MoraineRun *copy, const MoraineRun *run);
void moraine_run_clear (MoraineRun *run);

/* Whether the run's command, put on one line, is @command. */
gboolean moraine_run_has_command (const MoraineRun *run, const char *command);

gboolean moraine_run_is_pages_as_heap (const MoraineRun *run);

/* Whether this is an --xtree-memory report, whose "snapshots" measure one moment in several ways.
 */
gboolean moraine_run_is_xtree (const MoraineRun *run);

/* The --threshold that applies, in percent, and Massif's --depth; or their defaults. */
double moraine_run_get_threshold (const MoraineRun *run);
guint moraine_run_get_depth (const MoraineRun *run);
