/* Rewrites any input (packed, piped, pasted, damaged, or a report of ms_print) as the snapshots
 * of a clean raw profile, in one sequential pass, into a file that has no name. */
#pragma once

#include "model/run.h"
#include "reader/options.h"
#include "reader/warnings.h"

typedef struct
{
  /* The caller's, to be filled in. */
  MoraineRun *run;
  GArray *warnings; /* MoraineWarning */
  const MoraineReadOptions *options;

  int fd;        /* the caller's to close, on success */
  gint64 marked; /* the number of the snapshot that Massif marked as the peak, or -1 */
  guint64 error_line;
} MoraineImport;

gboolean moraine_import (MoraineImport *import, GInputStream *stream, GError **error);
