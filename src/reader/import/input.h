/* The lines of a stream, unpacked if it is gzip, bzip2, xz or zstd. */
#pragma once

#include "reader/import/line.h"
#include "reader/options.h"

typedef struct _MoraineInput MoraineInput;

MoraineInput *moraine_input_new (GInputStream *stream, const MoraineReadOptions *options);
void moraine_input_free (MoraineInput *self);

/* Moves @line on to the next line, which is valid until the next call. Returns FALSE at the end
 * and on failure; MORAINE_ERROR_DAMAGED means that the rest cannot be unpacked. */
gboolean moraine_input_next (MoraineInput *self, MoraineLine *line, GError **error);

/* How many bytes have been unpacked so far. */
guint64 moraine_input_get_size (const MoraineInput *self);

/* Whether there is a NUL byte near the start. */
gboolean moraine_input_is_binary (const MoraineInput *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineInput, moraine_input_free)
