#include "analysis/source-finder.h"

#include <dirent.h>
#include <glib/gi18n.h>
#include <sys/stat.h>

#include "model/error.h"

/* For each folder that is searched. Nearer files are listed first. */
#define MAX_ENTRIES 200000
#define MAX_LEVELS 12

#define MAX_TIES 20

struct _MoraineSourceFinder
{
  GStrv folders;
  GHashTable *files; /* by name: an array of paths. NULL until they are needed. */
};

GStrv
moraine_source_finder_list_folders (const char *profile_path, const char *const *added)
{
  g_autoptr (GStrvBuilder) folders = g_strv_builder_new ();
  g_autofree char *beside = profile_path != NULL ? g_path_get_dirname (profile_path) : NULL;

  if (beside != NULL)
    g_strv_builder_add (folders, beside);
  if (added != NULL)
    g_strv_builder_addv (folders, (const char **) added);
  g_strv_builder_add (folders, ".");
  return g_strv_builder_end (folders);
}

MoraineSourceFinder *
moraine_source_finder_new (const char *const *folders)
{
  MoraineSourceFinder *self = g_new0 (MoraineSourceFinder, 1);

  self->folders = g_strdupv ((GStrv) folders);
  return self;
}

void
moraine_source_finder_free (MoraineSourceFinder *self)
{
  g_strfreev (self->folders);
  g_clear_pointer (&self->files, g_hash_table_unref);
  g_free (self);
}

static void
add_file (MoraineSourceFinder *self, const char *name, char *path)
{
  GPtrArray *paths = g_hash_table_lookup (self->files, name);

  if (paths == NULL)
    g_hash_table_insert (self->files, g_strdup (name),
                         paths = g_ptr_array_new_with_free_func (g_free));
  g_ptr_array_add (paths, path);
}

/* Hidden folders and links to folders are not entered. */
static void
list_folder (MoraineSourceFinder *self, const char *folder, GPtrArray *inner, guint *n_entries)
{
  DIR *listing = opendir (folder);

  for (const struct dirent *entry;
       listing != NULL && ++*n_entries <= MAX_ENTRIES && (entry = readdir (listing)) != NULL;)
    if (*entry->d_name != '.')
      {
        char *path = g_build_filename (folder, entry->d_name, NULL);
        struct stat status;

        if (entry->d_type == DT_DIR ||
            (entry->d_type == DT_UNKNOWN && lstat (path, &status) == 0 && S_ISDIR (status.st_mode)))
          g_ptr_array_add (inner, path);
        else
          add_file (self, entry->d_name, path);
      }
  if (listing != NULL)
    closedir (listing);
}

static void
list_files_under (MoraineSourceFinder *self, const char *top, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  guint n_entries = 0;

  g_ptr_array_add (folders, g_canonicalize_filename (top, NULL));
  for (guint level = 0, next = 0; level < MAX_LEVELS; level++)
    for (guint end = folders->len; next < end; next++)
      if (n_entries < MAX_ENTRIES && !g_cancellable_is_cancelled (cancellable))
        list_folder (self, folders->pdata[next], folders, &n_entries);
}

/* How many of the last parts of the two paths are the same. */
static guint
count_shared_parts (const char *path, const char *name)
{
  g_auto (GStrv) first = g_strsplit (path, "/", -1);
  g_auto (GStrv) second = g_strsplit (name, "/", -1);
  guint n_first = g_strv_length (first);
  guint n_second = g_strv_length (second);
  guint n = 0;

  while (n < MIN (n_first, n_second) &&
         g_str_equal (first[n_first - 1 - n], second[n_second - 1 - n]))
    n++;
  return n;
}

/* Copies of one text are no tie. */
static gboolean
is_same_file (gconstpointer a, gconstpointer b)
{
  g_autofree char *first = moraine_source_finder_read (a, NULL, NULL);
  g_autofree char *second = moraine_source_finder_read (b, NULL, NULL);

  return g_strcmp0 (first, second) == 0;
}

static void
add_best_paths (GPtrArray *best, const GPtrArray *paths, const char *name)
{
  guint most = 0;

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    {
      guint n_shared = count_shared_parts (paths->pdata[i], name);

      if (n_shared < most || !g_file_test (paths->pdata[i], G_FILE_TEST_IS_REGULAR))
        continue;
      if (n_shared > most)
        g_ptr_array_set_size (best, 0);
      most = n_shared;
      if (best->len < MAX_TIES &&
          !g_ptr_array_find_with_equal_func (best, paths->pdata[i], is_same_file, NULL))
        g_ptr_array_add (best, g_strdup (paths->pdata[i]));
    }
}

GStrv
moraine_source_finder_find (MoraineSourceFinder *self, const char *name, GCancellable *cancellable)
{
  GPtrArray *best = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *base = g_path_get_basename (name);

  if (g_path_is_absolute (name) && g_file_test (name, G_FILE_TEST_IS_REGULAR))
    {
      g_ptr_array_add (best, g_strdup (name));
    }
  else
    {
      if (self->files == NULL)
        {
          self->files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                               (GDestroyNotify) g_ptr_array_unref);
          for (char **folder = self->folders; *folder != NULL; folder++)
            list_files_under (self, *folder, cancellable);
        }
      add_best_paths (best, g_hash_table_lookup (self->files, base), name);
    }
  g_ptr_array_add (best, NULL);
  return (GStrv) g_ptr_array_free (best, FALSE);
}

static char *
refuse (const char *path, const char *cause, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_LIMIT, cause);
  moraine_error_locate (error, name, 0);
  return NULL;
}

/* A file of /proc is regular, has no size and may never end, so an empty one is not opened. */
char *
moraine_source_finder_read (const char *path, gint64 *modified, GError **error)
{
  g_autofree char *too_large = g_strdup_printf (
      _ ("this is larger than the limit of %d MiB for a source file"), MORAINE_MAX_SOURCE_MIB);
  g_autofree char *bytes = NULL;
  struct stat status;
  gsize length;

  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode) || status.st_size == 0)
    return refuse (path, _ ("this is not a source file"), error);
  if (status.st_size > MORAINE_MAX_SOURCE_MIB << 20)
    return refuse (path, too_large, error);
  if (!g_file_get_contents (path, &bytes, &length, error))
    return NULL;
  if (memchr (bytes, '\0', length) != NULL)
    return refuse (path, _ ("this is not a source file"), error);
  if (modified != NULL)
    *modified = status.st_mtime;
  return g_utf8_make_valid (bytes + (g_str_has_prefix (bytes, "\xEF\xBB\xBF") ? 3 : 0), -1);
}
