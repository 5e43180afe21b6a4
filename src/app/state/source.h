/* One input of a window: its profile, or the run that it is compared with. A source reads its file
 * off the main thread, analyses it again when the rules change, and notices when the file does. */
#pragma once

#include "analysis/analysis.h"
#include "app/state/job.h"

/* A file, or else a stream with a name. */
typedef struct
{
  GFile *file;
  GInputStream *stream;
  const char *name;
} MoraineInput;

typedef enum
{
  MORAINE_SOURCE_PROGRESSED, /* something other than the analysis and the error has changed */
  MORAINE_SOURCE_READ,
  MORAINE_SOURCE_FAILED,
} MoraineSourceEvent;

typedef struct _MoraineSource MoraineSource;

/* Called from the main loop, and never from within one of the functions below. */
typedef void (*MoraineSourceFunc) (gpointer owner, MoraineSource *source, MoraineSourceEvent event);

struct _MoraineSource
{
  char *name;                /* safe to show; NULL while the source is closed */
  GFile *file;               /* NULL if there is nothing to read again */
  MoraineAnalysis *analysis; /* the last one that was read; it outlasts a failure */
  GError *error;             /* of the last reading */
  gboolean is_busy;
  gboolean is_opening;      /* busy, and not just with new rules */
  gboolean is_stale;        /* the file has changed on disk */
  double progress;          /* from 0 to 1; negative if not known */
  MoraineTimeline *preview; /* the totals found so far, until there is an analysis */

  /*< private >*/
  MoraineSourceFunc notify;
  gpointer owner;
  MoraineRules *rules;
  guint n_bands;
  guint rules_version;
  guint analysed_version;
  MoraineJob *job;
  MoraineProgress *meter;
  guint tick;
  GFileMonitor *monitor;
};

void moraine_source_init (MoraineSource *self, MoraineSourceFunc notify, gpointer owner);
void moraine_source_clear (MoraineSource *self);

/* Must come before the first file is opened. */
void moraine_source_set_rules (MoraineSource *self, MoraineRules *rules, guint n_bands);

/* What was read before stays until @input has been read. */
void moraine_source_open (MoraineSource *self, const MoraineInput *input);
void moraine_source_reload (MoraineSource *self);

/* Splits a band of the analysis, and takes what @split holds. A reload keeps the splits, and new
 * rules end them. */
void moraine_source_split (MoraineSource *self, MoraineSplit split);

/* Goes back at once to the analysis that had @n_splits. */
void moraine_source_unsplit (MoraineSource *self, guint n_splits);

/* Stops opening a file. New rules are still applied, or chart and settings would disagree. */
void moraine_source_cancel (MoraineSource *self);
void moraine_source_close (MoraineSource *self);

/* Looks whether the file has changed, which a monitor is not told on every file system. */
void moraine_source_check (MoraineSource *self);
