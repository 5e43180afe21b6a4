#include "recorder/work-folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/error.h"
#include "model/run.h"

#define NAME MORAINE_RECORDING_MARK "XXXXXX"
#define INNER "run"

/* Valgrind keeps all descriptors from the program's limit on, and raises that a little at each
 * exec.
 */
#define ROOM_ABOVE_LIMIT 1024

#define MOST_LOG (64 << 10)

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
moraine_work_folder_remove (MoraineWorkFolder *self)
{
  remove_folder (AT_FDCWD, self->path);
  close (self->lock);
  close (self->log);
  if (self->inner_fd >= 0)
    close (self->inner_fd);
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

/* The link puts the folder's name in Massif's options, by which a run's files know each other. */
static gboolean
furnish (MoraineWorkFolder *self, gboolean is_inherited)
{
  const char *name = strrchr (self->path, '/') + 1;
  struct rlimit files;

  getrlimit (RLIMIT_NOFILE, &files);
  self->log_number = (int) MIN (files.rlim_max, files.rlim_cur + ROOM_ABOVE_LIMIT) - 1;
  self->inner = g_build_filename (self->path, INNER, NULL);
  self->inner_as_seen =
      is_inherited ? g_strdup_printf ("/proc/thread-self/fd/%d/%s", self->log_number - 1, name)
                   : g_strdup (self->inner);
  self->inner_fd = -1;
  self->log = openat (self->lock, "log", O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  if (self->log < 0 || mkdir (self->inner, 0700) != 0)
    return FALSE;
  return !is_inherited ||
         ((self->inner_fd = open (self->inner, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) >= 0 &&
          fchmod (self->inner_fd, ACCESSPERMS) == 0 && symlinkat (".", self->inner_fd, name) == 0);
}

gboolean
moraine_work_folder_create (MoraineWorkFolder *self, gboolean is_attached, GError **error)
{
  const char *parent = g_get_tmp_dir ();
  g_autofree char *path = NULL;

  if (!g_path_is_absolute (parent) || strpbrk (parent, " \t\n%$") != NULL)
    parent = "/tmp";
  remove_abandoned (parent);
  path = g_build_filename (parent, NAME, NULL);
  if (g_mkdtemp (path) != NULL)
    {
      *self = (MoraineWorkFolder){ g_strdup (path), .lock = lock (path) };
      if (furnish (self, geteuid () == 0 && !is_attached))
        return TRUE;
    }
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (errno),
               _ ("cannot make a temporary folder: %s"), g_strerror (errno));
  moraine_error_locate (error, parent, 0);
  if (self->path != NULL)
    moraine_work_folder_remove (self);
  return FALSE;
}

void
moraine_work_folder_hand_down (const MoraineWorkFolder *self)
{
  struct rlimit files;

  getrlimit (RLIMIT_NOFILE, &files);
  setrlimit (RLIMIT_NOFILE, &(struct rlimit){ files.rlim_max, files.rlim_max });
  dup2 (self->log, self->log_number);
  if (self->inner_fd >= 0)
    dup2 (self->inner_fd, self->log_number - 1);
  setrlimit (RLIMIT_NOFILE, &files);
}

void
moraine_work_folder_open_up (const MoraineWorkFolder *self, const char *name)
{
  g_autofree char *path = g_build_filename (self->inner, name, NULL);
  struct stat status;

  if (lstat (path, &status) == 0 && status.st_nlink == 1)
    fchmodat (AT_FDCWD, path, self->inner_fd >= 0 ? DEFFILEMODE : 0600, AT_SYMLINK_NOFOLLOW);
}

char *
moraine_work_folder_read_log (MoraineWorkFolder *self)
{
  char *text = g_malloc (MOST_LOG + 1);
  gssize size = pread (self->log, text, MOST_LOG, self->log_read);

  size = MAX (size, 0);
  text[size] = '\0';
  self->log_read += size;
  return text;
}
