#include "recorder/compress.h"

#include <archive.h>
#include <archive_entry.h>
#include <gio/gio.h>
#include <zstd.h>

static const struct
{
  const char *suffix;
  int filter;
} filters[] = {
  { ".bz2", ARCHIVE_FILTER_BZIP2 },
  { ".gz", ARCHIVE_FILTER_GZIP },
  { ".lz4", ARCHIVE_FILTER_LZ4 },
  { ".xz", ARCHIVE_FILTER_XZ },
};

/* libarchive cannot give zstd a checksum. */
static GBytes *
compress_with_zstd (const char *bytes, gsize size, GError **error)
{
  ZSTD_CCtx *context = ZSTD_createCCtx ();
  g_autofree char *piece = g_malloc (ZSTD_compressBound (size));

  ZSTD_CCtx_setParameter (context, ZSTD_c_checksumFlag, 1);
  size = ZSTD_compress2 (context, piece, ZSTD_compressBound (size), bytes, size);
  ZSTD_freeCCtx (context);
  if (!ZSTD_isError (size))
    return g_bytes_new_take (g_steal_pointer (&piece), size);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, ZSTD_getErrorName (size));
  return NULL;
}

static la_ssize_t
append (struct archive *archive, void *piece, const void *bytes, size_t size)
{
  g_byte_array_append (piece, bytes, size);
  return (la_ssize_t) size;
}

/* At the fastest level, as the program waits for a recorder that falls behind. */
static GBytes *
compress_with_filter (int filter, const char *bytes, gsize size, GError **error)
{
  g_autoptr (GByteArray) piece = g_byte_array_new ();
  struct archive *archive = archive_write_new ();
  struct archive_entry *entry = archive_entry_new ();
  gboolean has_succeeded;

  archive_entry_set_filetype (entry, AE_IFREG);
  has_succeeded = archive_write_add_filter (archive, filter) == ARCHIVE_OK &&
                  archive_write_set_format_raw (archive) == ARCHIVE_OK &&
                  archive_write_set_options (archive, "compression-level=1") == ARCHIVE_OK &&
                  archive_write_set_bytes_per_block (archive, 0) == ARCHIVE_OK &&
                  archive_write_open (archive, piece, NULL, append, NULL) == ARCHIVE_OK &&
                  archive_write_header (archive, entry) == ARCHIVE_OK &&
                  archive_write_data (archive, bytes, size) == (la_ssize_t) size &&
                  archive_write_close (archive) == ARCHIVE_OK;
  if (!has_succeeded)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", archive_error_string (archive));
  archive_entry_free (entry);
  archive_write_free (archive);
  return has_succeeded ? g_byte_array_free_to_bytes (g_steal_pointer (&piece)) : NULL;
}

GBytes *
moraine_compress (const char *name, const char *bytes, gsize size, GError **error)
{
  if (g_str_has_suffix (name, ".zst"))
    return compress_with_zstd (bytes, size, error);
  for (gsize i = 0; i < G_N_ELEMENTS (filters); i++)
    if (g_str_has_suffix (name, filters[i].suffix))
      return compress_with_filter (filters[i].filter, bytes, size, error);
  return g_bytes_new (bytes, size);
}
