#include "reader/text/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "model/limits.h"

#define BUFFER_SIZE MORAINE_SCALED (256 << 10)
#define MAX_DIGITS 20

struct _MoraineSpool
{
  int fd;
  int failure; /* an errno */
  guint64 flushed;
  gsize used;
  char buffer[BUFFER_SIZE];
};

MoraineSpool *
moraine_spool_new (void)
{
  MoraineSpool *self = g_new (MoraineSpool, 1);

  self->fd = -1;
  self->flushed = self->used = self->failure = 0;
  return self;
}

void
moraine_spool_free (MoraineSpool *self)
{
  if (self->fd >= 0)
    close (self->fd);
  g_free (self);
}

/* Not under /tmp, which is often memory, and a profile may unpack to gigabytes. */
static void
create_file (MoraineSpool *self)
{
  g_autofree char *path = g_build_filename (g_get_user_cache_dir (), "moraine-XXXXXX", NULL);

  if (g_mkdir_with_parents (g_get_user_cache_dir (), 0700) != 0 ||
      (self->fd = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600)) < 0 || unlink (path) != 0)
    self->failure = errno;
}

static void
write_at (MoraineSpool *self, const char *text, gsize length, guint64 offset)
{
  if (self->fd < 0 && self->failure == 0)
    create_file (self);

  for (gsize done = 0; done < length && self->failure == 0;)
    {
      gssize size = pwrite (self->fd, text + done, length - done, (off_t) (offset + done));

      if (size >= 0)
        done += size;
      else if (errno != EINTR)
        self->failure = errno;
    }
}

static void
flush (MoraineSpool *self)
{
  write_at (self, self->buffer, self->used, self->flushed);
  self->flushed += self->used;
  self->used = 0;
}

void
moraine_spool_write (MoraineSpool *self, const char *text, gsize length)
{
  while (G_UNLIKELY (length > BUFFER_SIZE - self->used))
    {
      gsize room = BUFFER_SIZE - self->used;

      memcpy (self->buffer + self->used, text, room);
      self->used = BUFFER_SIZE;
      flush (self);
      text += room;
      length -= room;
    }
  memcpy (self->buffer + self->used, text, length);
  self->used += length;
}

void
moraine_spool_print (MoraineSpool *self, const char *text)
{
  moraine_spool_write (self, text, strlen (text));
}

/* Writes backwards from @end, and returns the first digit. */
static char *
format_number (char *end, guint64 number, guint width)
{
  char *p = end;

  do
    {
      *--p = (char) ('0' + number % 10);
      number /= 10;
    }
  while (number > 0 || p > end - width);
  return p;
}

void
moraine_spool_print_number (MoraineSpool *self, guint64 number, guint width)
{
  char digits[MAX_DIGITS];
  const char *first = format_number (digits + MAX_DIGITS, number, width);

  moraine_spool_write (self, first, digits + MAX_DIGITS - first);
}

guint64
moraine_spool_tell (const MoraineSpool *self)
{
  return self->flushed + self->used;
}

void
moraine_spool_correct_number (MoraineSpool *self, guint64 offset, guint64 number, guint width)
{
  char digits[MAX_DIGITS];
  const char *first = format_number (digits + MAX_DIGITS, number, width);
  gsize on_disk = offset < self->flushed ? MIN (self->flushed - offset, width) : 0;

  if (on_disk > 0)
    write_at (self, first, on_disk, offset);
  if (on_disk < width)
    memcpy (self->buffer + (offset + on_disk - self->flushed), first + on_disk, width - on_disk);
}

void
moraine_spool_rewind (MoraineSpool *self, guint64 offset)
{
  self->flushed = MIN (self->flushed, offset);
  self->used = offset - self->flushed;
}

gboolean
moraine_spool_has_failed (const MoraineSpool *self)
{
  return self->failure != 0;
}

int
moraine_spool_share (MoraineSpool *self)
{
  flush (self);
  return self->failure == 0 ? self->fd : -1;
}

int
moraine_spool_finish (MoraineSpool *self, GError **error)
{
  flush (self);
  if (self->failure == 0 && ftruncate (self->fd, (off_t) self->flushed) != 0)
    self->failure = errno;
  if (self->failure == 0)
    return g_steal_fd (&self->fd);

  g_autofree char *folder = g_filename_display_name (g_get_user_cache_dir ());
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (self->failure),
               /* Translators: a folder, and a cause such as "No space left on device" */
               _ ("cannot unpack the profile into %s: %s"), folder, g_strerror (self->failure));
  return -1;
}
