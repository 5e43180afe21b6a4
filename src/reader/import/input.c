#include "reader/import/input.h"

#include <archive.h>
#include <glib/gi18n.h>
#include <string.h>

#include "model/error.h"
#include "model/limits.h"
#include "reader/damage.h"

#define READ_SIZE (128 << 10)

struct _MoraineInput
{
  GInputStream *stream;
  const MoraineReadOptions *options;
  struct archive *archive;
  GError *failure; /* held back until the lines before it are used */
  gboolean opened;
  gboolean ended;
  gboolean binary;
  guint64 size;

  const char *next; /* the rest of the block that libarchive has lent */
  const char *end;
  GString *joined; /* a line that spans blocks */
  char packed[READ_SIZE];
};

static la_ssize_t
read_packed (struct archive *archive, void *data, const void **block)
{
  MoraineInput *self = data;
  gssize size = -1;

  if (self->failure == NULL)
    size = g_input_stream_read (self->stream, self->packed, READ_SIZE, self->options->cancellable,
                                &self->failure);
  if (size > 0 && self->options->progress != NULL)
    moraine_progress_advance (self->options->progress, size);
  *block = self->packed;
  return size;
}

MoraineInput *
moraine_input_new (GInputStream *stream, const MoraineReadOptions *options)
{
  MoraineInput *self = g_new0 (MoraineInput, 1);

  self->stream = stream;
  self->options = options;
  self->next = self->end = self->packed;
  self->joined = g_string_new (NULL);
  self->archive = archive_read_new ();
  archive_read_support_filter_gzip (self->archive);
  archive_read_support_filter_bzip2 (self->archive);
  archive_read_support_filter_xz (self->archive);
  archive_read_support_filter_zstd (self->archive);
  archive_read_support_format_raw (self->archive);
  archive_read_support_format_empty (self->archive);
  return self;
}

void
moraine_input_free (MoraineInput *self)
{
  archive_read_free (self->archive);
  g_clear_error (&self->failure);
  g_string_free (self->joined, TRUE);
  g_free (self);
}

static int
open_archive (MoraineInput *self)
{
  struct archive_entry *entry;
  int status = archive_read_open (self->archive, self, NULL, read_packed, NULL);

  self->opened = TRUE;
  return status == ARCHIVE_OK ? archive_read_next_header (self->archive, &entry) : status;
}

static gboolean
fetch_block (MoraineInput *self)
{
  int status = self->opened ? ARCHIVE_OK : open_archive (self);
  const void *block = NULL;
  size_t size = 0;
  la_int64_t offset;

  if (status == ARCHIVE_OK)
    status = archive_read_data_block (self->archive, &block, &size, &offset);
  if (self->failure == NULL)
    g_cancellable_set_error_if_cancelled (self->options->cancellable, &self->failure);
  if (self->failure == NULL && status < ARCHIVE_OK)
    g_set_error (&self->failure, MORAINE_ERROR, MORAINE_ERROR_DAMAGED,
                 _ ("the packed file is cut short or damaged (%s)"),
                 archive_error_string (self->archive) != NULL ? archive_error_string (self->archive)
                                                              : "libarchive");
  if (self->failure == NULL && self->size + size > MORAINE_MAX_UNPACKED)
    moraine_damage_set_error (MORAINE_DAMAGE_TOO_LARGE, 0, &self->failure);

  self->ended = status != ARCHIVE_OK || self->failure != NULL;
  if (self->ended || size == 0)
    return !self->ended;

  self->binary |= self->size == 0 && memchr (block, '\0', size) != NULL;
  self->size += size;
  self->next = block;
  self->end = self->next + size;
  return TRUE;
}

/* Gathers a line that the block at hand does not finish. Returns whether it has a line end. */
static gboolean
join_line (MoraineInput *self)
{
  g_string_truncate (self->joined, 0);
  do
    {
      const char *line_end = memchr (self->next, '\n', self->end - self->next);

      g_string_append_len (self->joined, self->next,
                           (line_end != NULL ? line_end : self->end) - self->next);
      self->next = line_end != NULL ? line_end + 1 : self->end;
      if (self->joined->len > MORAINE_MAX_LINE)
        {
          /* After a crash a file may end in any number of NULs. That is a cut, not a long line. */
          if (self->joined->str[self->joined->len - 1] != '\0')
            moraine_damage_set_error (MORAINE_DAMAGE_LONG_LINE, 0, &self->failure);
          g_string_truncate (self->joined, self->failure == NULL ? strlen (self->joined->str) : 0);
          self->next = self->end;
          self->ended = TRUE;
        }
      else if (line_end != NULL)
        {
          return TRUE;
        }
    }
  while (!self->ended && fetch_block (self));
  return FALSE;
}

gboolean
moraine_input_next (MoraineInput *self, MoraineLine *line, GError **error)
{
  const char *line_end = memchr (self->next, '\n', self->end - self->next);
  gboolean terminated;

  if (G_LIKELY (line_end != NULL))
    {
      *line = (MoraineLine){ self->next, line_end, line->number + 1, TRUE, FALSE };
      self->next = line_end + 1;
      return TRUE;
    }

  terminated = join_line (self);
  if (terminated || self->joined->len > 0)
    {
      *line = (MoraineLine){ self->joined->str, self->joined->str + self->joined->len,
                             line->number + 1, terminated, FALSE };
      return TRUE;
    }
  if (self->failure != NULL)
    g_propagate_error (error, g_steal_pointer (&self->failure));
  return FALSE;
}

guint64
moraine_input_get_size (const MoraineInput *self)
{
  return self->size;
}

gboolean
moraine_input_is_binary (const MoraineInput *self)
{
  return self->binary;
}
