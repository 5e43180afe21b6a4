/* Unpacks gzip and zstd. libarchive does the other formats, but it does not verify gzip's checksum,
 * and refuses the large windows of `zstd --long`. */
#pragma once

#include <glib.h>

#define MORAINE_DECODER_MAGIC_SIZE 4

typedef struct _MoraineDecoder MoraineDecoder;

/* NULL unless a stream that starts with @start is one of the two. */
MoraineDecoder *moraine_decoder_new (const char *start, gsize size);
void moraine_decoder_free (MoraineDecoder *self);

/* Takes what it can from the @size bytes at @input, and moves those on. Returns the size of
 * @output, which holds until the next call and may be 0; or -1. With no input, it gives what it has
 * left. */
gssize moraine_decoder_step (MoraineDecoder *self, const char **input, gsize *size,
                             const char **output, GError **error);

/* Whether the stream may end here. Several may follow each other. */
gboolean moraine_decoder_is_at_end (const MoraineDecoder *self);
