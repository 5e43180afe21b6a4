/* The files in a stream, one after another. The stream is one file, or a tar or zip archive; it and
 * its files may be packed with gzip, bzip2, xz, zstd or lz4. Nothing is written to disk.
 *
 * MORAINE_ERROR_DAMAGED means that the rest cannot be unpacked, or that a checksum is wrong. Where
 * that concerns one file of an archive, the next can still be read. */
#pragma once

#include "reader/profile.h"

typedef struct _MoraineUnpacker MoraineUnpacker;

MoraineUnpacker *moraine_unpacker_new (GInputStream *stream, const MoraineReadOptions *options);
void moraine_unpacker_free (MoraineUnpacker *self);

/* Moves on to the next file, or the first. Returns FALSE at the end, and on failure. */
gboolean moraine_unpacker_next_file (MoraineUnpacker *self, GError **error);

/* Lends the next @block of the file. Returns its size, 0 at the end, or -1. */
gssize moraine_unpacker_read (MoraineUnpacker *self, const char **block, GError **error);

/* At the end of the stream, once all before it has been lent, @await_more says whether to read on.
 * That works for a plain file, gzip and zstd. NULL turns it off. */
void moraine_unpacker_set_waiting (MoraineUnpacker *self, GSourceFunc await_more, gpointer data);

/* The file's name in its archive, safe to show; or NULL if it is in none. */
const char *moraine_unpacker_get_name (const MoraineUnpacker *self);

/* This holds once the first file has been looked for. */
gboolean moraine_unpacker_is_archive (const MoraineUnpacker *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineUnpacker, moraine_unpacker_free)
