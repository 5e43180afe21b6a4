#include "reader/open/importer.h"

#include <glib/gi18n.h>

#include "model/error.h"
#include "reader/heaptrack/heaptrack.h"
#include "reader/text/grammars.h"
#include "reader/text/refusal.h"

struct _MoraineImporter
{
  const MoraineProfile *file;
  const MoraineReadOptions *options;
  MoraineUnpacker *unpacker;
  MoraineLineReader *input; /* of a file that has another profile; or NULL */
  gboolean has_answered;
};

MoraineImporter *
moraine_importer_new (GInputStream *stream, const MoraineProfile *input,
                      const MoraineReadOptions *options)
{
  MoraineImporter *self = g_new0 (MoraineImporter, 1);

  self->file = input;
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
  const MoraineWarning *first = import->profile->warnings->len > 0
                                    ? (MoraineWarning *) import->profile->warnings->data
                                    : NULL;

  if (is_rest || (first == NULL && moraine_unpacker_is_archive (self->unpacker)))
    return;
  import->error_line = first != NULL ? first->line : 0;
  g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_NOT_A_PROFILE,
                       first != NULL
                           ? first->text
                           : moraine_refusal_explain (moraine_line_reader_get_start (self->input)));
}

static void
begin (MoraineImport *import, const MoraineProfile *input, const char *member)
{
  g_autofree char *name = g_strconcat (input->name, member != NULL ? "/" : NULL, member, NULL);

  moraine_import_clear (import);
  *import = (MoraineImport){ moraine_profile_new (name), -1, member != NULL };
  import->profile->path = g_strdup (input->path);
  import->profile->file =
      (MoraineProfileFile){ input->file.device, input->file.inode, input->file.written, -1 };
}

gboolean
moraine_importer_next (MoraineImporter *self, MoraineImport *import, gboolean tells, GError **error)
{
  g_autoptr (GError) failure = NULL;

  while (failure == NULL)
    {
      gboolean is_rest = self->input != NULL;
      gboolean is_read;

      if (!is_rest && moraine_unpacker_next_file (self->unpacker, &failure))
        self->input = moraine_line_reader_new (self->unpacker);
      begin (import, self->file,
             self->input != NULL || failure != NULL ? moraine_unpacker_get_name (self->unpacker)
                                                    : NULL);
      if (self->input == NULL)
        break;

      if (!is_rest && moraine_heaptrack_is_in (moraine_line_reader_peek (self->input)))
        is_read = moraine_heaptrack_read (import->profile, self->unpacker, self->input,
                                          self->options, tells, &import->error_line, &failure);
      else
        is_read =
            moraine_grammars_read (import, self->input, tells ? self->options : NULL, &failure);
      if (!is_read && failure == NULL)
        explain_lack_of_snapshots (self, import, is_rest, &failure);
      if (!is_read || import->next_line == 0)
        g_clear_pointer (&self->input, moraine_line_reader_free);
      if (is_read)
        return self->has_answered = TRUE;
    }

  if (failure == NULL && !self->has_answered)
    g_set_error_literal (&failure, MORAINE_ERROR, MORAINE_ERROR_NOT_A_PROFILE,
                         _ ("no file in this archive is a profile"));
  self->has_answered = TRUE;
  return failure != NULL && moraine_profile_conclude (import->profile, g_steal_pointer (&failure),
                                                      import->error_line, error);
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
