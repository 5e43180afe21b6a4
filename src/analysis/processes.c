#include "analysis/processes.h"

#include "reader/open/probe.h"
#include "reader/open/reader.h"
#include "reader/open/siblings.h"

/* The others have its name, and a number. */
static gboolean
is_child (const char *path, const char *first)
{
  return g_str_has_prefix (path, first) && path[strlen (first)] == '.';
}

/* NULL unless @path is the first of a recording. */
static GStrv
list_children (const char *path)
{
  g_autoptr (MoraineProfile) profile = moraine_probe_header (path);
  g_autofree char *name = g_path_get_basename (path);
  g_auto (GStrv) siblings = profile != NULL && profile->run.was_recorded
                                ? moraine_siblings_find (profile, path, NULL)
                                : NULL;

  for (char **sibling = siblings; sibling != NULL && *sibling != NULL; sibling++)
    if (!is_child (strrchr (*sibling, '/') + 1, name))
      return NULL;
  return g_steal_pointer (&siblings);
}

static guint64
read_peak (const char *path)
{
  g_autoptr (MoraineProfile) profile =
      moraine_reader_open (path, NULL, &(MoraineReadOptions){ 0 }, NULL);

  return profile != NULL ? profile->timeline->totals[profile->timeline->peak] : 0;
}

char *
moraine_processes_find_largest (const char *path)
{
  g_auto (GStrv) children = list_children (path);
  guint64 most = children != NULL && *children != NULL ? read_peak (path) : 0;

  for (char **child = children; child != NULL && *child != NULL; child++)
    {
      guint64 peak = read_peak (*child);

      path = peak > most ? *child : path;
      most = MAX (most, peak);
    }
  return g_strdup (path);
}

GPtrArray *
moraine_processes_keep_largest (GPtrArray *paths, guint least)
{
  guint n_recordings = 0;
  GPtrArray *kept = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < paths->len; i++)
    {
      g_auto (GStrv) children = list_children (paths->pdata[i]);
      const char *first = paths->pdata[i];

      n_recordings += children != NULL;
      g_ptr_array_add (kept, moraine_processes_find_largest (first));
      while (children != NULL && *children != NULL && i + 1 < paths->len &&
             is_child (paths->pdata[i + 1], first))
        i++;
    }
  g_ptr_array_unref (n_recordings >= least ? paths : kept);
  return n_recordings >= least ? kept : paths;
}
