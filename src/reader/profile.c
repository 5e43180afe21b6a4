#include "reader/profile-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/error.h"
#include "model/limits.h"
#include "model/text.h"
#include "reader/massif/header.h"
#include "reader/massif/layout-sample.h"
#include "reader/massif/walk.h"

#define FINGERPRINT_SIZE 4096

#define SMALL_TREE 1024
#define SMALL_BLOCK_SIZE MORAINE_SCALED (16 << 10)

MoraineProfile *
moraine_profile_new (const char *name)
{
  MoraineProfile *self = g_atomic_rc_box_new0 (MoraineProfile);

  self->name = moraine_text_clean (name, strlen (name));
  self->warnings = moraine_warnings_new ();
  self->body = (MoraineBody){ .fd = -1, .run = &self->run };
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
  if (self->body.fd >= 0)
    close (self->body.fd);
}

MoraineProfile *
moraine_profile_ref (MoraineProfile *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
moraine_profile_unref (MoraineProfile *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

static gint64
get_modified (const struct stat *status)
{
  return status->st_mtim.tv_sec * G_GINT64_CONSTANT (1000000000) + status->st_mtim.tv_nsec;
}

/* Of the start and the end of what is known of the file. */
static guint
take_fingerprint (const MoraineBody *body)
{
  char text[2 * FINGERPRINT_SIZE + 1] = { 0 };
  gsize size = MIN (body->size, FINGERPRINT_SIZE);

  if (pread (body->fd, text, size, 0) < 0 ||
      pread (body->fd, text + size, size, (off_t) (body->size - size)) < 0)
    return 0;
  return g_str_hash (text);
}

void
moraine_profile_measure (MoraineProfile *self)
{
  struct stat status;

  if (fstat (self->body.fd, &status) == 0)
    {
      self->body.size = MAX ((guint64) status.st_size, self->body.start.offset);
      self->modified = get_modified (&status);
    }
  self->fingerprint = take_fingerprint (&self->body);
}

gboolean
moraine_profile_has_changed (const MoraineProfile *self)
{
  struct stat status;

  if (self->is_imported)
    return FALSE;
  if (fstat (self->body.fd, &status) != 0 || (guint64) status.st_size < self->body.size)
    return TRUE;
  if ((guint64) status.st_size == self->body.size)
    return get_modified (&status) != self->modified;
  return take_fingerprint (&self->body) != self->fingerprint;
}

gboolean
moraine_profile_conclude (const MoraineProfile *self, GError *failure, guint64 line, GError **error)
{
  if (moraine_profile_has_changed (self))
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

gboolean
moraine_profile_build_index (MoraineProfile *self, MoraineIndex *index, MoraineSurvey *survey,
                             const MoraineReadOptions *options, GError **error)
{
  g_autoptr (GError) failure = NULL;

  moraine_profile_measure (self);
  self->run.layout = moraine_layout_sample_read (&self->body, options->cancellable);
  moraine_index_build (index, &self->body, survey, options, &failure);
  return moraine_profile_conclude (self, g_steal_pointer (&failure), 0, error);
}

static gboolean
numbers_are_consecutive (const GArray *snapshots)
{
  const MoraineSnapshot *all = (const MoraineSnapshot *) snapshots->data;

  for (guint i = 0; i < snapshots->len; i++)
    if (all[i].number != i)
      return FALSE;
  return snapshots->len > 0;
}

/* A last line that lacks its end may look whole, and yet be cut. */
static gboolean
ends_in_line_end (const MoraineBody *body)
{
  char last;

  return pread (body->fd, &last, 1, (off_t) body->size - 1) == 1 && last == '\n';
}

gboolean
moraine_profile_complete (MoraineProfile *self, MoraineIndex *index, gboolean may_grow)
{
  GArray *snapshots = index->snapshots;

  if (!numbers_are_consecutive (snapshots))
    return FALSE;

  /* The last snapshot is read again if the file grows. */
  self->next = index->last;
  self->n_settled = snapshots->len - index->has_last;
  if (may_grow && self->n_settled > 0 &&
      (index->cut == MORAINE_DAMAGE_CUT_TREE ||
       (index->cut == MORAINE_DAMAGE_NONE && !ends_in_line_end (&self->body))))
    g_array_set_size (snapshots, self->n_settled);
  if (index->cut != MORAINE_DAMAGE_NONE && !may_grow)
    moraine_warnings_add_damage (self->warnings, index->cut_line, index->cut, snapshots->len - 1);
  self->timeline = moraine_timeline_new (g_steal_pointer (&index->snapshots), self->run.time_unit,
                                         index->marked);
  return TRUE;
}

/* Returns FALSE without an error if the file has to be imported instead. */
static gboolean
read_in_place (MoraineProfile *self, MoraineSurvey *survey, const MoraineReadOptions *options,
               GError **error)
{
  MoraineReadOptions in_place = *options;
  g_auto (MoraineIndex) index = { 0 };

  self->checked = in_place.check_all |= self->body.size <= MORAINE_SMALL_FILE;
  if (moraine_profile_build_index (self, &index, survey, &in_place, error))
    return moraine_profile_complete (self, &index, options->may_grow);
  if (g_error_matches (*error, MORAINE_ERROR, MORAINE_ERROR_DAMAGED))
    g_clear_error (error);
  return FALSE;
}

static void
set_open_error (int code, const char *name, GError **error)
{
  const char *cause = g_strerror (code);

  if (code == ENOENT)
    cause = _ ("there is no such file; Massif writes its profile only when the program exits");
  else if (code == EISDIR)
    cause = _ ("this is a folder, not a profile; “moraine-cli list” shows those in it");
  g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (code), cause);
  moraine_error_locate (error, name, 0);
}

MoraineProfile *
moraine_profile_begin (const char *path, gboolean *in_place, GError **error)
{
  gboolean is_stdin = g_str_equal (path, "-");
  g_autoptr (MoraineProfile) self = moraine_profile_new (is_stdin ? _ ("standard input") : path);
  struct stat status;

  /* Without O_NONBLOCK, opening a named pipe would wait for its writer and could not be cancelled.
   */
  self->body.fd = is_stdin ? fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                           : open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (self->body.fd < 0 || fstat (self->body.fd, &status) != 0)
    {
      set_open_error (errno, self->name, error);
      return NULL;
    }
  if (S_ISDIR (status.st_mode))
    {
      set_open_error (EISDIR, self->name, error);
      return NULL;
    }

  self->body.size = status.st_size;
  self->written = S_ISREG (status.st_mode) ? status.st_mtime : 0;
  self->device = status.st_dev;
  self->inode = status.st_ino;
  *in_place = S_ISREG (status.st_mode) && lseek (self->body.fd, 0, SEEK_CUR) == 0 &&
              moraine_header_read (&self->run, &self->body) &&
              self->run.producer != MORAINE_PRODUCER_XTREE;
  return g_steal_pointer (&self);
}

gboolean
moraine_profile_open_each (const char *path, MoraineProfileFunc func, gpointer data,
                           const MoraineReadOptions *options, GError **error)
{
  gboolean in_place = FALSE;
  g_autoptr (MoraineProfile) self = moraine_profile_begin (path, &in_place, error);
  GError *failure = NULL;

  if (self == NULL)
    return FALSE;
  if (in_place && read_in_place (self, NULL, options, &failure))
    func (data, self, NULL);
  else if (failure != NULL)
    g_propagate_error (error, failure);
  else
    return moraine_profile_import_each (self, func, data, options, error);
  return failure == NULL;
}

MoraineProfile *
moraine_profile_open (const char *path, MoraineSurvey *survey, const MoraineReadOptions *options,
                      GError **error)
{
  gboolean in_place = FALSE;
  g_autoptr (MoraineProfile) self = moraine_profile_begin (path, &in_place, error);
  GError *failure = NULL;

  if (self != NULL && options->parts != NULL)
    return moraine_profile_merge_parts (self, survey, options, error);
  if (self == NULL ||
      (in_place && options->nth <= 1 && read_in_place (self, survey, options, &failure)))
    return g_steal_pointer (&self);
  if (failure == NULL)
    return moraine_profile_import (self, survey, options, error);
  g_propagate_error (error, failure);
  return NULL;
}

gboolean
moraine_profile_check_not_at (const MoraineProfile *self, const char *path, GError **error)
{
  struct stat status;

  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode) || status.st_dev != self->device ||
      status.st_ino != self->inode)
    return TRUE;
  g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                       _ ("this is the profile itself, which is never written to"));
  moraine_error_locate (error, self->name, 0);
  return FALSE;
}

gboolean
moraine_profile_walk (const MoraineProfile *self, guint index, MoraineVisitor *visitor,
                      GCancellable *cancellable, GError **error)
{
  const MoraineSnapshot *snapshot = &self->timeline->snapshots[index];
  MoraineReadOptions options = { .cancellable = cancellable };
  g_auto (MoraineLineBuffer) lines = { 0 };
  g_autoptr (MoraineWalker) walker = moraine_walker_new (&lines, visitor, !self->checked);
  MoraineDamage damage;

  g_return_val_if_fail (moraine_snapshot_has_tree (snapshot), FALSE);

  /* A full block would be mostly wasted on a small tree. */
  if (snapshot->n_nodes < SMALL_TREE)
    options.block_size = SMALL_BLOCK_SIZE;
  moraine_line_buffer_init (&lines, self->body.fd, self->body.size, &options);
  moraine_line_buffer_seek (&lines, snapshot->tree_offset, TRUE);

  damage = moraine_walker_walk (walker, snapshot->heap);
  if (damage == MORAINE_DAMAGE_NONE && moraine_line_buffer_count (&lines) != snapshot->n_nodes)
    damage = MORAINE_DAMAGE_LOST_NODES;
  if (damage != MORAINE_DAMAGE_NONE && lines.error == NULL)
    moraine_damage_set_error (damage, snapshot->number, &lines.error);
  return moraine_profile_conclude (
      self, g_steal_pointer (&lines.error),
      snapshot->tree_line > 0 ? snapshot->tree_line + moraine_line_buffer_count (&lines) : 0,
      error);
}

/* The pass says only which tree is damaged. Reading that one again finds the line and the cause. */
static void
locate_damage (const MoraineProfile *self, gint64 number, GError **failure)
{
  guint index = moraine_timeline_find_number (self->timeline, number);

  if (index != MORAINE_NONE && moraine_snapshot_has_tree (&self->timeline->snapshots[index]))
    moraine_profile_walk (self, index, NULL, NULL, failure);
}

gboolean
moraine_profile_survey (const MoraineProfile *self, MoraineSurvey *survey,
                        const MoraineReadOptions *options, GError **error)
{
  g_auto (MoraineIndex) index = { 0 };
  GError *failure = NULL;
  GError *located = NULL;

  if (self->timeline->coverage == MORAINE_TIMELINE_WHOLE
          ? !moraine_index_build (&index, &self->body, survey, options, &failure)
          : !moraine_index_visit (&index, &self->body, self->timeline, survey, options, &failure))
    locate_damage (self, index.damaged, &located);
  if (located == NULL)
    return moraine_profile_conclude (self, failure, 0, error);

  g_error_free (failure);
  g_propagate_error (error, located);
  return FALSE;
}
