#include "reader/profile.h"

#include <fcntl.h>
#include <glib/gi18n.h>

#include "model/error.h"
#include "model/text.h"

#define HUGE_TREE 2000000 /* nodes */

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
  self->path = g_strdup (profile->path);
  self->nth = profile->nth;
  self->has_others = profile->has_others;
  self->file = profile->file;
  self->file.fd = fcntl (profile->file.fd, F_DUPFD_CLOEXEC, 0);
  return self;
}

MoraineProfile *
moraine_profile_share (const MoraineProfile *profile)
{
  MoraineProfile *self = moraine_profile_copy (profile);

  self->kind = profile->kind;
  self->first = profile->first;
  self->uncounted = profile->uncounted;
  self->contents = g_atomic_rc_box_acquire (profile->contents);
  self->totals = profile->totals != NULL ? g_array_ref (profile->totals) : NULL;
  g_array_unref (self->warnings);
  self->warnings = g_array_ref (profile->warnings);
  return self;
}

void
moraine_profile_apply_totals (MoraineProfile *self, const MoraineTimeline *like, GArray *snapshots,
                              MoraineMeasure measure)
{
  const MoraineTotals *totals = (const MoraineTotals *) self->totals->data;
  MoraineTimeline *timeline;

  for (guint i = 0; i < snapshots->len; i++)
    g_array_index (snapshots, MoraineSnapshot, i).heap = totals[i][measure];
  timeline = self->timeline = like != NULL
                                  ? moraine_timeline_new_like (like, snapshots)
                                  : moraine_timeline_new (snapshots, self->run.time_unit, -1);
  if (like == NULL)
    moraine_timeline_find_steps (timeline, 0);
  timeline->measure = measure;
  timeline->marked_peak = timeline->peak;
  timeline->allocations = g_new (double, timeline->n_snapshots);
  for (guint i = 0; i < timeline->n_snapshots; i++)
    timeline->allocations[i] = (double) totals[i][MORAINE_MEASURE_ALLOCATIONS];
}

MoraineProfile *
moraine_profile_measure (MoraineProfile *profile, MoraineMeasure measure)
{
  const MoraineTimeline *timeline = profile->timeline;
  MoraineProfile *self;

  if (profile->totals == NULL || timeline->measure == measure)
    return moraine_profile_ref (profile);
  self = moraine_profile_share (profile);
  moraine_profile_apply_totals (
      self, timeline, moraine_timeline_copy_snapshots (timeline, 0, timeline->n_snapshots),
      measure);
  return self;
}

static void
crop_totals (MoraineProfile *self, guint first, guint n, guint uncounted)
{
  g_autoptr (GArray) all = self->totals;
  const guint64 *start = g_array_index (all, MoraineTotals, uncounted);

  self->totals = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (MoraineTotals)),
                                      g_array_index (all, MoraineTotals, first), n);
  for (guint i = 0; i < n; i++)
    for (MoraineMeasure measure = 0; measure < MORAINE_N_MEASURES; measure++)
      if (moraine_measure_accumulates (measure))
        g_array_index (self->totals, MoraineTotals, i)[measure] -= start[measure];
}

MoraineProfile *
moraine_profile_crop (MoraineProfile *profile, MoraineRange range)
{
  const MoraineTimeline *whole = profile->timeline;
  MoraineProfile *self = moraine_profile_share (profile);
  MoraineBlend end = moraine_timeline_locate (whole, range.to);
  GArray *snapshots;
  guint first;
  guint last;

  moraine_timeline_find_ends (whole, range, &first, &last);
  snapshots = moraine_timeline_copy_snapshots (whole, first, last + 1 - first);
  self->whole = moraine_profile_ref (profile);
  self->first += first;
  if (self->totals != NULL)
    {
      guint uncounted = MIN (MAX (moraine_timeline_count_before (whole, range.from), 1) - 1, first);

      self->uncounted = profile->first + uncounted;
      crop_totals (self, first, snapshots->len, uncounted);
      moraine_profile_apply_totals (self, whole, snapshots, whole->measure);
    }
  else
    self->timeline = moraine_timeline_new_like (whole, snapshots);

  self->timeline->is_part = TRUE;
  self->timeline->end = MAX (whole->positions[last], end.way == 0 ? MIN (range.to, whole->end) : 0);
  if (moraine_timeline_locate (whole, range.from).way == 0)
    self->timeline->positions[0] = MAX (whole->positions[first], MIN (range.from, whole->end));
  if (last + 1 < whole->n_snapshots)
    {
      self->run.end = MORAINE_END_CROPPED;
      self->run.blind_spots &= ~MORAINE_BLIND_ABOUT_THE_END;
    }
  return self;
}

gboolean
moraine_moment_has_huge_tree (const MoraineMoment *moment)
{
  return moment->profile->run.has_every_stack &&
         moraine_moment_get_snapshot (moment)->n_nodes > HUGE_TREE;
}

static void
clear (gpointer data)
{
  MoraineProfile *self = data;

  g_free (self->name);
  g_clear_pointer (&self->whole, moraine_profile_unref);
  g_free (self->path);
  moraine_run_clear (&self->run);
  g_clear_pointer (&self->timeline, moraine_timeline_free);
  g_clear_pointer (&self->totals, g_array_unref);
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
