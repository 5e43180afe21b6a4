#include "recorder/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixoutputstream.h>
#include <unistd.h>

#include "model/error.h"
#include "model/text.h"
#include "reader/open/reader.h"
#include "reader/recording-lock.h"
#include "recorder/descriptor.h"
#include "writer/atomic-file.h"
#include "writer/massif.h"

void
moraine_journal_init (MoraineJournal *self, char *path)
{
  *self = (MoraineJournal){ path, .blind_spots = MORAINE_BLIND_UNFINISHED, .fd = -1 };
}

static void
close_file (MoraineJournal *self)
{
  moraine_descriptor_close (&self->fd);
  g_clear_pointer (&self->command, g_free);
}

void
moraine_journal_clear (MoraineJournal *self)
{
  close_file (self);
  g_clear_pointer (&self->path, g_free);
}

static gboolean
reopen (MoraineJournal *self, GError **error)
{
  if (self->fd >= 0)
    close (self->fd);
  if ((self->fd = open (self->path, O_RDWR | O_APPEND | O_CLOEXEC)) < 0)
    {
      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (errno), g_strerror (errno));
      moraine_error_locate (error, self->path, 0);
      return FALSE;
    }
  self->size = lseek (self->fd, 0, SEEK_END);
  moraine_recording_lock_take (self->fd);
  return TRUE;
}

static gboolean
rewrite (MoraineJournal *self, const char *const *paths, GError **error)
{
  return moraine_journal_replace (self, paths, error) && reopen (self, error);
}

/* In one write, so that a reader seldom sees half of it. */
static gboolean
append (MoraineJournal *self, gconstpointer data, gsize length, GError **error)
{
  g_autoptr (GOutputStream) stream = g_unix_output_stream_new (self->fd, FALSE);
  off_t size = lseek (self->fd, 0, SEEK_END);

  if (g_output_stream_write_all (stream, data, length, NULL, NULL, error))
    {
      self->size = size + (gint64) length;
      return TRUE;
    }
  moraine_error_locate (error, self->path, 0);
  if (ftruncate (self->fd, size) != 0)
    close_file (self);
  return FALSE;
}

gboolean
moraine_journal_add_piece (MoraineJournal *self, GBytes *piece, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->path);

  if (self->exists)
    return append (self, g_bytes_get_data (piece, NULL), g_bytes_get_size (piece), error);
  self->exists = moraine_atomic_file_write (
      &(MoraineFileContents){ file, .write = moraine_atomic_file_put_bytes, .data = piece }, NULL,
      error);
  return self->exists && reopen (self, error);
}

static gboolean
append_snapshot (MoraineJournal *self, const MoraineProfile *profile, GError **error)
{
  g_auto (MoraineOutput) output = { 0 };

  moraine_output_init (&output, NULL);
  return moraine_massif_write_snapshot (&output, profile, 0, self->n_snapshots, FALSE, error) &&
         append (self, output.text->str, output.text->len, error);
}

void
moraine_journal_restart (MoraineJournal *self)
{
  g_clear_pointer (&self->command, g_free);
}

gboolean
moraine_journal_add (MoraineJournal *self, const MoraineProfile *profile, const char *const *paths,
                     GError **error)
{
  const MoraineSnapshot *snapshot = profile->timeline->snapshots;
  gboolean continues = self->command != NULL &&
                       moraine_run_has_command (&profile->run, self->command) &&
                       snapshot->time >= self->last.time;

  if (continues && snapshot->time == self->last.time &&
      moraine_snapshot_total (snapshot) == moraine_snapshot_total (&self->last))
    return TRUE;
  if (continues ? !append_snapshot (self, profile, error) : !rewrite (self, paths, error))
    return FALSE;
  g_free (self->command);
  self->command = moraine_text_one_line (profile->run.command);
  self->n_snapshots += continues;
  self->last = *snapshot;
  self->peak = MAX (self->peak, moraine_snapshot_total (snapshot));
  return TRUE;
}

char *
moraine_journal_get_own_path (const MoraineJournal *self)
{
  return self->fd >= 0 ? g_strdup_printf ("/proc/self/fd/%d", self->fd) : NULL;
}

gboolean
moraine_journal_insert (MoraineJournal *self, const char *path, GError **error)
{
  g_autofree char *own = moraine_journal_get_own_path (self);

  return own == NULL || rewrite (self, (const char *[]){ own, path, NULL }, error);
}

static gboolean
write_all (MoraineOutput *output, gconstpointer profile, GError **error)
{
  return moraine_massif_write (output, profile, MORAINE_NONE, error);
}

gboolean
moraine_journal_replace (MoraineJournal *self, const char *const *paths, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->path);
  g_autoptr (MoraineProfile) merged =
      moraine_reader_open (*paths, NULL, &(MoraineReadOptions){ .parts = paths }, error);

  if (merged != NULL)
    merged->run.blind_spots = self->blind_spots;
  if (merged == NULL ||
      !moraine_atomic_file_write (
          &(MoraineFileContents){ file, .write = write_all, .data = merged }, NULL, error))
    return FALSE;

  self->exists = TRUE;
  self->n_snapshots = merged->timeline->n_snapshots;
  self->peak = merged->timeline->totals[merged->timeline->peak];
  return TRUE;
}
