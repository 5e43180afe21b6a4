#include "reader/massif/massif-profile.h"

#include <glib/gi18n.h>

#include <unistd.h>

#include "model/error.h"
#include "model/limits.h"
#include "reader/massif/layout-sample.h"
#include "reader/massif/walker.h"

/* Checking every line of a file up to this size takes too little time to be noticed. */
#define SMALL_FILE (32 << 20)

#define SMALL_TREE 1024
#define SMALL_BLOCK_SIZE MORAINE_SCALED (16 << 10)

static gboolean
walk (const MoraineProfile *self, guint index, MoraineVisitor *visitor, GCancellable *cancellable,
      GError **error)
{
  const MoraineSnapshot *snapshot = &self->timeline->snapshots[index];
  MorainePlace tree = moraine_body_get (self)->trees[self->first + index];
  MoraineReadOptions options = { .cancellable = cancellable };
  g_auto (MoraineLineBuffer) lines = { 0 };
  g_autoptr (MoraineWalker) walker =
      moraine_walker_new (&lines, visitor, !moraine_body_get (self)->is_checked);
  MoraineDamage damage;

  /* A full block would be mostly wasted on a small tree. */
  if (snapshot->n_nodes < SMALL_TREE)
    options.block_size = SMALL_BLOCK_SIZE;
  moraine_line_buffer_init (&lines, self->file.fd, self->file.size, &options);
  moraine_line_buffer_seek (&lines, tree.offset, TRUE);

  damage = moraine_walker_walk (walker, snapshot->heap);
  if (damage == MORAINE_DAMAGE_NONE && moraine_line_buffer_count (&lines) != snapshot->n_nodes)
    damage = MORAINE_DAMAGE_LOST_NODES;
  if (damage != MORAINE_DAMAGE_NONE && lines.error == NULL)
    moraine_damage_set_error (damage, snapshot->number, &lines.error);
  return moraine_profile_conclude (
      self, g_steal_pointer (&lines.error),
      tree.line > 0 ? tree.line + moraine_line_buffer_count (&lines) : 0, error);
}

static gboolean
pass_over_all (MoraineIndex *index, const MoraineProfile *self, MoraineSurvey *survey,
               const MoraineReadOptions *options, GError **error)
{
  if (survey != NULL)
    moraine_survey_clear (survey);
  return self->timeline == NULL || self->timeline->coverage == MORAINE_TIMELINE_WHOLE
             ? moraine_index_build (index, self, moraine_body_get (self)->start,
                                    MORAINE_END_OF_FILE, survey, options, error)
             : moraine_index_visit (index, self, survey, options, error);
}

static gboolean
survey_all (const MoraineProfile *self, MoraineSurvey *survey, const MoraineReadOptions *options,
            GError **error)
{
  g_auto (MoraineIndex) index = { 0 };
  g_autoptr (GError) failure = NULL;
  guint damaged = pass_over_all (&index, self, survey, options, &failure)
                      ? MORAINE_NONE
                      : moraine_timeline_find_tree (self->timeline, index.damaged);

  /* The pass says only which tree is damaged. Reading that one again finds the line and cause. */
  return (damaged == MORAINE_NONE ||
          walk (self, self->timeline->trees[damaged], NULL, NULL, error)) &&
         moraine_profile_conclude (self, g_steal_pointer (&failure), 0, error);
}

static void
clear_body (gpointer body)
{
  g_free (((MoraineBody *) body)->trees);
}

MoraineBody *
moraine_massif_profile_begin (MoraineProfile *self, MorainePlace start)
{
  static const MoraineProfileKind kind = { walk, survey_all, clear_body };
  MoraineBody *body = g_atomic_rc_box_new (MoraineBody);

  *body = (MoraineBody){ start, .next = start, .is_checked = !self->file.is_in_place };
  self->kind = &kind;
  return self->contents = body;
}

void
moraine_massif_profile_measure (MoraineProfile *self, GCancellable *cancellable)
{
  if (self->file.is_in_place)
    moraine_profile_file_measure (&self->file);
  self->file.size = MAX (self->file.size, moraine_body_get (self)->start.offset);
  if (self->run.layout == NULL)
    self->run.layout = moraine_layout_sample_read (self, cancellable);
}

gboolean
moraine_massif_profile_conclude (const MoraineProfile *self, GError *failure, GError **error)
{
  gboolean has_failed = failure != NULL;

  if (g_error_matches (failure, MORAINE_ERROR, MORAINE_ERROR_DAMAGED))
    g_clear_error (&failure);
  return moraine_profile_conclude (self, failure, 0, error) && !has_failed;
}

void
moraine_massif_profile_fill (MoraineProfile *self, MoraineIndex *index)
{
  const MoraineEntry *entries = (const MoraineEntry *) index->entries->data;
  GArray *snapshots =
      g_array_sized_new (FALSE, FALSE, sizeof (MoraineSnapshot), index->entries->len);
  MoraineBody *body = moraine_body_get (self);

  body->trees = g_new (MorainePlace, index->entries->len);
  for (guint i = 0; i < index->entries->len; i++)
    {
      g_array_append_vals (snapshots, &entries[i].snapshot, 1);
      body->trees[i] = entries[i].tree;
    }
  g_array_unref (g_steal_pointer (&index->entries));
  self->timeline = moraine_timeline_new (snapshots, self->run.time_unit, index->marked);

  /* Without its end, a recording has only the recorder's polls, which say nothing of the gaps. One
   * that has no peak may be such a one too. */
  if ((self->run.blind_spots & (MORAINE_BLIND_UNFINISHED | MORAINE_BLIND_END_MISSING)) == 0)
    moraine_timeline_find_steps (self->timeline,
                                 index->cut == MORAINE_DAMAGE_NONE &&
                                         (index->marked >= 0 || !self->run.was_recorded)
                                     ? self->run.table_size
                                     : 0);
}

/* A last line that lacks its end may look whole, and yet be cut. */
static gboolean
ends_in_line_end (const MoraineProfileFile *file)
{
  char last;

  return pread (file->fd, &last, 1, (off_t) file->size - 1) == 1 && last == '\n';
}

gboolean
moraine_massif_profile_complete (MoraineProfile *self, MoraineIndex *index, gboolean may_grow)
{
  MoraineBody *body = moraine_body_get (self);
  GArray *entries = index->entries;

  for (guint i = 0; i < entries->len; i++)
    if (g_array_index (entries, MoraineEntry, i).snapshot.number != i)
      return FALSE;
  if (entries->len == 0)
    return FALSE;

  /* The last snapshot is read again if the file grows. */
  body->next = index->last;
  body->n_settled = entries->len - index->has_last;
  if (may_grow && body->n_settled > 0 &&
      (index->cut == MORAINE_DAMAGE_CUT_TREE ||
       (index->cut == MORAINE_DAMAGE_NONE && !ends_in_line_end (&self->file))))
    g_array_set_size (entries, body->n_settled);
  if (index->cut != MORAINE_DAMAGE_NONE && !may_grow)
    moraine_warnings_add_damage (self->warnings, index->cut_line, index->cut, entries->len - 1);
  moraine_massif_profile_fill (self, index);
  return TRUE;
}

gboolean
moraine_massif_profile_read (MoraineProfile *self, MoraineSurvey *survey,
                             const MoraineReadOptions *options, GError **error)
{
  MoraineReadOptions in_place = *options;
  g_auto (MoraineIndex) index = { 0 };
  GError *failure = NULL;

  moraine_massif_profile_measure (self, options->cancellable);
  moraine_body_get (self)->is_checked = in_place.check_all |= self->file.size <= SMALL_FILE;
  pass_over_all (&index, self, survey, &in_place, &failure);
  return moraine_massif_profile_conclude (self, failure, error) &&
         moraine_massif_profile_complete (self, &index, options->may_grow);
}

gboolean
moraine_massif_profile_read_imported (MoraineProfile *self, gint64 marked, MoraineSurvey *survey,
                                      const MoraineReadOptions *options, GError **error)
{
  MoraineReadOptions unchecked = *options;
  g_auto (MoraineIndex) index = { 0 };
  GError *failure = NULL;

  unchecked.check_all = FALSE;
  moraine_massif_profile_begin (self, MORAINE_START_OF_FILE);
  moraine_profile_file_measure (&self->file);
  moraine_massif_profile_measure (self, options->cancellable);
  if (!pass_over_all (&index, self, survey, &unchecked, &failure))
    return moraine_profile_conclude (self, failure, 0, error);

  index.marked = marked;
  moraine_massif_profile_fill (self, &index);
  return TRUE;
}
