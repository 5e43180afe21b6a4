#include "reader/profile-file.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#define FINGERPRINT_SIZE 4096

static gboolean
refuse (int code, GError **error)
{
  const char *cause = g_strerror (code);

  if (code == ENOENT)
    cause = _ ("there is no such file; Massif writes its profile only when the program exits");
  else if (code == EISDIR)
    cause = _ ("this is a folder, not a profile; “moraine-cli list” shows those in it");

  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), cause);
  return FALSE;
}

static gint64
get_modified (const struct stat *status)
{
  return status->st_mtim.tv_sec * G_GINT64_CONSTANT (1000000000) + status->st_mtim.tv_nsec;
}

gboolean
moraine_profile_file_open (MoraineProfileFile *self, const char *path, GError **error)
{
  struct stat status;

  /* Without O_NONBLOCK, a named pipe would wait for its writer, and could not be cancelled. */
  self->fd = g_str_equal (path, "-") ? fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                     : open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (self->fd < 0 || fstat (self->fd, &status) != 0)
    return refuse (errno, error);
  if (S_ISDIR (status.st_mode))
    return refuse (EISDIR, error);

  *self = (MoraineProfileFile){ status.st_dev,
                                status.st_ino,
                                S_ISREG (status.st_mode) ? status.st_mtime : 0,
                                self->fd,
                                S_ISREG (status.st_mode) && lseek (self->fd, 0, SEEK_CUR) == 0,
                                status.st_size,
                                get_modified (&status) };
  return TRUE;
}

void
moraine_profile_file_close (MoraineProfileFile *self)
{
  if (self->fd >= 0)
    close (g_steal_fd (&self->fd));
}

/* Of the start and the end of what is known of the file. */
static guint
take_fingerprint (const MoraineProfileFile *self)
{
  char text[2 * FINGERPRINT_SIZE] = { 0 };
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, sizeof text);
  gsize size = MIN (self->size, FINGERPRINT_SIZE);

  if (pread (self->fd, text, size, 0) < 0 ||
      pread (self->fd, text + size, size, (off_t) (self->size - size)) < 0)
    return 0;
  return g_bytes_hash (bytes);
}

void
moraine_profile_file_measure (MoraineProfileFile *self)
{
  struct stat status;

  if (fstat (self->fd, &status) == 0)
    {
      self->size = status.st_size;
      self->modified = get_modified (&status);
    }
  self->fingerprint = take_fingerprint (self);
}

gboolean
moraine_profile_file_has_changed (const MoraineProfileFile *self)
{
  struct stat status;

  if (!self->is_in_place)
    return FALSE;
  if (fstat (self->fd, &status) != 0 || (guint64) status.st_size < self->size)
    return TRUE;
  if ((guint64) status.st_size == self->size)
    return get_modified (&status) != self->modified;
  return take_fingerprint (self) != self->fingerprint;
}

gboolean
moraine_profile_file_is_at (const MoraineProfileFile *self, const char *path)
{
  struct stat status;

  return stat (path, &status) == 0 && status.st_dev == self->device &&
         status.st_ino == self->inode && (guint64) status.st_size == self->size &&
         get_modified (&status) == self->modified;
}
