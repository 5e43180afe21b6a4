#include "recorder/work-folder.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/error.h"
#include "model/run.h"

#define NAME MORAINE_RECORDING_MARK "XXXXXX"

/* A folder that is newer than this may be about to be locked. */
#define LEAST_AGE_SECONDS 5

static int
lock (const char *path)
{
  int fd = open (path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);

  if (fd >= 0 && flock (fd, LOCK_EX | LOCK_NB) != 0)
    close (g_steal_fd (&fd));
  return fd;
}

void
moraine_work_folder_remove (MoraineWorkFolder *self)
{
  g_autoptr (GDir) folder = g_dir_open (self->path, 0, NULL);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    unlinkat (self->lock, name, 0);
  rmdir (self->path);
  close (self->lock);
  g_clear_pointer (&self->path, g_free);
}

static void
remove_abandoned (const char *parent)
{
  g_autoptr (GDir) folder = g_dir_open (parent, 0, NULL);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *path = g_build_filename (parent, name, NULL);
      struct stat status;
      int fd;

      if (g_pattern_match_simple (MORAINE_RECORDING_MARK "??????", name) &&
          lstat (path, &status) == 0 && status.st_uid == geteuid () &&
          status.st_mtime + LEAST_AGE_SECONDS < g_get_real_time () / G_USEC_PER_SEC &&
          (fd = lock (path)) >= 0)
        moraine_work_folder_remove (&(MoraineWorkFolder){ g_steal_pointer (&path), fd });
    }
}

gboolean
moraine_work_folder_create (MoraineWorkFolder *self, GError **error)
{
  const char *parent = g_get_tmp_dir ();
  g_autofree char *path = NULL;

  if (!g_path_is_absolute (parent) || strpbrk (parent, " \t\n%") != NULL)
    parent = "/tmp";
  remove_abandoned (parent);
  path = g_build_filename (parent, NAME, NULL);
  if (g_mkdtemp (path) == NULL)
    {
      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (errno),
                   _ ("cannot make a temporary folder: %s"), g_strerror (errno));
      moraine_error_locate (error, parent, 0);
      return FALSE;
    }
  self->lock = lock (path);
  self->path = g_steal_pointer (&path);
  return TRUE;
}
