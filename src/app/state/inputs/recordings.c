#include "app/state/inputs/recordings.h"

#include <string.h>

#define MOST_LISTED 20

static char *
get_top (void)
{
  return g_build_filename (g_get_user_data_dir (), "moraine", "recordings", NULL);
}

char *
moraine_recordings_choose_path (const char *command, MoraineEngineKind engine)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *date = g_date_time_format (now, "%Y-%m-%d-%H%M%S");
  g_autofree char *top = get_top ();
  g_autofree char *program = moraine_run_get_program (command);

  for (guint n = 1;; n++)
    {
      g_autofree char *name = n > 1 ? g_strdup_printf ("%s-%s-%u", program, date, n)
                                    : g_strconcat (program, "-", date, NULL);
      g_autofree char *folder = g_build_filename (top, name, NULL);
      g_autofree char *file =
          g_strconcat (name, engine == MORAINE_ENGINE_MASSIF ? ".massif" : ".heaptrack.zst", NULL);

      if (!g_file_test (folder, G_FILE_TEST_EXISTS))
        return g_build_filename (folder, file, NULL);
    }
}

gboolean
moraine_recordings_contain (const char *path)
{
  g_autofree char *top = get_top ();
  g_autofree char *folder = g_path_get_dirname (path != NULL ? path : "");
  g_autofree char *above = g_path_get_dirname (folder);

  return g_str_equal (above, top);
}

gboolean
moraine_recordings_has_several (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  guint n = 0;

  while (files != NULL && g_dir_read_name (files) != NULL)
    n++;
  return n > 1;
}

static char *
get_program (const char *folder)
{
  g_auto (GStrv) parts =
      g_regex_split_simple ("-\\d{4}-\\d\\d-\\d\\d-\\d{6}(?:-\\d+)?$", folder, G_REGEX_RAW, 0);

  return g_strdup (*parts);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strverscmp (*(const char *const *) a, *(const char *const *) b);
}

GStrv
moraine_recordings_list_like (const char *path)
{
  g_autofree char *top = get_top ();
  g_autofree char *own = g_path_get_dirname (path);
  g_autofree char *program = get_program (own);
  g_autoptr (GDir) listing = g_dir_open (top, 0, NULL);
  GPtrArray *folders = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *folder = g_build_filename (top, name, NULL);
      g_autofree char *other = get_program (folder);

      if (g_str_equal (other, program))
        g_ptr_array_add (folders, g_steal_pointer (&folder));
    }
  g_ptr_array_sort (folders, compare_names);
  for (guint i = folders->len - MIN (folders->len, MOST_LISTED); i-- > 0;)
    if (!g_str_equal (folders->pdata[i], own))
      g_ptr_array_remove_index (folders, i);
  return (GStrv) g_ptr_array_free (folders, FALSE);
}
