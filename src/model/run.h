/* What holds for a whole profile: the program that was run, how it was measured, and where its code
 * lies. The reader sets every field. */
#pragma once

#include "model/blind-spots.h"
#include "model/format.h"
#include "model/layout.h"

/* In percent. */
#define MORAINE_RECORDERS_THRESHOLD 0.1

/* Starts the name of the recorder's temporary folder. Massif notes that among its options, so the
 * files of one recording have the same options, and no others have. */
#define MORAINE_RECORDING_MARK "moraine-recording-"

typedef enum
{
  MORAINE_ENGINE_MASSIF,
  MORAINE_ENGINE_HEAPTRACK,
} MoraineEngineKind;

/* What the last snapshot is. */
typedef enum
{
  MORAINE_END_UNSEEN, /* some moment before the end */
  MORAINE_END_EXIT,
  MORAINE_END_KILLED,
  MORAINE_END_CROPPED, /* by a range that the user has chosen */
} MoraineRunEnd;

typedef struct
{
  char *command;     /* may have several lines */
  char *options;     /* the engine's own words: to be shown and compared, never to be parsed */
  char *ignored;     /* the functions whose bytes were left out, sorted, as one text */
  GStrv known_leaks; /* the program's own suppressions; or NULL */
  MoraineEngineKind engine; /* to name it, and to record again; never for what the run can tell */
  MoraineRunEnd end;
  MoraineBlindSpots blind_spots;
  MoraineTimeUnit time_unit;
  double threshold;         /* in percent: callers with less of a tree are not named */
  guint depth;              /* call paths are cut after so many frames */
  guint table_size;         /* how many snapshots Massif keeps at most; 0 if not known */
  gboolean has_fixed_depth; /* no option changes that */
  gboolean has_pages;       /* all mapped memory was measured, and not the heap */
  gboolean has_counts;      /* every allocation was seen, so there is every measure */
  gboolean has_overhead;    /* the allocator's own bytes were counted, and stacks if wanted */
  gboolean has_every_stack; /* trees are made from them, with no threshold, and may be huge */
  gboolean is_one_moment;   /* its "snapshots" measure that in several ways: --xtree-memory */
  gboolean is_converted;    /* from a fuller recording, which would tell more */
  gboolean has_every_tree;  /* every snapshot was to have one */
  gboolean ignores_heap;    /* none was */
  gboolean was_recorded;    /* by Moraine's recorder */
  MoraineLayout *layout;    /* known before the first tree is read */
} MoraineRun;

void moraine_run_copy (MoraineRun *copy, const MoraineRun *run);
void moraine_run_clear (MoraineRun *run);

/* Whether the run's command, put on one line, is @command. */
gboolean moraine_run_has_command (const MoraineRun *run, const char *command);

/* "/usr/bin/sort -u" without its folders: "sort -u"; and only the program: "sort". */
const char *moraine_run_skip_folders (const char *command);
char *moraine_run_get_program (const char *command);
