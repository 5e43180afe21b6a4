#include "writer/atomic-file.h"

#include <gio/gfiledescriptorbased.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/error.h"
#include "reader/open/siblings.h"

gboolean
moraine_atomic_file_is_stream (GFile *file)
{
  const char *path = g_file_peek_path (file);

  return (path != NULL &&
          g_regex_match_simple ("^/(dev/std(out|err)|(dev|proc/self)/fd/\\d+)$", path, 0, 0)) ||
         g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_SPECIAL;
}

/* GIO replaces a file in one step, but overwrites in place what it reaches through a link. */
static GFile *
follow_links (GFile *file)
{
  g_autofree char *path =
      g_file_peek_path (file) != NULL ? realpath (g_file_peek_path (file), NULL) : NULL;

  return path != NULL ? g_file_new_for_path (path) : g_object_ref (file);
}

/* Asked to keep a file's owner or its other names, GIO empties it and writes in place. So it makes
 * a new file, wherever the folder allows that, which then gets what it can of the earlier one's. */
static GOutputStream *
open_file (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) target = follow_links (file);
  const char *path = g_file_peek_path (target);
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;
  struct stat earlier;
  GFileOutputStream *stream;
  int fd;

  if (moraine_atomic_file_is_stream (file))
    return G_OUTPUT_STREAM (g_file_append_to (file, G_FILE_CREATE_NONE, cancellable, error));
  if (path == NULL || stat (path, &earlier) != 0 || access (folder, W_OK) != 0)
    return G_OUTPUT_STREAM (
        g_file_replace (target, NULL, FALSE, G_FILE_CREATE_NONE, cancellable, error));

  stream = g_file_replace (target, NULL, FALSE,
                           G_FILE_CREATE_REPLACE_DESTINATION | G_FILE_CREATE_PRIVATE, cancellable,
                           error);
  fd = stream != NULL ? g_file_descriptor_based_get_fd (G_FILE_DESCRIPTOR_BASED (stream)) : -1;
  if (fchown (fd, earlier.st_uid, earlier.st_gid) != 0 && fchown (fd, -1, earlier.st_gid) != 0)
    earlier.st_mode &= ~S_IRWXG;
  fchmod (fd, earlier.st_mode & ACCESSPERMS);
  return G_OUTPUT_STREAM (stream);
}

static void
abandon (GOutputStream *stream, GFile *file, gboolean is_new)
{
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  g_autoptr (GFile) target = follow_links (file);

  /* A close that is cancelled leaves the earlier file in its place. */
  g_cancellable_cancel (cancelled);
  g_output_stream_close (stream, cancelled, NULL);
  if (is_new)
    g_file_delete (target, NULL, NULL);
}

/* The other processes of its run count as the profile. */
static gboolean
is_of_profile (const struct stat *status, const MoraineProfile *profile)
{
  g_auto (GStrv) siblings =
      profile->path != NULL ? moraine_siblings_find (profile, profile->path, NULL) : NULL;
  struct stat other;

  for (char **path = siblings; path != NULL && *path != NULL; path++)
    if (stat (*path, &other) == 0 && other.st_dev == status->st_dev &&
        other.st_ino == status->st_ino)
      return TRUE;
  return moraine_profile_file_is_same (&profile->file,
                                       &(MoraineProfileFile){ status->st_dev, status->st_ino });
}

static gboolean
spares_inputs (const MoraineFileContents *contents, GError **error)
{
  const char *path = g_file_peek_path (contents->file);
  struct stat status;

  if (path == NULL || stat (path, &status) != 0 || !S_ISREG (status.st_mode))
    return TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (contents->inputs); i++)
    if (contents->inputs[i] != NULL && is_of_profile (&status, contents->inputs[i]))
      {
        g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                             _ ("this is the profile itself, which is never written to"));
        moraine_error_locate (error, contents->inputs[i]->name, 0);
        return FALSE;
      }
  return TRUE;
}

gboolean
moraine_atomic_file_write (const MoraineFileContents *contents, GCancellable *cancellable,
                           GError **error)
{
  g_autofree char *name = g_file_get_parse_name (contents->file);
  g_autoptr (GFile) target = follow_links (contents->file);
  /* A link that leads nowhere cannot be followed, and its file is new too. */
  gboolean is_new =
      g_file_query_file_type (target, G_FILE_QUERY_INFO_NONE, NULL) == G_FILE_TYPE_SYMBOLIC_LINK ||
      !g_file_query_exists (target, NULL);
  g_autoptr (GOutputStream) stream = NULL;
  g_auto (MoraineOutput) output = { 0 };

  if (!spares_inputs (contents, error) ||
      (stream = open_file (contents->file, cancellable, error)) == NULL)
    return FALSE;

  moraine_output_init (&output, stream);
  output.cancellable = cancellable;
  if (contents->write (&output, contents->data, error))
    {
      if (moraine_output_flush (&output, error) &&
          g_output_stream_close (stream, cancellable, error))
        return TRUE;
      moraine_error_locate (error, name, 0);
    }
  abandon (stream, contents->file, is_new);
  return FALSE;
}

gboolean
moraine_atomic_file_put_bytes (MoraineOutput *output, gconstpointer bytes, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data ((GBytes *) bytes, &size);

  g_string_append_len (output->text, data, (gssize) size);
  return TRUE;
}
