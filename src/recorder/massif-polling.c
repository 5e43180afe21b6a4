#include "recorder/massif-polling.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/wait.h>

#include "model/error.h"
#include "reader/open/open.h"
#include "recorder/process-info.h"
#include "recorder/vgdb.h"
#include "writer/atomic-file.h"
#include "writer/massif.h"

/* Each question freezes the program for 0.1 s, and as long again for so many nodes in its answer.
 * With this interval that comes to about 6% of its time. */
#define INTERVAL_SECONDS 1.6
#define NODES_PER_FREEZE 30000

/* Whatever interval is asked for, the program gets three times as long to run. */
#define LEAST_SECONDS 0.3

/* The interval is never less than this share of the run so far, so the count of snapshots grows
 * only with the logarithm of its length: to about 900 in a week. */
#define LEAST_SHARE 0.01

/* Processes that wait for each other are held up by each other's freezes too. */
#define MOST_BUSY 4

/* Massif's own snapshots are asked for too with the first question, the fourth, the sixteenth… */
#define HISTORY_EVERY 4

#define FIRST_LOOK G_TIME_SPAN_SECOND

/* A process that sleeps leaves its question unanswered. */
#define IDLE_AFTER (2 * G_TIME_SPAN_SECOND)

static gboolean
is_attached (const MoraineMassifWatch *self)
{
  return self->request->command == NULL;
}

static void
plan_question (MoraineMassifWatch *self, guint n_busy, guint64 n_nodes)
{
  gint64 now = g_get_monotonic_time ();
  double load = CLAMP (n_busy, 1, MOST_BUSY) * (1 + (double) n_nodes / NODES_PER_FREEZE);
  double seconds =
      self->request->interval > 0
          ? MAX (self->request->interval, self->n_questions > 0 ? LEAST_SECONDS * load : 0)
          : INTERVAL_SECONDS * load;

  self->due =
      now + (gint64) MAX (seconds * G_USEC_PER_SEC, LEAST_SHARE * (double) (now - self->start));
}

MoraineMassifWatch *
moraine_massif_watch_new (GPid pid, char *path, const MoraineRecordRequest *request,
                          const MoraineWorkFolder *folder)
{
  MoraineMassifWatch *self = g_new (MoraineMassifWatch, 1);

  *self = (MoraineMassifWatch){ { pid },
                                .request = request,
                                .folder = folder,
                                .kept = g_ptr_array_new_null_terminated (0, g_free, TRUE),
                                .start = g_get_monotonic_time () };
  moraine_journal_init (&self->base.journal, path);
  self->wants_history = TRUE;
  self->massif_files = is_attached (self) ? moraine_process_guess_massif_files (pid) : NULL;
  self->vgdb_prefix = is_attached (self) ? moraine_process_get_vgdb_prefix (pid)
                                         : g_build_filename (folder->inner, "pipe", NULL);
  self->start_date = g_get_real_time () / G_USEC_PER_SEC;
  if (request->is_watched && !is_attached (self))
    self->due = self->start + FIRST_LOOK;
  else if (!is_attached (self))
    plan_question (self, 1, 0);
  return self;
}

static void
withdraw_question (MoraineMassifWatch *self)
{
  if (self->vgdb == 0)
    return;
  kill (self->vgdb, SIGKILL);
  waitpid (self->vgdb, NULL, 0);
  self->vgdb = 0;
}

void
moraine_massif_watch_clear (MoraineMassifWatch *self)
{
  withdraw_question (self);
  g_ptr_array_unref (self->kept);
  g_clear_error (&self->failure);
  g_strfreev (self->massif_files);
  g_free (self->vgdb_prefix);
}

/* Takes @name. Returns its path as the process sees it; or else as the recorder does. */
static char *
make_path (const MoraineMassifWatch *self, char *name, gboolean as_seen)
{
  g_autofree char *own = name;

  moraine_work_folder_open_up (self->folder, own);
  return g_build_filename (as_seen ? self->folder->inner_as_seen : self->folder->inner, own, NULL);
}

static char *
get_answer_path (const MoraineMassifWatch *self, gboolean as_seen)
{
  return make_path (self, g_strdup_printf ("snapshot.%d.%u", self->base.pid, self->n_questions),
                    as_seen);
}

/* The last is where Massif writes at exit, if the recorder has started it. */
static char *
get_history_path (const MoraineMassifWatch *self, gboolean is_last, gboolean as_seen)
{
  return make_path (
      self,
      g_strdup_printf ("%s.%d", is_last || is_attached (self) ? "out" : "early", self->base.pid),
      as_seen);
}

/* To answer, a process opens its pipes by name, and Valgrind hangs or ends if it cannot. */
static gboolean
prepare_question (MoraineMassifWatch *self)
{
  g_autofree char *pipe = moraine_vgdb_find_pipe (self->base.pid, self->vgdb_prefix);
  g_autofree char *folder = g_path_get_dirname (self->vgdb_prefix);
  g_autofree char *path = g_build_filename (folder, pipe, NULL);
  g_autoptr (GString) other = g_string_new (pipe);
  GStatBuf status;

  if (pipe == NULL || g_stat (path, &status) != 0)
    return FALSE;
  if (!moraine_process_has_own_root (self->base.pid) ||
      (is_attached (self) && (self->user != geteuid () || status.st_uid != geteuid ())))
    {
      if (moraine_process_is_alive (self->base.pid))
        self->note = _ ("A process has changed its root folder or its user, and cannot be asked "
                        "for snapshots without harm. Only what it writes at its exit is added.");
      return FALSE;
    }
  g_string_replace (other, "-from-vgdb-to-", "-to-vgdb-from-", 1);
  moraine_work_folder_open_up (self->folder, pipe);
  moraine_work_folder_open_up (self->folder, other->str);
  return TRUE;
}

static void
ask (MoraineMassifWatch *self, gboolean is_last)
{
  g_autofree char *answer = NULL;
  g_autofree char *history =
      self->wants_history || is_last ? get_history_path (self, is_last, TRUE) : NULL;

  self->n_questions++;
  answer = get_answer_path (self, TRUE);
  self->user = moraine_process_get_user (self->base.pid);
  if (prepare_question (self))
    self->vgdb = moraine_vgdb_ask (self->base.pid, self->user, self->vgdb_prefix, answer, history,
                                   is_last && !is_attached (self));
  self->asked = g_get_monotonic_time ();
  if (self->vgdb == 0)
    plan_question (self, 1, 0);
}

static gboolean
is_power_of (guint n, guint base)
{
  while (n % base == 0)
    n /= base;
  return n == 1;
}

static gboolean
write_peak (MoraineOutput *output, gconstpointer profile, GError **error)
{
  return moraine_write_massif (output, profile, ((const MoraineProfile *) profile)->timeline->peak,
                               error);
}

/* A spike between two questions would be lost with a run that is killed. Returns how many nodes the
 * program has had to write for this. */
static guint64
save_peak (MoraineMassifWatch *self, const char *history_path)
{
  g_autoptr (MoraineProfile) history =
      moraine_profile_open (history_path, NULL, &(MoraineReadOptions){ 0 }, NULL);
  g_autofree char *path = g_build_filename (self->folder->path, "peak", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  guint64 n_nodes = 0;

  if (history == NULL)
    return 0;
  for (guint i = 0; i < history->timeline->n_snapshots; i++)
    n_nodes += history->timeline->snapshots[i].n_nodes;
  if (history->timeline->totals[history->timeline->peak] > self->base.journal.peak &&
      moraine_file_write (&(MoraineFileContents){ file, .write = write_peak, .data = history },
                          NULL, NULL))
    moraine_journal_insert (&self->base.journal, path, &self->failure);
  return n_nodes;
}

/* vgdb reports success even if Massif could not write, so only the file tells. A program that was
 * attached to may put its own file in the journal's place, so its answers are kept. */
static void
take_answer (MoraineMassifWatch *self, guint n_busy)
{
  g_autofree char *path = get_answer_path (self, FALSE);
  g_autofree char *history = get_history_path (self, FALSE, FALSE);
  g_autoptr (MoraineProfile) answer =
      moraine_profile_open (path, NULL, &(MoraineReadOptions){ 0 }, NULL);
  gboolean is_whole = answer != NULL && answer->warnings->len == 0;
  gboolean has_history = self->wants_history && g_file_test (history, G_FILE_TEST_EXISTS);
  gboolean shows_history = has_history && (is_attached (self) || self->request->is_watched);
  const char *paths[] = { history, path, NULL };
  guint64 n_nodes = is_whole ? answer->timeline->snapshots[0].n_nodes : 0;

  if (is_whole)
    {
      g_clear_error (&self->failure);
      if (moraine_journal_add (&self->base.journal, answer, paths + !shows_history,
                               &self->failure) &&
          has_history)
        n_nodes += save_peak (self, history) / HISTORY_EVERY;
      self->n_answers++;
      self->wants_history = is_power_of (self->n_answers + 1, HISTORY_EVERY);
    }
  plan_question (self, n_busy, n_nodes);
  if (is_whole && is_attached (self))
    g_ptr_array_add (self->kept, g_steal_pointer (&path));
  else
    g_unlink (path);
}

void
moraine_massif_watch_step (MoraineMassifWatch *self, guint n_busy)
{
  /* Having changed its user, it would wait for ever for a vgdb that it takes to be dead. */
  if (self->vgdb != 0 && geteuid () == 0 && moraine_process_get_user (self->base.pid) != self->user)
    withdraw_question (self);
  if (self->vgdb == 0 && g_get_monotonic_time () >= self->due)
    ask (self, FALSE);
  if (self->vgdb != 0 && waitpid (self->vgdb, NULL, WNOHANG) != 0)
    {
      self->vgdb = 0;
      take_answer (self, n_busy);
    }
  self->base.is_idle = self->vgdb != 0 && g_get_monotonic_time () - self->asked > IDLE_AFTER;
}

void
moraine_massif_watch_ask_soon (MoraineMassifWatch *self)
{
  self->due = 0;
}

void
moraine_massif_watch_ask_for_all (MoraineMassifWatch *self)
{
  withdraw_question (self);
  ask (self, TRUE);
}

gboolean
moraine_massif_watch_is_asking (const MoraineMassifWatch *self)
{
  return self->vgdb != 0;
}

/* The work folder is about to be removed. */
static void
rescue (const MoraineMassifWatch *self, const char *history, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (self->folder->path);
  g_autofree char *path = g_strdup_printf ("%s/massif.out.%d", parent, self->base.pid);
  g_autoptr (GFile) from = g_file_new_for_path (history);
  g_autoptr (GFile) to = g_file_new_for_path (path);
  g_autofree char *cause = NULL;

  if (!g_file_move (from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL))
    return;
  cause = (*error)->message;
  /* Translators: why a file could not be written, and the path of another */
  (*error)->message = g_strdup_printf (_ ("%s; Massif’s own profile is kept as %s"), cause, path);
}

/* What a program that was attached to has written at its exit has more than any answer. The journal
 * may have the same name, and is not that. */
static char *
find_last_history (const MoraineMassifWatch *self)
{
  g_autofree char *journal = moraine_journal_get_own_path (&self->base.journal);
  GStatBuf own = { 0 };
  GStatBuf status;

  if (!is_attached (self) || moraine_process_is_alive (self->base.pid))
    return NULL;
  if (journal != NULL)
    g_stat (journal, &own);
  for (char **path = self->massif_files; *path != NULL; path++)
    if (g_stat (*path, &status) == 0 && S_ISREG (status.st_mode) &&
        status.st_mtime >= self->start_date &&
        (status.st_ino != own.st_ino || status.st_size != self->base.journal.size))
      return g_strdup (*path);
  return NULL;
}

gboolean
moraine_massif_watch_finish (MoraineMassifWatch *self, GError **error)
{
  g_autofree char *history = get_history_path (self, TRUE, FALSE);
  g_autoptr (MoraineProfile) own =
      moraine_profile_open (history, NULL, &(MoraineReadOptions){ 0 }, NULL);
  char *polls = is_attached (self) ? NULL : moraine_journal_get_own_path (&self->base.journal);
  char *last = find_last_history (self);

  withdraw_question (self);
  if (polls != NULL)
    g_ptr_array_add (self->kept, polls);
  self->base.journal.lacks_end =
      last == NULL && (is_attached (self) ? !moraine_process_is_alive (self->base.pid)
                                          : own == NULL && self->note != NULL);
  if (self->base.journal.lacks_end)
    self->note = _ ("The end of the run is missing, so its peak may be higher: the profile that "
                    "Massif writes at exit was not found.");
  if (own == NULL && last == NULL)
    {
      g_unlink (history);
      if (self->base.journal.lacks_end && self->kept->len > 0)
        return moraine_journal_replace (&self->base.journal,
                                        (const char *const *) self->kept->pdata, error);
      if (self->failure != NULL)
        g_propagate_error (error, g_steal_pointer (&self->failure));
      return *error == NULL;
    }

  g_ptr_array_insert (self->kept, 0, last != NULL ? last : g_strdup (history));
  if (!moraine_journal_replace (&self->base.journal, (const char *const *) self->kept->pdata,
                                error))
    {
      rescue (self, history, error);
      g_unlink (history);
      return FALSE;
    }
  g_unlink (history);
  if (own == NULL || own->warnings->len == 0)
    return TRUE;
  g_set_error (error, MORAINE_ERROR, MORAINE_ERROR_DAMAGED,
               _ ("the end of the run is missing, as Massif could not write all of it; is the disk "
                  "of %s full?"),
               self->folder->path);
  moraine_error_locate (error, self->base.journal.path, 0);
  return FALSE;
}
