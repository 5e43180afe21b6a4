/* One input of a window: its profile, or the run that it is compared with. A loader runs the loop
 * of analysis/loading.h off the main thread: to open the input, whenever its file changes, and for
 * new rules and splits. */
#pragma once

#include "analysis/loading.h"
#include "app/state/base/job.h"
#include "app/state/inputs/input.h"

/* What there is to show of an input. The action "stage" has these names. */
typedef enum
{
  MORAINE_STAGE_EMPTY,
  MORAINE_STAGE_READING,
  MORAINE_STAGE_FAILED,
  MORAINE_STAGE_PROVISIONAL, /* from here on there is an analysis */
  MORAINE_STAGE_READY,
  MORAINE_STAGE_LIVE,
} MoraineStage;

typedef enum
{
  MORAINE_LOADER_PROGRESSED, /* something other than the analysis and the error has changed */
  MORAINE_LOADER_OPENED,     /* the first analysis of an input, which may be provisional */
  MORAINE_LOADER_UPDATED,    /* another one of the same run */
  MORAINE_LOADER_FAILED,
} MoraineLoaderEvent;

typedef struct _MoraineLoader MoraineLoader;
typedef struct _MoraineLoaderTask MoraineLoaderTask;

/* Called from the main loop, and never from within one of the functions below. */
typedef void (*MoraineLoaderFunc) (gpointer owner, MoraineLoader *loader, MoraineLoaderEvent event);

struct _MoraineLoader
{
  MoraineInput input;         /* without its stream; it has no name while the loader is closed */
  MoraineAnalysis *analysis;  /* the one to show; it outlasts a failure */
  GError *error;              /* of the last reading */
  MoraineReaderStatus status; /* of the input's file */

  /* Set by the owner. */
  gboolean lists_others; /* so an input of several profiles needs no warning */
  guint64 kept[2];       /* the numbers of snapshots whose trees a provisional analysis needs */

  /*< private >*/
  MoraineLoaderFunc notify;
  gpointer owner;
  MoraineReader *reader;  /* of `whole`; NULL while a task has it, or if that was stopped */
  MoraineAnalysis *whole; /* of all that has been read; `analysis` is this, or is made from it */
  MoraineRules *rules;
  guint n_bands;
  MoraineRules *splits; /* or NULL */
  MoraineJob *read_job;
  MoraineJob *derive_job;
  MoraineLoaderTask *reading; /* what each of those is at, or NULL */
  MoraineLoaderTask *deriving;
  gint64 next_look; /* at the file; 0 for none */
  guint tick;
  GFileMonitor *monitor;
};

void moraine_loader_init (MoraineLoader *self, MoraineLoaderFunc notify, gpointer owner);
void moraine_loader_clear (MoraineLoader *self);

MoraineStage moraine_loader_get_stage (const MoraineLoader *self);

/* What was open before may still be shown. */
gboolean moraine_loader_is_opening (const MoraineLoader *self);

/* Opening, or analysing anew. */
gboolean moraine_loader_is_busy (const MoraineLoader *self);

/* Of that, from 0 to 1; negative if it is not known. */
double moraine_loader_get_progress (const MoraineLoader *self);

/* Must come before the first file is opened. New rules end the splits. */
void moraine_loader_set_rules (MoraineLoader *self, MoraineRules *rules, guint n_bands);

/* What was read before stays until there is something of @input. */
void moraine_loader_open (MoraineLoader *self, const MoraineInput *input);

/* It keeps the splits. */
void moraine_loader_reload (MoraineLoader *self);

/* Splits a band of the analysis, and takes what @split holds. */
void moraine_loader_split (MoraineLoader *self, MoraineSplit split);

/* Goes back at once to the analysis that had @n_splits. */
void moraine_loader_unsplit (MoraineLoader *self, guint n_splits);

/* Stops opening a file, and keeps what is shown of it. New rules are still applied, or chart and
 * settings would disagree. */
void moraine_loader_cancel (MoraineLoader *self);
void moraine_loader_close (MoraineLoader *self);

/* Looks whether the file has changed, which a monitor is not told on every file system. */
void moraine_loader_check (MoraineLoader *self);

/* Takes the failure of something that was to find it an input. */
MoraineLoaderEvent moraine_loader_fail (MoraineLoader *self, const GError *error);
