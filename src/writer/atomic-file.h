/* The one way in which Moraine writes a file. A link is followed and an earlier file keeps its
 * permissions; its other hard links keep what it held. After a failure the earlier file is whole,
 * and no new one is left. */
#pragma once

#include "reader/profile.h"
#include "writer/output.h"

typedef struct
{
  GFile *file;
  const MoraineProfile *inputs[2]; /* which are never written to; either may be NULL */
  gboolean (*write) (MoraineOutput *output, gconstpointer data, GError **error);
  gconstpointer data;
} MoraineFileContents;

/* Whether @file is a pipe, a device or an open descriptor, which is written to as it is. */
gboolean moraine_atomic_file_is_stream (GFile *file);

gboolean moraine_atomic_file_write (const MoraineFileContents *contents, GCancellable *cancellable,
                                    GError **error);

/* A `write` function for a GBytes. */
gboolean moraine_atomic_file_put_bytes (MoraineOutput *output, gconstpointer bytes, GError **error);
