/* Reads a file's lines, without their indentation, from any offset. It uses pread() rather than
 * mmap(), so that a file that is cut while open gives an error and not a crash. */
#pragma once

#include <string.h>

#include "reader/damage.h"
#include "reader/massif/scan.h"
#include "reader/profile.h"

typedef struct
{
  /* The lines at hand. Each lies between its start and the next, with one line end and the next
   * one's indentation, so `starts` has one more. */
  char *buffer;
  guint32 *starts;
  guint n_lines;
  guint next;

  guint64 end; /* may be lowered before a seek */

  /* Why there are no more lines, if not because the file ended. */
  GError *error;
  gboolean too_long;
  gboolean cut; /* the file ended inside a line */

  /*< private >*/
  int fd;
  const MoraineReadOptions *options;
  MoraineScanFunc scan;
  gsize block_size;

  /* Every block is read to this place. The unfinished line of the block before is moved in front
   * of it. */
  guint32 block_start;
  guint64 offset;       /* of the next read */
  guint64 block_offset; /* of the block at hand */
  guint64 n_earlier;    /* lines in earlier blocks */
  guint32 filled;
  gboolean holding; /* starts[n_lines] begins a line that may go on in the next block */
  gboolean indenting;
} MoraineLineBuffer;

/* The file counts as ending at @end, even if it has grown since. */
void moraine_line_buffer_init (MoraineLineBuffer *self, int fd, guint64 end,
                               const MoraineReadOptions *options);
void moraine_line_buffer_clear (MoraineLineBuffer *self);

/* Goes on from @offset if a line starts there, or else from the first line end at or after it. */
void moraine_line_buffer_seek (MoraineLineBuffer *self, guint64 offset, gboolean at_line_start);

/* Fetches more lines when all at hand are used. Returns FALSE if there are none. */
gboolean moraine_line_buffer_fill (MoraineLineBuffer *self);

/* Where in the file the next line starts. Call moraine_line_buffer_peek() first. */
guint64 moraine_line_buffer_tell (const MoraineLineBuffer *self);

/* How many lines were taken since the last seek. */
static inline guint64
moraine_line_buffer_count (const MoraineLineBuffer *self)
{
  return self->n_earlier + self->next;
}

/* Gives the next line without taking it. It is valid until the line after it is asked for. */
static inline gboolean
moraine_line_buffer_peek (MoraineLineBuffer *self, const char **text, const char **end)
{
  if (G_UNLIKELY (self->next == self->n_lines) && !moraine_line_buffer_fill (self))
    return FALSE;
  *text = self->buffer + self->starts[self->next];
  *end = memrchr (*text, '\n', self->starts[self->next + 1] - self->starts[self->next]);
  return TRUE;
}

static inline void
moraine_line_buffer_take (MoraineLineBuffer *self)
{
  self->next++;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineLineBuffer, moraine_line_buffer_clear)
