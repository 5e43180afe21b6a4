#include "reader/unpack/unpacker.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>

#include "model/error.h"
#include "model/limits.h"
#include "model/text.h"
#include "reader/damage.h"
#include "reader/unpack/decoder.h"

#define READ_SIZE MORAINE_SCALED (128 << 10)

/* Enough for a packed file in a packed tar in a zip. */
#define MAX_LAYERS 12

/* The stream itself, or what one decoder or libarchive makes of the layer below. */
typedef struct Layer
{
  MoraineUnpacker *unpacker;
  struct Layer *below;
  MoraineDecoder *decoder;
  struct archive *archive;
  gboolean has_files;
  gboolean has_ended;
  const char *block; /* what has been made, and not yet taken */
  gsize size;
} Layer;

struct _MoraineUnpacker
{
  GInputStream *stream;
  const MoraineReadOptions *options;
  Layer layers[MAX_LAYERS];
  guint n_layers;
  char *name;
  GError *failure;
  guint n_sound_layers; /* below the one that has failed */
  gboolean has_begun;
  gboolean is_archive;
  gboolean is_packed;
  gboolean holds_back; /* a layer may keep what it has unpacked until it gets more */
  GSourceFunc await_more;
  gpointer data;
  guint64 n_read;
  guint64 n_unpacked;
  char buffer[READ_SIZE];
};

static gboolean fill (Layer *layer);

static gssize
fail (Layer *layer, const char *cause)
{
  MoraineUnpacker *self = layer->unpacker;
  g_autofree char *text = cause != NULL ? moraine_text_clean (cause, strlen (cause)) : NULL;

  if (self->failure != NULL)
    return -1;
  self->n_sound_layers = layer - self->layers;
  g_set_error (&self->failure, MORAINE_ERROR, MORAINE_ERROR_DAMAGED,
               _ ("the packed file is cut short or damaged (%s)"),
               text != NULL ? text : _ ("it ends too soon"));
  return -1;
}

static gssize
read_stream (MoraineUnpacker *self, const char **block)
{
  GCancellable *cancellable = self->options->cancellable;
  gsize size = 0;
  gssize more;

  do
    {
      more = g_input_stream_read (self->stream, self->buffer + size, READ_SIZE - size, cancellable,
                                  &self->failure);
      size += MAX (more, 0);
    }
  while (more > 0 ? self->n_read + size < MORAINE_DECODER_MAGIC_SIZE
                  : more == 0 && self->await_more != NULL && self->await_more (self->data));

  self->n_read += size;
  if (self->options->progress != NULL)
    self->options->progress->done += size;
  *block = self->buffer;
  return more >= 0 ? (gssize) size : -1;
}

static gssize
decode (Layer *layer)
{
  for (;;)
    {
      g_autoptr (GError) error = NULL;
      gssize size = moraine_decoder_step (layer->decoder, &layer->below->block, &layer->below->size,
                                          &layer->block, &error);

      if (size != 0)
        return size > 0 ? size : fail (layer, error->message);
      if (!fill (layer->below))
        return moraine_decoder_is_at_end (layer->decoder) ? 0 : fail (layer, NULL);
    }
}

static gssize
read_entry (Layer *layer)
{
  size_t size = 0;
  la_int64_t offset;
  int status;

  do
    status =
        archive_read_data_block (layer->archive, (const void **) &layer->block, &size, &offset);
  while (status == ARCHIVE_OK && size == 0);
  if (status < ARCHIVE_OK)
    {
      gboolean spares_others = layer->unpacker->failure == NULL && status != ARCHIVE_FATAL;

      fail (layer, archive_error_string (layer->archive));
      layer->unpacker->n_sound_layers += spares_others;
      return -1;
    }
  return status == ARCHIVE_OK ? (gssize) size : 0;
}

/* Returns whether the layer has a block. What came before a failure is still handed on. */
static gboolean
fill (Layer *layer)
{
  MoraineUnpacker *self = layer->unpacker;
  gssize size;

  if (layer->size > 0 || layer->has_ended)
    return layer->size > 0;
  if (self->failure == NULL)
    g_cancellable_set_error_if_cancelled (self->options->cancellable, &self->failure);
  if (self->failure != NULL && (layer->below == NULL || self->failure->domain != MORAINE_ERROR))
    size = -1;
  else if (layer->below == NULL)
    size = read_stream (self, &layer->block);
  else
    size = layer->decoder != NULL ? decode (layer) : read_entry (layer);
  layer->has_ended = size <= 0;
  layer->size = MAX (size, 0);
  return size > 0;
}

static gssize
take (Layer *layer, const char **block)
{
  gssize size = fill (layer) ? (gssize) layer->size : 0;

  *block = layer->block;
  layer->size = 0;
  return size;
}

static la_ssize_t
feed_archive (struct archive *archive, void *layer, const void **block)
{
  return take (((Layer *) layer)->below, (const char **) block);
}

static Layer *
get_top (MoraineUnpacker *self)
{
  return &self->layers[self->n_layers - 1];
}

static Layer *
push (MoraineUnpacker *self, MoraineDecoder *decoder, struct archive *archive)
{
  self->layers[self->n_layers] =
      (Layer){ self, self->n_layers > 0 ? get_top (self) : NULL, decoder, archive, .block = "" };
  return &self->layers[self->n_layers++];
}

static void
pop (MoraineUnpacker *self)
{
  g_clear_pointer (&get_top (self)->decoder, moraine_decoder_free);
  g_clear_pointer (&get_top (self)->archive, archive_read_free);
  self->n_layers--;
}

/* Returns whether there is another entry. */
static gboolean
open_entry (Layer *layer)
{
  MoraineUnpacker *self = layer->unpacker;
  struct archive_entry *entry;
  int status = archive_read_next_header (layer->archive, &entry);
  const char *name;

  layer->size = 0;
  layer->has_ended = status == ARCHIVE_EOF || status < ARCHIVE_WARN || status == ARCHIVE_RETRY;
  if (layer->has_ended && status != ARCHIVE_EOF)
    fail (layer, archive_error_string (layer->archive));
  if (layer->has_ended || archive_format (layer->archive) == ARCHIVE_FORMAT_RAW)
    return layer->has_files = FALSE;

  name = archive_entry_pathname (entry) != NULL ? archive_entry_pathname (entry) : "?";
  g_free (self->name);
  self->name = moraine_text_clean (name, strlen (name));
  if (self->failure == NULL && archive_entry_is_encrypted (entry))
    g_set_error_literal (&self->failure, MORAINE_ERROR, MORAINE_ERROR_NOT_A_PROFILE,
                         _ ("this archive has a password; unpack it first"));
  if (self->failure == NULL && archive_entry_size (entry) > (gint64) MORAINE_MAX_UNPACKED)
    moraine_damage_set_error (MORAINE_DAMAGE_TOO_LARGE, 0, &self->failure);
  return self->is_archive = self->is_packed = layer->has_files = TRUE;
}

static Layer *
push_libarchive (MoraineUnpacker *self, struct archive *archive)
{
  Layer *layer = push (self, NULL, archive);

  archive_read_support_format_raw (archive);
  archive_read_support_format_empty (archive);
  if (archive_read_open (archive, layer, NULL, feed_archive, NULL) == ARCHIVE_OK)
    open_entry (layer);
  else
    layer->has_ended = fail (layer, archive_error_string (archive)) < 0;
  return layer;
}

/* Returns whether what it gives may again be packed. Filters are a layer of their own, as a tar is
 * not read to its end, where their checksum is. */
static gboolean
push_filter_or_archive (MoraineUnpacker *self)
{
  struct archive *archive = archive_read_new ();

  archive_read_support_filter_bzip2 (archive);
  archive_read_support_filter_lz4 (archive);
  archive_read_support_filter_xz (archive);
  archive_read_support_filter_zstd (archive);
  push_libarchive (self, archive);
  if (archive_filter_count (archive) > 1)
    return self->is_packed = self->holds_back = TRUE;

  archive = archive_read_new ();
  archive_read_support_format_tar (archive);
  archive_read_support_format_zip_streamable (archive);
  return push_libarchive (self, archive)->has_files;
}

/* To libarchive, zeros are an empty tar. */
static void
push_layers (MoraineUnpacker *self)
{
  while (self->n_layers + 1 < MAX_LAYERS && fill (get_top (self)) && *get_top (self)->block != '\0')
    {
      MoraineDecoder *decoder = moraine_decoder_new (get_top (self)->block, get_top (self)->size);

      self->is_packed |= decoder != NULL;
      if (decoder != NULL)
        push (self, decoder, NULL);
      else if (!push_filter_or_archive (self))
        return;
    }
}

MoraineUnpacker *
moraine_unpacker_new (GInputStream *stream, const MoraineReadOptions *options)
{
  MoraineUnpacker *self = g_new0 (MoraineUnpacker, 1);

  self->stream = stream;
  self->options = options;
  push (self, NULL, NULL);
  return self;
}

void
moraine_unpacker_free (MoraineUnpacker *self)
{
  while (self->n_layers > 0)
    pop (self);
  g_clear_error (&self->failure);
  g_free (self->name);
  g_free (self);
}

static gboolean
report_failure (MoraineUnpacker *self, GError **error)
{
  if (self->failure == NULL)
    return FALSE;
  g_propagate_error (error, g_steal_pointer (&self->failure));
  while (self->n_layers > 0 &&
         !(get_top (self)->has_files && self->n_layers <= self->n_sound_layers))
    pop (self);
  self->n_sound_layers = 0;
  return TRUE;
}

gssize
moraine_unpacker_read (MoraineUnpacker *self, const char **block, GError **error)
{
  gboolean is_refused = g_error_matches (self->failure, MORAINE_ERROR, MORAINE_ERROR_LIMIT);
  gssize size = self->n_layers > 0 && !is_refused ? take (get_top (self), block) : 0;

  self->n_unpacked += size;
  if (self->n_unpacked > MORAINE_MAX_UNPACKED && self->failure == NULL)
    moraine_damage_set_error (MORAINE_DAMAGE_TOO_LARGE, 0, &self->failure);
  return size == 0 && report_failure (self, error) ? -1 : size;
}

/* Each layer is read to its end, as that is where its checksum is. */
gboolean
moraine_unpacker_next_file (MoraineUnpacker *self, GError **error)
{
  if (self->has_begun && !self->is_packed)
    return FALSE;
  while (self->has_begun && self->n_layers > 0)
    {
      const char *block;
      gssize size;

      while ((size = moraine_unpacker_read (self, &block, error)) > 0)
        ;
      if (size < 0)
        return FALSE;
      if (get_top (self)->has_files && open_entry (get_top (self)))
        break;
      pop (self);
    }
  self->has_begun = TRUE;
  if (self->n_layers == 0)
    {
      report_failure (self, error);
      return FALSE;
    }
  push_layers (self);
  return TRUE;
}

void
moraine_unpacker_set_waiting (MoraineUnpacker *self, GSourceFunc await_more, gpointer data)
{
  self->await_more = self->is_archive || self->holds_back ? NULL : await_more;
  self->data = data;
}

const char *
moraine_unpacker_get_name (const MoraineUnpacker *self)
{
  return self->name;
}

gboolean
moraine_unpacker_is_archive (const MoraineUnpacker *self)
{
  return self->is_archive;
}
