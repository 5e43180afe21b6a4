/* How a file is to be read. Zero is the default for every field. */
#pragma once

#include <gio/gio.h>

#include "reader/progress.h"

typedef struct
{
  GCancellable *cancellable;
  MoraineProgress *progress;

  /* Check every tree line even in a large file, where skipped lines are otherwise only counted. */
  gboolean check_all;

  /* These change how the work is done, never its result. */
  guint n_threads;
  gsize block_size;
  gsize range_size;
  gboolean portable;
} MoraineReadOptions;
