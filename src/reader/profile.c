#include "reader/profile.h"

#include <fcntl.h>
#include <glib/gi18n.h>

#include "model/error.h"
#include "model/text.h"

MoraineProfile *
moraine_profile_new (const char *name)
{
  MoraineProfile *self = g_atomic_rc_box_new0 (MoraineProfile);

  self->name = moraine_text_clean (name, strlen (name));
  self->warnings = moraine_warnings_new ();
  self->file.fd = -1;
  return self;
}

MoraineProfile *
moraine_profile_copy (const MoraineProfile *profile)
{
  MoraineProfile *self = moraine_profile_new (profile->name);

  moraine_run_copy (&self->run, &profile->run);
  self->nth = profile->nth;
  self->has_others = profile->has_others;
  self->file = profile->file;
  self->file.fd = fcntl (profile->file.fd, F_DUPFD_CLOEXEC, 0);
  return self;
}

static void
clear (gpointer data)
{
  MoraineProfile *self = data;

  g_free (self->name);
  moraine_run_clear (&self->run);
  g_clear_pointer (&self->timeline, moraine_timeline_free);
  g_array_unref (self->warnings);
  moraine_profile_file_close (&self->file);
  if (self->kind != NULL)
    g_atomic_rc_box_release_full (self->contents, self->kind->clear);
}

MORAINE_DEFINE_REFERENCES (MoraineProfile, moraine_profile, clear)

gboolean
moraine_profile_walk (const MoraineProfile *self, guint index, MoraineVisitor *visitor,
                      GCancellable *cancellable, GError **error)
{
  g_return_val_if_fail (moraine_snapshot_has_tree (&self->timeline->snapshots[index]), FALSE);

  return self->kind->walk (self, index, visitor, cancellable, error);
}

gboolean
moraine_profile_survey (const MoraineProfile *self, MoraineSurvey *survey,
                        const MoraineReadOptions *options, GError **error)
{
  return self->kind->survey (self, survey, options, error);
}

gboolean
moraine_profile_conclude (const MoraineProfile *self, GError *failure, guint64 line, GError **error)
{
  if (moraine_profile_file_has_changed (&self->file))
    {
      g_clear_error (&failure);
      failure = g_error_new_literal (MORAINE_ERROR, MORAINE_ERROR_CHANGED,
                                     _ ("the file has changed since it was opened"));
      line = 0;
    }
  if (failure == NULL)
    return TRUE;
  moraine_error_locate (&failure, self->name, line);
  g_propagate_error (error, failure);
  return FALSE;
}
