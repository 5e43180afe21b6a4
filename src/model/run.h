/* What holds for a whole profile: the program that was run, Massif's options, and where code lies.
 */
#pragma once

#include "model/layout.h"
#include "model/units.h"

/* In percent, for Massif and ms_print alike. */
#define MORAINE_DEFAULT_THRESHOLD 1.0
#define MORAINE_RECORDERS_THRESHOLD 0.1

/* Starts the name of the recorder's temporary folder. Massif notes that among its options, so the
 * files of one recording have the same options, and no others have. */
#define MORAINE_RECORDING_MARK "moraine-recording-"

typedef struct
{
  char *command; /* may have several lines */
  char *options;
  MoraineTimeUnit time_unit;
  double report_threshold; /* ms_print's own, in percent; 0 for a raw profile */
  gboolean has_page_root;  /* a tree's root says that it counts pages, whatever the options say */
  MoraineLayout *layout;   /* known before the first tree is read */
} MoraineRun;

void moraine_run_copy (MoraineRun *copy, const MoraineRun *run);
void moraine_run_clear (MoraineRun *run);

/* Whether the run's command, put on one line, is @command. */
gboolean moraine_run_has_command (const MoraineRun *run, const char *command);

/* "/usr/bin/sort -u" without its folders: "sort -u"; and only the program: "sort". */
const char *moraine_command_skip_folders (const char *command);
char *moraine_command_get_program (const char *command);

/* Takes a root's label, or the start of a file. */
void moraine_run_note_root (MoraineRun *run, const char *text, gsize length);

gboolean moraine_run_is_pages_as_heap (const MoraineRun *run);

/* Whether this is an --xtree-memory report, whose "snapshots" measure one moment in several ways.
 */
gboolean moraine_run_is_xtree (const MoraineRun *run);

/* The --threshold that applies, in percent, and Massif's --depth; or their defaults. */
double moraine_run_get_threshold (const MoraineRun *run);
guint moraine_run_get_depth (const MoraineRun *run);

/* Whether Massif had --detailed-freq=1; and --heap=no. */
gboolean moraine_run_has_every_tree (const MoraineRun *run);
gboolean moraine_run_ignores_heap (const MoraineRun *run);

/* Whether heaptrack wrote the file; and whether Moraine's recorder did. */
gboolean moraine_run_is_heaptracks (const MoraineRun *run);
gboolean moraine_run_was_recorded (const MoraineRun *run);

/* The functions of --ignore-fn, sorted, as one text. */
char *moraine_run_list_ignored (const MoraineRun *run);
