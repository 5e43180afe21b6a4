/* One input of a window: its profile, or the run that it is compared with. A loader reads its file
 * off the main thread, shows what it has meanwhile, follows the file as it grows, and analyses it
 * again for new rules and for splits. */
#pragma once

#include "app/state/base/job.h"
#include "app/state/inputs/loader-task.h"

typedef enum
{
  MORAINE_LOADER_PROGRESSED, /* something other than the analysis and the error has changed */
  MORAINE_LOADER_OPENED,     /* the first analysis of an input, which may be provisional */
  MORAINE_LOADER_UPDATED,    /* another one of the same run */
  MORAINE_LOADER_FAILED,
} MoraineLoaderEvent;

typedef struct _MoraineLoader MoraineLoader;

/* Called from the main loop, and never from within one of the functions below. */
typedef void (*MoraineLoaderFunc) (gpointer owner, MoraineLoader *loader, MoraineLoaderEvent event);

struct _MoraineLoader
{
  MoraineInput input;        /* without its stream; it has no name while the loader is closed */
  MoraineAnalysis *analysis; /* the one to show; it outlasts a failure */
  GError *error;             /* of the last reading */
  gboolean is_busy;          /* opening, or analysing anew */
  gboolean is_opening;
  gboolean is_reloading; /* the last input to be opened was the same again */
  gboolean is_live;      /* the file is still being written */
  gboolean is_stale;     /* the file has changed on disk, and is another run now */
  double progress;       /* from 0 to 1; negative if not known */

  /* Set by the owner. */
  gboolean lists_others; /* so an input of several profiles needs no warning */
  guint64 kept[2];       /* the numbers of snapshots whose trees a provisional analysis needs */

  /*< private >*/
  MoraineLoaderFunc notify;
  gpointer owner;
  MoraineAnalysis *whole; /* of all that has been read; `analysis` is this, or is made from it */
  MoraineRules *rules;
  guint n_bands;
  MoraineRules *splits; /* or NULL */
  MoraineJob *read_job;
  MoraineJob *derive_job;
  MoraineLoaderTask *task; /* what each of those is at, or NULL */
  MoraineLoaderTask *deriving;
  gboolean must_follow; /* once they are done */
  gboolean must_derive;
  gint64 last_growth;
  gint64 next_following;
  guint tick;
  GFileMonitor *monitor;
};

void moraine_loader_init (MoraineLoader *self, MoraineLoaderFunc notify, gpointer owner);
void moraine_loader_clear (MoraineLoader *self);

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
