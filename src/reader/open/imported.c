/* Profiles that are not read in place, but from what the importer writes. */
#include "reader/profile-private.h"

#include <gio/gunixinputstream.h>
#include <glib/gi18n.h>

#include "model/error.h"
#include "reader/merge.h"
#include "reader/text/import.h"
#include "reader/text/raw-writer.h"

static char *
make_name (const MoraineProfile *file, const MoraineImport *import)
{
  return g_strconcat (file->name, import->member != NULL ? "/" : NULL, import->member, NULL);
}

static void
locate (const MoraineProfile *file, const MoraineImport *import, GError **error)
{
  g_autofree char *name = make_name (file, import);

  moraine_error_locate (error, name, import->error_line);
}

/* Takes what @import holds. */
static MoraineProfile *
adopt (const MoraineProfile *file, MoraineImport *import, guint nth, MoraineSurvey *survey,
       const MoraineReadOptions *options, GError **error)
{
  g_autofree char *name = make_name (file, import);
  g_autoptr (MoraineProfile) self = moraine_profile_new (name);
  MoraineReadOptions imported = *options;
  g_auto (MoraineIndex) index = { 0 };

  moraine_run_copy (&self->run, &import->run);
  g_array_unref (self->warnings);
  self->warnings = g_array_ref (import->warnings);
  self->nth = nth;
  self->written = file->written;
  self->device = file->device;
  self->inode = file->inode;
  self->body.fd = g_steal_fd (&import->fd);
  self->body.start.line = 1;
  self->checked = self->is_imported = TRUE;
  imported.check_all = FALSE;
  if (!moraine_profile_build_index (self, &index, survey, &imported, error))
    return NULL;
  self->timeline = moraine_timeline_new (g_steal_pointer (&index.snapshots), self->run.time_unit,
                                         import->marked);
  return g_steal_pointer (&self);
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
  GError *failure; /* the first */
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
          gboolean can_go_on = error != NULL && is_about_contents (error) && import.member != NULL;

          if (error != NULL && (self->failure == NULL || !is_about_contents (error)))
            {
              locate (file, &import, &error);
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

/* A piece before a whole profile is a quotation, and not worth a warning. */
static void
warn_of_the_rest (Choice *self, const MoraineReadOptions *options)
{
  MoraineImport *import = &self->import;

  if (self->failure != NULL)
    moraine_warnings_add (import->warnings, 0, TRUE, g_strdup (self->failure->message));
  if (options->nth > 0 || options->lists_others)
    return;
  if (import->next_line > 0)
    moraine_warnings_add (import->warnings, import->next_line, TRUE,
                          g_strdup (_ ("another profile begins here; only what comes before it is "
                                       "shown, and --profile picks another")));
  else if (self->n_found > self->nth)
    moraine_warnings_add (import->warnings, 0, TRUE,
                          g_strdup (_ ("the archive holds several profiles; only the first is "
                                       "shown, and --profile picks another")));
}

static MoraineProfile *
import_stream (const MoraineProfile *file, GInputStream *stream, MoraineSurvey *survey,
               const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineImporter) importer = moraine_importer_new (stream, options);
  g_auto (Choice) choice = { 0 };
  MoraineProfile *self;

  if (options->progress != NULL)
    moraine_progress_begin (options->progress, file->body.size, 0);
  choose (&choice, file, importer, options);
  if (choice.failure != NULL && (choice.nth == 0 || !is_about_contents (choice.failure)))
    {
      g_propagate_error (error, g_steal_pointer (&choice.failure));
      return NULL;
    }
  if (choice.nth == 0)
    {
      g_set_error (
          error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
          ngettext ("it holds only %u profile", "it holds only %u profiles", choice.n_found),
          choice.n_found);
      moraine_error_locate (error, file->name, 0);
      return NULL;
    }

  warn_of_the_rest (&choice, options);
  if ((self = adopt (file, &choice.import, choice.nth, survey, options, error)) != NULL)
    self->has_others = choice.n_found > 1 || choice.import.next_line > 0;
  return self;
}

MoraineProfile *
moraine_profile_import (const MoraineProfile *file, MoraineSurvey *survey,
                        const MoraineReadOptions *options, GError **error)
{
  g_autoptr (GInputStream) stream = g_unix_input_stream_new (file->body.fd, FALSE);

  return import_stream (file, stream, survey, options, error);
}

MoraineProfile *
moraine_profile_open_stream (GInputStream *stream, const char *name, MoraineSurvey *survey,
                             const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineProfile) file = moraine_profile_new (name);

  return import_stream (file, stream, survey, options, error);
}

static gboolean
import_each (const MoraineProfile *file, GInputStream *stream, MoraineProfileFunc func,
             gpointer data, const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineImporter) importer = moraine_importer_new (stream, options);

  for (guint n = 0;;)
    {
      g_auto (MoraineImport) import = { 0 };
      g_autoptr (MoraineProfile) profile = NULL;
      g_autoptr (GError) failure = NULL;

      if (moraine_importer_next (importer, &import, FALSE, &failure))
        profile = adopt (file, &import, ++n, NULL, options, &failure);
      else if (failure != NULL)
        locate (file, &import, &failure);
      else
        return TRUE;
      if (failure != NULL && !(is_about_contents (failure) && import.member != NULL))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }
      func (data, profile, failure);
    }
}

gboolean
moraine_profile_import_each (const MoraineProfile *file, MoraineProfileFunc func, gpointer data,
                             const MoraineReadOptions *options, GError **error)
{
  g_autoptr (GInputStream) stream = g_unix_input_stream_new (file->body.fd, FALSE);

  return import_each (file, stream, func, data, options, error);
}

gboolean
moraine_profile_open_each_in_stream (GInputStream *stream, const char *name,
                                     MoraineProfileFunc func, gpointer data,
                                     const MoraineReadOptions *options, GError **error)
{
  g_autoptr (MoraineProfile) file = moraine_profile_new (name);

  return import_each (file, stream, func, data, options, error);
}

typedef struct
{
  MoraineVisitor visitor;
  MoraineRawWriter *writer;
  MoraineImport *import;
} Copier;

static gboolean
copy_node (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  moraine_raw_writer_add_node (((Copier *) visitor)->writer, node);
  return TRUE;
}

static gboolean
copy_snapshot (gpointer data, const MoraineProfile *profile, guint index, guint64 number,
               gboolean is_marked, GError **error)
{
  Copier *copier = data;
  MoraineSnapshot snapshot = profile->timeline->snapshots[index];
  g_autofree char *time = moraine_format_number (snapshot.time);

  if (number == 0)
    moraine_run_copy (&copier->import->run, &profile->run);
  snapshot.number = number;
  moraine_raw_writer_add_snapshot (copier->writer, &snapshot, time);
  return !moraine_snapshot_has_tree (&snapshot) ||
         moraine_profile_walk (profile, index, &copier->visitor, NULL, error);
}

MoraineProfile *
moraine_profile_merge_parts (const MoraineProfile *file, MoraineSurvey *survey,
                             const MoraineReadOptions *options, GError **error)
{
  g_auto (MoraineImport) import = { .warnings = moraine_warnings_new (), .fd = -1, .marked = -1 };
  Copier copier = { { copy_node }, moraine_raw_writer_new (), &import };

  if (moraine_merge (options->parts, copy_snapshot, &copier, options->cancellable, error))
    import.fd = moraine_raw_writer_finish (copier.writer, error);
  moraine_raw_writer_free (copier.writer);
  g_clear_pointer (&import.run.layout, moraine_layout_unref);
  return import.fd >= 0 ? adopt (file, &import, 0, survey, options, error) : NULL;
}
