#include "recorder/output-name.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/error.h"
#include "reader/open/reader.h"
#include "reader/recording-lock.h"
#include "recorder/launch.h"
#include "writer/atomic-file.h"

/* The file may not exist yet, so the name is a byte of its folder, which each recorder locks. A
 * folder can have only locks that are shared: the first to find no other has the name. */
static gboolean
lock_name (const char *path, int *lock)
{
  g_autofree char *target = realpath (path, NULL);
  g_autofree char *folder = g_path_get_dirname (target != NULL ? target : path);
  g_autofree char *name = g_path_get_basename (target != NULL ? target : path);
  struct flock own = { .l_type = F_RDLCK, .l_start = g_str_hash (name), .l_len = 1 };
  struct flock other = { .l_type = F_WRLCK, .l_start = own.l_start, .l_len = 1 };
  gboolean is_taken;

  /* A folder may allow writing and not reading. Then only the file's own lock is left. */
  if ((*lock = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
    return TRUE;
  for (guint tries = 0; flock (*lock, LOCK_EX | LOCK_NB) != 0 && tries < 20; tries++)
    g_usleep (5 * G_TIME_SPAN_MILLISECOND);
  fcntl (*lock, F_OFD_SETLK, &own);
  is_taken = fcntl (*lock, F_OFD_GETLK, &other) == 0 && other.l_type != F_UNLCK;
  flock (*lock, LOCK_UN);
  return !is_taken;
}

gboolean
moraine_output_name_take (const char *path, int *lock, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *folder = g_path_get_dirname (path);
  gboolean exists = g_file_test (path, G_FILE_TEST_EXISTS);
  const char *cause = NULL;

  if (g_str_equal (path, "-") || moraine_atomic_file_is_stream (file) ||
      (exists && !g_file_test (path, G_FILE_TEST_IS_REGULAR)))
    cause = _ ("a recording needs an ordinary file");
  else if (access (folder, W_OK | X_OK) != 0 || (exists && access (path, W_OK) != 0))
    cause = g_strerror (errno);
  else if (!g_file_test (folder, G_FILE_TEST_IS_DIR))
    cause = g_strerror (ENOTDIR);
  else if (moraine_recording_lock_is_held (path) || (lock != NULL && !lock_name (path, lock)))
    cause = _ ("another recording is being written to this file");
  else
    return TRUE;
  g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE, cause);
  moraine_error_locate (error, path, 0);
  return FALSE;
}

static gboolean
is_named_by (const struct stat *file, const MoraineRecordRequest *request, const char *word)
{
  g_autofree char *path = moraine_launch_resolve (request, word);
  struct stat status;

  return stat (path, &status) == 0 && status.st_dev == file->st_dev &&
         status.st_ino == file->st_ino;
}

static gboolean
is_profile (const char *path)
{
  g_autoptr (MoraineProfile) profile =
      moraine_reader_open (path, NULL, &(MoraineReadOptions){ 0 }, NULL);

  return profile != NULL;
}

gboolean
moraine_output_name_spares_program (const MoraineRecordRequest *request, const char *program,
                                    GError **error)
{
  struct stat file;
  gboolean is_used;

  if (request->output == NULL || stat (request->output, &file) != 0)
    return TRUE;
  is_used = (file.st_mode & S_IXUSR) != 0;
  for (char **word = request->command; word != NULL && *word != NULL; word++)
    is_used |= is_named_by (&file, request, *word);
  if ((program == NULL || !is_named_by (&file, request, program)) &&
      (!is_used || file.st_size == 0 || is_profile (request->output)))
    return TRUE;
  g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                       _ ("this is a program, or a file that the command names; the recording "
                          "would overwrite it"));
  moraine_error_locate (error, request->output, 0);
  return FALSE;
}

GStrv
moraine_output_name_list_others (const char *path, const char *const *own)
{
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *base = g_path_get_basename (path);
  g_autoptr (GDir) folder = g_dir_open (parent, 0, NULL);
  g_autoptr (GStrvBuilder) others = g_strv_builder_new ();

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    if (g_str_has_prefix (name, base) &&
        g_regex_match_simple ("^\\.[0-9]+$", name + strlen (base), G_REGEX_RAW, 0))
      {
        g_autofree char *other = g_strconcat (path, name + strlen (base), NULL);

        if (!g_strv_contains (own, other))
          g_strv_builder_add (others, other);
      }
  return g_strv_builder_end (others);
}
