#include "reader/text/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "model/limits.h"

#define BUFFER_SIZE MORAINE_SCALED (256 << 10)

/* Writing takes as long as parsing, so a thread writes one buffer while the other is filled. */
struct _MoraineSpool
{
  int fd;
  int failure; /* an errno */
  guint64 flushed;
  gsize used;
  char *buffer;

  GThread *writer; /* NULL until a buffer is full */
  GAsyncQueue *full;
  GAsyncQueue *written;
  gboolean is_writing; /* then the next three are the writer's */
  char *spare;
  guint64 spare_offset;
  int spare_failure;
};

MoraineSpool *
moraine_spool_new (void)
{
  MoraineSpool *self = g_new (MoraineSpool, 1);

  *self = (MoraineSpool){ -1, .buffer = g_malloc (BUFFER_SIZE), .full = g_async_queue_new (),
                          .written = g_async_queue_new () };
  return self;
}

void
moraine_spool_free (MoraineSpool *self)
{
  if (self->writer != NULL)
    {
      g_async_queue_push (self->full, self);
      g_thread_join (self->writer);
    }
  if (self->fd >= 0)
    close (self->fd);
  g_async_queue_unref (self->full);
  g_async_queue_unref (self->written);
  g_free (self->buffer);
  g_free (self->spare);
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

/* Returns an errno, or 0. */
static int
write_all (int fd, const char *text, gsize length, guint64 offset)
{
  for (gsize done = 0; done < length;)
    {
      gssize size = pwrite (fd, text + done, length - done, (off_t) (offset + done));

      if (size >= 0)
        done += size;
      else if (errno != EINTR)
        return errno;
    }
  return 0;
}

/* It is handed each full buffer, and at the end the spool itself. */
static gpointer
run_writer (gpointer data)
{
  MoraineSpool *self = data;

  for (char *text; (text = g_async_queue_pop (self->full)) != data;)
    {
      self->spare_failure = write_all (self->fd, text, BUFFER_SIZE, self->spare_offset);
      g_async_queue_push (self->written, text);
    }
  return NULL;
}

/* Returns whether the file can be written now. */
static gboolean
prepare (MoraineSpool *self)
{
  if (self->is_writing)
    {
      g_async_queue_pop (self->written);
      self->is_writing = FALSE;
      self->failure = self->spare_failure;
    }
  if (self->fd < 0 && self->failure == 0)
    create_file (self);
  return self->failure == 0;
}

static void
write_at (MoraineSpool *self, const char *text, gsize length, guint64 offset)
{
  if (prepare (self))
    self->failure = write_all (self->fd, text, length, offset);
}

static void
hand_over (MoraineSpool *self)
{
  char *full = self->buffer;

  if (prepare (self))
    {
      if (self->writer == NULL)
        {
          self->spare = g_malloc (BUFFER_SIZE);
          self->writer = g_thread_new ("spool", run_writer, self);
        }
      self->buffer = self->spare;
      self->spare = full;
      self->spare_offset = self->flushed;
      self->is_writing = TRUE;
      g_async_queue_push (self->full, full);
    }
  self->flushed += BUFFER_SIZE;
  self->used = 0;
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
      hand_over (self);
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

guint64
moraine_spool_tell (const MoraineSpool *self)
{
  return self->flushed + self->used;
}

void
moraine_spool_overwrite (MoraineSpool *self, guint64 offset, const char *text, gsize length)
{
  gsize on_disk = offset < self->flushed ? MIN (self->flushed - offset, length) : 0;

  if (on_disk > 0)
    write_at (self, text, on_disk, offset);
  if (on_disk < length)
    memcpy (self->buffer + (offset + on_disk - self->flushed), text + on_disk, length - on_disk);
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
