#include "recorder/work-folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/error.h"
#include "model/run.h"
#include "recorder/descriptor.h"
#include "recorder/helper.h"
#include "recorder/launch.h"

#define NAME MORAINE_RECORDING_MARK "XXXXXX"
#define INNER "run"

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

/* Follows no link. */
static void
remove_folder (int parent, const char *path)
{
  DIR *folder = NULL;
  int fd = openat (parent, path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);

  if (fd < 0 || (folder = fdopendir (fd)) == NULL)
    return;
  for (const struct dirent *entry; (entry = readdir (folder)) != NULL;)
    if (unlinkat (dirfd (folder), entry->d_name, 0) != 0 && g_str_equal (entry->d_name, INNER))
      remove_folder (dirfd (folder), INNER);
  closedir (folder);
  unlinkat (parent, path, AT_REMOVEDIR);
}

void
moraine_work_folder_remove (const char *path)
{
  remove_folder (AT_FDCWD, path);
}

void
moraine_work_folder_close_input (MoraineWorkFolder *self)
{
  moraine_descriptor_close (&self->stream_input);
}

void
moraine_work_folder_leave (MoraineWorkFolder *self)
{
  moraine_work_folder_close_input (self);
  if (self->guard < 0 || poll (&(struct pollfd){ self->stream }, 1, 0) > 0)
    moraine_work_folder_remove (self->path);
  moraine_descriptor_close (&self->guard);
  moraine_descriptor_close (&self->stream);
  moraine_descriptor_close (&self->inner_fd);
  moraine_descriptor_close (&self->lock);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->inner, g_free);
  g_clear_pointer (&self->inner_as_seen, g_free);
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
        {
          remove_folder (AT_FDCWD, path);
          close (fd);
        }
    }
}

int
moraine_work_folder_get_log_number (void)
{
  return moraine_launch_get_top_number ();
}

char *
moraine_work_folder_get_pipe_prefix (const char *path)
{
  return g_build_filename (path, INNER, MORAINE_WORK_FOLDER_PIPES, NULL);
}

/* Massif writes its options, and so the path of its output, into each profile. The folder's unique
 * name in that path tells which profiles are of one recording. A path through /proc would lack the
 * name, so the inner folder gets a symbolic link to "." that has it, and the path goes through
 * that. */
static gboolean
furnish (MoraineWorkFolder *self, gboolean is_inherited)
{
  const char *name = strrchr (self->path, '/') + 1;

  self->inner = g_build_filename (self->path, INNER, NULL);
  self->inner_as_seen = is_inherited
                            ? g_strdup_printf ("/proc/thread-self/fd/%d/%s",
                                               moraine_work_folder_get_log_number () - 1, name)
                            : g_strdup (self->inner);
  if ((self->lock = lock (self->path)) < 0 || mkdir (self->inner, 0700) != 0)
    return FALSE;
  return !is_inherited ||
         ((self->inner_fd = open (self->inner, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) >= 0 &&
          fchmod (self->inner_fd, ACCESSPERMS) == 0 && symlinkat (".", self->inner_fd, name) == 0);
}

static gboolean
start_guard (MoraineWorkFolder *self, GError **error)
{
  g_autofree char *guard = moraine_helper_find ("moraine-guard", error);
  g_auto (GStrv) environment = moraine_helper_make_environment ();
  int ends[2];

  if (guard == NULL || !g_unix_open_pipe (ends, FD_CLOEXEC, error))
    return FALSE;
  self->stream = ends[0];
  self->stream_input = ends[1];
  return g_spawn_async_with_pipes_and_fds (
      "/", (const char *[]){ guard, self->path, NULL }, (const char *const *) environment,
      G_SPAWN_CLOEXEC_PIPES | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
      moraine_helper_leave_terminal, NULL, -1, -1, -1, (int[]){ self->stream, self->lock },
      (int[]){ MORAINE_WORK_FOLDER_GUARDED_STREAM, MORAINE_WORK_FOLDER_GUARDED_STREAM + 1 }, 2,
      NULL, &self->guard, NULL, NULL, error);
}

gboolean
moraine_work_folder_create (MoraineWorkFolder *self, gboolean is_attached, GError **error)
{
  const char *parent = g_get_tmp_dir ();
  g_autofree char *path = NULL;

  if (!g_path_is_absolute (parent) || strpbrk (parent, " \t\n:%$") != NULL)
    parent = "/tmp";
  remove_abandoned (parent);
  path = g_build_filename (parent, NAME, NULL);
  *self = (MoraineWorkFolder){ g_strdup (g_mkdtemp (path)),
                               .stream = -1,
                               .stream_input = -1,
                               .inner_fd = -1,
                               .lock = -1,
                               .guard = -1 };
  if (self->path == NULL || !furnish (self, geteuid () == 0 && !is_attached))
    {
      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (errno),
                   _ ("cannot make a temporary folder: %s"), g_strerror (errno));
      moraine_error_locate (error, parent, 0);
    }
  else if (is_attached || start_guard (self, error))
    {
      return TRUE;
    }
  if (self->path != NULL)
    moraine_work_folder_leave (self);
  return FALSE;
}

void
moraine_work_folder_open_up (const MoraineWorkFolder *self, const char *name)
{
  g_autofree char *path = g_build_filename (self->inner, name, NULL);
  struct stat status;

  if (lstat (path, &status) == 0 && status.st_nlink == 1)
    fchmodat (AT_FDCWD, path, self->inner_fd >= 0 ? DEFFILEMODE : 0600, AT_SYMLINK_NOFOLLOW);
}
