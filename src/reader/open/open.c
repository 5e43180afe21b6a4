#include "reader/open/open.h"

#include <gio/gunixinputstream.h>

#include "reader/massif/massif-profile.h"
#include "reader/massif/read-in-steps.h"
#include "reader/open/format-probe.h"
#include "reader/open/imported-profiles.h"
#include "reader/open/merged-files.h"

/* Returns FALSE on failure. Otherwise @file has been read, unless it sets a stream @to_import. */
static gboolean
read_in_place (MoraineProfile *file, GInputStream **to_import, MoraineSurvey *survey,
               const MoraineReadOptions *options, GError **error)
{
  GError *failure = NULL;

  if (file->file.is_in_place && options->nth <= 1 &&
      moraine_massif_profile_read (file, survey, options, &failure))
    return TRUE;

  if (failure != NULL)
    g_propagate_error (error, failure);
  else
    *to_import = g_unix_input_stream_new (file->file.fd, FALSE);
  return failure == NULL;
}

static MoraineProfile *
open_parts (MoraineSurvey *survey, const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineProfile) self = NULL;

  for (const char *const *path = options->parts; *path != NULL; path++)
    {
      MoraineProfile *part =
          moraine_profile_open (*path, NULL, &(MoraineReadOptions){ options->cancellable }, error);

      if (part == NULL)
        return NULL;
      self = moraine_merged_add (self, part, *path);
    }
  return moraine_merged_finish (self, options, error) &&
                 (survey == NULL || moraine_profile_survey (self, survey, options, error))
             ? g_steal_pointer (&self)
             : NULL;
}

MoraineProfile *
moraine_profile_open (const char *path, MoraineSurvey *survey, const MoraineReadOptions *options,
                      GError **error)
{
  g_autoptr (MoraineProfile) file = NULL;
  g_autoptr (GInputStream) stream = NULL;

  if (options->parts != NULL)
    return open_parts (survey, options, error);
  if ((file = moraine_probe (path, error)) == NULL ||
      !read_in_place (file, &stream, survey, options, error))
    return NULL;
  return stream != NULL ? moraine_imported_choose (file, stream, survey, options, error)
                        : g_steal_pointer (&file);
}

MoraineProfile *
moraine_profile_open_stream (GInputStream *stream, const char *name, MoraineSurvey *survey,
                             const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineProfile) file = moraine_profile_new (name);

  return moraine_imported_choose (file, stream, survey, options, error);
}

gboolean
moraine_profile_open_each (const char *path, GInputStream *stream, MoraineProfileFunc func,
                           gpointer data, const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineProfile) file =
      stream != NULL ? moraine_profile_new (path) : moraine_probe (path, error);
  g_autoptr (GInputStream) to_import = stream != NULL ? g_object_ref (stream) : NULL;

  if (file == NULL || (stream == NULL && !read_in_place (file, &to_import, NULL, options, error)))
    return FALSE;
  if (to_import != NULL)
    return moraine_imported_open_each (file, to_import, func, data, options, error);

  func (data, file, NULL);
  return TRUE;
}

MoraineProfile *
moraine_profile_open_sample (const char *path, guint64 least_size, MoraineSurvey *survey,
                             const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineProfile) self =
      options->nth <= 1 && options->parts == NULL ? moraine_probe_header (path) : NULL;

  return self != NULL && self->file.size > least_size &&
                 moraine_steps_sample (self, survey, options, error)
             ? g_steal_pointer (&self)
             : NULL;
}

MoraineProfile *
moraine_profile_read_on (const MoraineProfile *profile, guint64 n_bytes, MoraineSurvey *survey,
                         const MoraineReadOptions *options, GError **error)
{
  return moraine_steps_read_on (profile, n_bytes, survey, options, error);
}
