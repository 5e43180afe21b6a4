#include "reader/text/import.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "model/error.h"
#include "reader/text/grammars.h"
#include "reader/text/refusal.h"

struct _MoraineImporter
{
  const MoraineReadOptions *options;
  MoraineUnpacker *unpacker;
  MoraineLineReader *input; /* of a file that has another profile; or NULL */
  gboolean has_answered;
};

void
moraine_import_clear (MoraineImport *self)
{
  if (self->warnings == NULL)
    return;
  moraine_run_clear (&self->run);
  g_array_unref (self->warnings);
  g_free (self->member);
  if (self->fd >= 0)
    close (self->fd);
  *self = (MoraineImport){ 0 };
}

MoraineImporter *
moraine_importer_new (GInputStream *stream, const MoraineReadOptions *options)
{
  MoraineImporter *self = g_new0 (MoraineImporter, 1);

  self->options = options;
  self->unpacker = moraine_unpacker_new (stream, options);
  return self;
}

void
moraine_importer_free (MoraineImporter *self)
{
  g_clear_pointer (&self->input, moraine_line_reader_free);
  moraine_unpacker_free (self->unpacker);
  g_free (self);
}

/* What is wrong with a file that has no snapshot matters unless it is one of an archive's others,
 * or the talk after a profile. */
static void
explain_lack_of_snapshots (const MoraineImporter *self, MoraineImport *import, gboolean is_rest,
                           GError **error)
{
  const MoraineWarning *first =
      import->warnings->len > 0 ? (MoraineWarning *) import->warnings->data : NULL;

  if (is_rest || (first == NULL && moraine_unpacker_is_archive (self->unpacker)))
    return;
  import->error_line = first != NULL ? first->line : 0;
  g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_NOT_A_PROFILE,
                       first != NULL
                           ? first->text
                           : moraine_refusal_explain (moraine_line_reader_get_start (self->input)));
}

gboolean
moraine_importer_next (MoraineImporter *self, MoraineImport *import, gboolean tells, GError **error)
{
  g_autoptr (GError) failure = NULL;

  while (failure == NULL)
    {
      gboolean is_rest = self->input != NULL;
      gboolean is_read;

      moraine_import_clear (import);
      *import = (MoraineImport){ .warnings = moraine_warnings_new (), .fd = -1, .marked = -1 };
      if (!is_rest && moraine_unpacker_next_file (self->unpacker, &failure))
        self->input = moraine_line_reader_new (self->unpacker);
      if (self->input != NULL || failure != NULL)
        import->member = g_strdup (moraine_unpacker_get_name (self->unpacker));
      if (self->input == NULL)
        break;

      is_read = moraine_grammars_read (import, self->input, tells ? self->options : NULL, &failure);
      if (!is_read && failure == NULL)
        explain_lack_of_snapshots (self, import, is_rest, &failure);
      if (!is_read || import->next_line == 0)
        g_clear_pointer (&self->input, moraine_line_reader_free);
      if (is_read)
        return self->has_answered = TRUE;
    }

  if (failure == NULL && !self->has_answered)
    g_set_error_literal (&failure, MORAINE_ERROR, MORAINE_ERROR_NOT_A_PROFILE,
                         _ ("no file in this archive is a Massif profile"));
  self->has_answered = TRUE;
  if (failure != NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

gboolean
moraine_importer_verify (MoraineImporter *self, GError **error)
{
  GError *failure = NULL;

  while (moraine_unpacker_next_file (self->unpacker, &failure))
    ;
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}
