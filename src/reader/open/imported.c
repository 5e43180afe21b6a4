#include "reader/open/imported.h"

#include <glib/gi18n.h>

#include "model/error.h"
#include "reader/massif/massif-profile.h"
#include "reader/open/importer.h"

MoraineProfile *
moraine_imported_adopt (const MoraineImport *import, MoraineSurvey *survey,
                        const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineProfile) profile = moraine_profile_measure (import->profile, options->measure);

  if (profile->timeline == NULL
          ? !moraine_massif_profile_read_imported (profile, import->marked, survey, options, error)
          : survey != NULL && !moraine_profile_survey (profile, survey, options, error))
    return NULL;
  return g_steal_pointer (&profile);
}

static gboolean
is_about_contents (const GError *error)
{
  return error->domain == MORAINE_ERROR;
}

/* The profile that is wanted, and what has been learnt of the rest on the way to it. */
typedef struct
{
  MoraineImport import;
  guint nth; /* 0 until one is chosen */
  guint n_found;
  GError *failure;   /* the first */
  guint64 piece_end; /* the line after a piece that was passed over; or 0 */
} Choice;

static void
choice_clear (Choice *self)
{
  moraine_import_clear (&self->import);
  g_clear_error (&self->failure);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Choice, choice_clear)

static gboolean
is_settled (const Choice *self, const MoraineReadOptions *options)
{
  return self->nth > 0 && (options->nth > 0 || (!self->import.is_piece &&
                                                (self->import.next_line > 0 || self->n_found > 1)));
}

static void
choose (Choice *self, const MoraineProfile *file, MoraineImporter *importer,
        const MoraineReadOptions *options)
{
  while (!is_settled (self, options))
    {
      g_auto (MoraineImport) import = { 0 };
      g_autoptr (GError) error = NULL;
      gboolean is_wanted = options->nth > 0 ? self->n_found + 1 == options->nth : self->nth == 0;

      if (!moraine_importer_next (importer, &import, is_wanted, &error))
        {
          gboolean can_go_on = error != NULL && is_about_contents (error) && import.is_member;

          if (error != NULL && (self->failure == NULL || !is_about_contents (error)))
            {
              g_clear_error (&self->failure);
              self->failure = g_steal_pointer (&error);
            }
          if (can_go_on)
            continue;
          return;
        }
      self->n_found++;
      if (is_wanted || (options->nth == 0 && self->import.is_piece && !import.is_piece))
        {
          self->piece_end = self->import.next_line;
          moraine_import_clear (&self->import);
          self->import = import;
          self->nth = self->n_found;
          import = (MoraineImport){ 0 };
        }
    }
  if (self->failure == NULL && options->nth > 0 &&
      !moraine_importer_verify (importer, &self->failure))
    moraine_error_locate (&self->failure, file->name, 0);
}

/* A piece before a whole profile is a quotation, and not worth a warning. Before what is not
 * whole, it may be the end of a tree that belongs to it. */
static void
warn_of_the_rest (Choice *self, const MoraineReadOptions *options)
{
  MoraineImport *import = &self->import;

  if (self->failure != NULL)
    moraine_warnings_add (import->profile->warnings, 0, TRUE, g_strdup (self->failure->message));
  if (options->nth > 0 || options->lists_others)
    return;
  if (self->piece_end > 0 && import->profile->warnings->len > 0)
    moraine_warnings_add (import->profile->warnings, self->piece_end, TRUE,
                          g_strdup (_ ("the part of a tree before this line is left out; "
                                       "--profile=1 shows it")));
  if (import->next_line > 0)
    moraine_warnings_add (import->profile->warnings, import->next_line, TRUE,
                          g_strdup (_ ("another profile begins here; only what comes before it is "
                                       "shown, and --profile picks another")));
  else if (self->n_found > self->nth)
    moraine_warnings_add (import->profile->warnings, 0, TRUE,
                          g_strdup (_ ("the archive holds several profiles; only the first is "
                                       "shown, and --profile picks another")));
}

gboolean
moraine_imported_choose (const MoraineProfile *file, GInputStream *stream,
                         const MoraineReadOptions *options, MoraineImport *import, GError **error)
{
  g_autoptr (MoraineImporter) importer = moraine_importer_new (stream, file, options);
  g_auto (Choice) choice = { 0 };

  if (options->progress != NULL)
    {
      options->progress->size = file->file.size;
      options->progress->done = 0;
    }
  choose (&choice, file, importer, options);
  if (choice.failure != NULL && (choice.nth == 0 || !is_about_contents (choice.failure)))
    {
      g_propagate_error (error, g_steal_pointer (&choice.failure));
      return FALSE;
    }
  if (choice.nth == 0)
    {
      g_set_error (
          error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
          ngettext ("it holds only %u profile", "it holds only %u profiles", choice.n_found),
          choice.n_found);
      moraine_error_locate (error, file->name, 0);
      return FALSE;
    }

  warn_of_the_rest (&choice, options);
  *import = choice.import;
  choice.import.profile = NULL;
  import->profile->nth = choice.nth;
  import->profile->has_others = choice.n_found > 1 || import->next_line > 0;
  return TRUE;
}

gboolean
moraine_imported_open_each (const MoraineProfile *file, GInputStream *stream,
                            MoraineProfileFunc func, gpointer data,
                            const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineImporter) importer = moraine_importer_new (stream, file, options);

  for (guint n = 0;;)
    {
      g_auto (MoraineImport) import = { 0 };
      g_autoptr (MoraineProfile) profile = NULL;
      g_autoptr (GError) failure = NULL;

      if (moraine_importer_next (importer, &import, FALSE, &failure))
        {
          import.profile->nth = ++n;
          profile = moraine_imported_adopt (&import, NULL, options, &failure);
        }
      else if (failure == NULL)
        return TRUE;
      if (failure != NULL && !(is_about_contents (failure) && import.is_member))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }
      func (data, profile, failure);
    }
}
