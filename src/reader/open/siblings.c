#include "reader/open/siblings.h"

#include "reader/open/probe.h"

/* Plain Massif marks no run. Its files count as one run's if they were written within so many
 * seconds, or within fewer if they have the same command, which a second run has too. */
#define NEAR 10
#define NEAR_FOR_FORK 1

/* The length of a file's name without the numbers at its end. */
static gsize
measure_stem (const char *name)
{
  gsize length = strlen (name);

  for (gsize end = length; end > 0 && (g_ascii_isdigit (name[end - 1]) || name[end - 1] == '.');
       end--)
    if (name[end - 1] == '.')
      length = end - 1;
  return length;
}

static gboolean
is_sibling (const MoraineProfile *profile, const char *path)
{
  g_autoptr (MoraineProfile) other = moraine_probe_header (path);

  if (other == NULL || moraine_profile_file_is_same (&profile->file, &other->file) ||
      !g_str_equal (other->run.options, profile->run.options))
    return FALSE;
  return profile->run.was_recorded ||
         ABS (other->file.written - profile->file.written) <=
             (g_str_equal (other->run.command, profile->run.command) ? NEAR_FOR_FORK : NEAR);
}

GStrv
moraine_siblings_find (const MoraineProfile *profile, const char *path, GCancellable *cancellable)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *own = g_path_get_basename (path);
  g_autoptr (GDir) folder =
      profile->file.written != 0 && profile->file.is_in_place ? g_dir_open (parent, 0, NULL) : NULL;
  gsize stem = measure_stem (own);

  for (const char *name; folder != NULL && !g_cancellable_is_cancelled (cancellable) &&
                         (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *other = g_build_filename (parent, name, NULL);

      if (measure_stem (name) == stem && strncmp (name, own, stem) == 0 &&
          !g_str_equal (name, own) && is_sibling (profile, other))
        g_strv_builder_add (paths, other);
    }
  return g_strv_builder_end (paths);
}
