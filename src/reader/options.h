/* How a file is to be read. Zero is the default for every field. */
#pragma once

#include <gio/gio.h>

#include "reader/progress.h"

typedef struct _MoraineProfile MoraineProfile;

typedef struct
{
  GCancellable *cancellable;
  MoraineProgress *progress;

  /* Which profile to read, from 1, of an input that holds several. By default it is the first that
   * is more than a piece, with a warning of the others unless the caller @lists_others. */
  guint nth;
  gboolean lists_others;

  /* Files of one run, to be read as one timeline in place of the file that is opened. */
  const char *const *parts;

  /* Check every tree line even in a large file, where skipped lines are otherwise only counted. */
  gboolean check_all;

  /* The file may still be being written, so a last snapshot that is not whole is waited for. */
  gboolean may_grow;

  /* For input that is read in order: called now and then with a profile that has yet to be read,
   * whose file has what has come so far. It must be copied to outlast the call. */
  void (*arrived) (gpointer data, const MoraineProfile *unread);
  gpointer data;

  /* These change how the work is done, never its result. */
  guint n_threads;
  gsize block_size;
  gsize range_size;
  gboolean portable;
} MoraineReadOptions;
