#include "reader/massif/line-buffer.h"

#include <errno.h>
#include <unistd.h>

#include "model/limits.h"
#include "reader/massif/syntax.h"

/* The kernel copies fastest when both the buffer and the offset are aligned to a page, and the
 * scan is fastest on a block that is still in the core's cache. */
#define PAGE 4096
#define DEFAULT_BLOCK_SIZE MORAINE_SCALED (256 << 10)

/* For an unfinished line: at first, and once a line has needed more. */
#define USUAL_ROOM (4UL * PAGE)
#define MOST_ROOM (MORAINE_MAX_LINE + USUAL_ROOM)

static void
allocate (MoraineLineBuffer *self, guint32 room, gsize block_size)
{
  self->block_start = room;
  self->block_size = block_size;
  self->buffer = g_aligned_alloc (1, (room + block_size) / PAGE * PAGE + 2UL * PAGE, PAGE);
  self->starts = g_renew (guint32, self->starts, block_size + MORAINE_SCAN_SLACK + 2);
}

void
moraine_line_buffer_init (MoraineLineBuffer *self, int fd, guint64 end,
                          const MoraineReadOptions *options)
{
  gsize block_size = options->block_size > 0 ? options->block_size : DEFAULT_BLOCK_SIZE;
  MoraineScanFunc scans[MORAINE_MAX_SCANS];
  guint n_scans = moraine_scan_list (scans);

  *self = (MoraineLineBuffer){
    .fd = fd,
    .end = end,
    .options = options,
    .scan = scans[options->portable ? n_scans - 1 : 0],
  };
  /* A small file needs no large buffer. */
  allocate (self, USUAL_ROOM, MIN (block_size, end / PAGE * PAGE + PAGE));
}

void
moraine_line_buffer_clear (MoraineLineBuffer *self)
{
  g_clear_pointer (&self->buffer, g_aligned_free);
  g_clear_pointer (&self->starts, g_free);
  g_clear_error (&self->error);
}

void
moraine_line_buffer_seek (MoraineLineBuffer *self, guint64 offset, gboolean at_line_start)
{
  self->offset = offset;
  self->indenting = at_line_start;
  self->n_earlier = self->n_lines = self->next = 0;
  self->holding = self->too_long = self->cut = FALSE;
}

/* Reads up to the next multiple of the block size, so that all reads but the first are aligned. */
static gssize
read_block (MoraineLineBuffer *self)
{
  gsize wanted = MIN (self->block_size - self->offset % self->block_size,
                      self->end - MIN (self->offset, self->end));
  gssize size;

  if (self->error != NULL ||
      g_cancellable_set_error_if_cancelled (self->options->cancellable, &self->error))
    return -1;

  do
    size = pread (self->fd, self->buffer + self->block_start, wanted, (off_t) self->offset);
  while (size < 0 && errno == EINTR);
  if (size < 0)
    {
      g_set_error_literal (&self->error, G_IO_ERROR, g_io_error_from_errno (errno),
                           g_strerror (errno));
      return -1;
    }

  if (self->options->progress != NULL)
    self->options->progress->done += size;
  self->block_offset = self->offset;
  self->offset += size;
  self->filled = self->block_start + size;
  return size;
}

static gboolean
carry_unfinished_line (MoraineLineBuffer *self)
{
  guint32 start = self->starts[self->n_lines];
  guint32 length = self->filled - start;
  char *old = self->buffer;

  self->too_long = length > MOST_ROOM;
  if (self->too_long)
    return FALSE;
  /* The line is moved once for each block that it spans, so those must not be small. */
  if (length > self->block_start)
    allocate (self, MOST_ROOM, MAX (self->block_size, DEFAULT_BLOCK_SIZE));
  memmove (self->buffer + self->block_start - length, old + start, length);
  self->starts[0] = self->block_start - length;
  if (old != self->buffer)
    g_aligned_free (old);
  return TRUE;
}

static gboolean
release_last_line (MoraineLineBuffer *self)
{
  const char *text = self->buffer + self->starts[0];
  const char *end = self->buffer + self->filled;
  gboolean has_line_end = memchr (text, '\n', end - text) != NULL;

  self->holding = FALSE;
  self->cut = !has_line_end && !moraine_syntax_is_whole (text, end);
  if (self->cut)
    return FALSE;
  self->buffer[self->filled] = has_line_end ? ' ' : '\n';
  self->starts[1] = self->filled + 1;
  self->n_lines = 1;
  return TRUE;
}

/* Only the first line can have begun in an earlier block, so no other can be too long. */
static gboolean
check_first_line (MoraineLineBuffer *self)
{
  guint32 room = self->starts[1] - self->starts[0];

  self->too_long = room > MORAINE_MAX_LINE &&
                   memchr (self->buffer + self->starts[0], '\n', MORAINE_MAX_LINE + 1) == NULL;
  if (self->too_long)
    self->n_lines = 0;
  return !self->too_long;
}

gboolean
moraine_line_buffer_fill (MoraineLineBuffer *self)
{
  do
    {
      guint n_starts = self->holding;
      gssize size;

      if (self->too_long || self->error != NULL || (self->holding && !carry_unfinished_line (self)))
        return FALSE;
      self->n_earlier += self->n_lines;
      self->n_lines = self->next = 0;

      size = read_block (self);
      if (size <= 0)
        return size == 0 && self->holding && release_last_line (self) && check_first_line (self);

      n_starts += self->scan (self->buffer, self->block_start, self->filled, &self->indenting,
                              self->starts + n_starts);
      self->holding = n_starts > 0;
      self->n_lines = n_starts - self->holding;
    }
  while (self->n_lines == 0);

  return check_first_line (self);
}

guint64
moraine_line_buffer_tell (const MoraineLineBuffer *self)
{
  return self->block_offset + self->starts[self->next] - self->block_start;
}
