#include "recorder/poller.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "model/error.h"
#include "reader/open/reader.h"
#include "recorder/system-call.h"
#include "writer/atomic-file.h"
#include "writer/massif.h"

#define USUAL_INTERVAL (500 * G_TIME_SPAN_MILLISECOND)

/* After a poll, the process runs for so many times as long as it stood still: by default, and with
 * an interval of the user's. The last is for the history, which is all of Massif's own snapshots.
 */
#define RUN_PER_STOP 80
#define LEAST_RUN_PER_STOP 3
#define RUN_PER_HISTORY 200

/* The interval is never less than this share of the run so far, so the count of snapshots grows
 * only with the logarithm of its length: to about 1,000 in a week. */
#define LEAST_SHARE 0.01

/* A process that sleeps leaves its poll unanswered. */
#define IDLE_AFTER (2 * G_TIME_SPAN_SECOND)

/* Under a limit on file sizes that is below this, Valgrind may fail to set up a child. */
#define LEAST_FILE_LIMIT (64 << 10)

/* A process that reads its limits more often does so in a loop, which the stops would slow down. */
#define MOST_LIMIT_CALLS 200

/* What a process was before an exec is kept from this size on, under a number that none has. */
#define LEAST_FORMER_PEAK (1 << 20)
#define FORMER_NUMBER 10000000

static gboolean
is_attached (const MorainePoller *self)
{
  return moraine_recording_is_attached (self->recording);
}

static void
plan_poll (MorainePoller *self, GTimeSpan stop)
{
  gint64 now = g_get_monotonic_time ();
  GTimeSpan wanted = (GTimeSpan) (self->recording->request->interval * G_USEC_PER_SEC);
  GTimeSpan interval = wanted > 0 ? MAX (wanted, LEAST_RUN_PER_STOP * stop)
                                  : MAX (USUAL_INTERVAL, RUN_PER_STOP * stop);

  self->due = now + MAX (interval, (GTimeSpan) (LEAST_SHARE * (double) (now - self->start)));
}

MorainePoller *
moraine_poller_new (MoraineRecording *recording, MoraineProcess process, char *path)
{
  MorainePoller *self = g_new (MorainePoller, 1);

  *self = (MorainePoller){ { process, .is_program = process.pid == recording->pid },
                           .parent = moraine_process_get_parent (process.id),
                           .recording = recording,
                           .kept = g_ptr_array_new_null_terminated (0, g_free, TRUE),
                           .start_date = g_get_real_time () / G_USEC_PER_SEC };
  moraine_journal_init (&self->base.journal, path);
  moraine_connection_init (&self->connection);
  self->massif_files = is_attached (self) ? moraine_process_guess_massif_files (&process) : NULL;
  self->pipe_prefix = is_attached (self)
                          ? moraine_process_get_vgdb_prefix (process.id)
                          : moraine_work_folder_get_pipe_prefix (recording->folder.path);
  return self;
}

/* Of the process's file in the work folder that starts with @stem. Massif names its own, "out", by
 * the number that the process knows. */
static char *
get_path (const MorainePoller *self, const char *stem, gboolean as_seen)
{
  const MoraineWorkFolder *folder = &self->recording->folder;
  g_autofree char *name = g_strdup_printf ("%s.%d", stem,
                                           g_str_equal (stem, "out") ? self->base.process.number
                                                                     : self->base.process.pid);

  moraine_work_folder_open_up (folder, name);
  return g_build_filename (as_seen ? folder->inner_as_seen : folder->inner, name, NULL);
}

static gboolean
have_written (MorainePoller *self, const MoraineProcess *awaited, const char *command,
              const char *stem)
{
  g_autofree char *path = get_path (self, stem, TRUE);

  return moraine_connection_have_written (&self->connection, awaited, command, path);
}

static gboolean
remove_file (const MorainePoller *self, const char *stem)
{
  g_autofree char *path = get_path (self, stem, FALSE);

  return g_unlink (path) == 0;
}

/* Whether the process, which has stopped, can make a file in the work folder without harm. */
static gboolean
can_write (MorainePoller *self)
{
  return moraine_process_get_file_limit (self->base.process.id) >= LEAST_FILE_LIMIT &&
         have_written (self, &self->base.process, "snapshot", "trial") &&
         remove_file (self, "trial");
}

/* The same before the greeting, when no reply can come. It reads a knock only after the command. */
static gboolean
can_write_unheard (MorainePoller *self)
{
  gint64 deadline = g_get_monotonic_time () + MORAINE_RECORD_LAST_WAIT;

  if (moraine_process_get_file_limit (self->base.process.id) < LEAST_FILE_LIMIT)
    return FALSE;
  have_written (self, NULL, "snapshot", "trial");
  for (guint n_reads = 0; n_reads < 2 && g_get_monotonic_time () < deadline;)
    if (!moraine_connection_has_read_all (&self->connection))
      g_usleep (G_TIME_SPAN_MILLISECOND);
    else if (++n_reads == 1)
      moraine_connection_knock (&self->connection);
  for (char *stale; (stale = moraine_connection_receive (&self->connection)) != NULL;)
    g_free (stale);
  return remove_file (self, "trial");
}

static void
note_unreachable (MorainePoller *self)
{
  moraine_recording_note (self->recording,
                          _ ("A process cannot write to the recorder’s folder, as after chroot or "
                             "a change of user, so it gives no snapshots meanwhile."));
  self->is_left_alone = is_attached (self);
}

static void
unfollow (MorainePoller *self)
{
  moraine_connection_unfollow (&self->connection, &self->base.process);
  self->n_child_faults = moraine_process_count_child_faults (self->base.process.id);
  self->is_unfollowed = TRUE;
}

/* The engine takes such a file for that of a process which has come and gone. */
static GFile *
get_former_file (const MorainePoller *self)
{
  g_autofree char *name = g_strdup_printf ("out.%d", FORMER_NUMBER + self->base.process.pid);

  return g_file_new_build_filename (self->recording->folder.inner, name, NULL);
}

/* The journal is about to start afresh. */
static void
set_former_aside (MorainePoller *self)
{
  g_autofree char *path = moraine_journal_get_own_path (&self->base.journal);
  g_autoptr (GFile) from = path != NULL ? g_file_new_for_path (path) : NULL;
  g_autoptr (GFile) to = get_former_file (self);

  if (from != NULL && !is_attached (self) &&
      self->base.journal.peak > MAX (self->former_peak, LEAST_FORMER_PEAK) &&
      g_file_copy (from, to, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, NULL))
    self->former_peak = self->base.journal.peak;
}

/* A process that the recorder has started waits for this, at its start and after each exec. */
static void
connect_to_process (MorainePoller *self)
{
  g_auto (GStrv) paths = moraine_connection_list (self->pipe_prefix, self->base.process.number);
  char **path = paths;

  while (*path != NULL && !moraine_connection_open (&self->connection, *path))
    path++;
  if (*path == NULL)
    return;

  set_former_aside (self);
  moraine_journal_restart (&self->base.journal);
  remove_file (self, "history");
  self->is_stale = self->base.journal.exists;
  self->history_due = self->start = self->asked = g_get_monotonic_time ();
  self->is_knocking = self->is_polling = is_attached (self);
  if (self->is_knocking)
    {
      moraine_connection_knock (&self->connection);
      return;
    }
  moraine_connection_open_up (*path);
  moraine_connection_greet (&self->connection, &self->base.process, FALSE);
  if (self->recording->request->no_children)
    unfollow (self);
  else
    moraine_system_call_catch (&self->connection, &self->base.process, MORAINE_SYSTEM_CALL_LIMIT);
  moraine_connection_resume (&self->connection, NULL);
  plan_poll (self, 0);
}

static gboolean
write_peak (MoraineOutput *output, gconstpointer profile, GError **error)
{
  return moraine_massif_write (output, profile, ((const MoraineProfile *) profile)->timeline->peak,
                               error);
}

/* Else a spike between two polls would be lost if the recorder were killed. */
static void
save_peak (MorainePoller *self, const MoraineProfile *history)
{
  g_autofree char *path = g_build_filename (self->recording->folder.path, "peak", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  if (history->timeline->totals[history->timeline->peak] > self->base.journal.peak &&
      moraine_atomic_file_write (
          &(MoraineFileContents){ file, .write = write_peak, .data = history }, NULL, NULL))
    moraine_journal_insert (&self->base.journal, path, &self->failure);
}

static MoraineProfile *
open_whole (const char *path)
{
  g_autoptr (MoraineProfile) profile =
      moraine_reader_open (path, NULL, &(MoraineReadOptions){ 0 }, NULL);

  return profile != NULL && profile->warnings->len == 0 ? g_steal_pointer (&profile) : NULL;
}

/* Whoever watches sees the history too. A program that was attached to may put its own file in the
 * journal's place, so its answers are kept. */
static void
take_answer (MorainePoller *self, const char *stem, gboolean has_history)
{
  g_autofree char *path = get_path (self, stem, FALSE);
  g_autofree char *history_path = get_path (self, "history", FALSE);
  g_autoptr (MoraineProfile) answer = open_whole (path);
  g_autoptr (MoraineProfile) history = has_history ? open_whole (history_path) : NULL;
  gboolean is_shown =
      history != NULL && (is_attached (self) || self->recording->request->is_watched);
  const char *paths[] = { history_path, path, NULL };

  if (answer == NULL)
    {
      note_unreachable (self);
      g_unlink (path);
      return;
    }
  g_clear_error (&self->failure);
  if (moraine_journal_add (&self->base.journal, answer, paths + !is_shown, &self->failure) &&
      history != NULL)
    save_peak (self, history);
  self->is_stale &= self->failure != NULL;
  self->is_saved = self->is_last;
  if (is_attached (self))
    g_ptr_array_add (self->kept, g_steal_pointer (&path));
  else
    g_unlink (path);
}

/* The limit is read while the process stands still. Writing past it would raise SIGXFSZ. */
static gboolean
may_poll (MorainePoller *self)
{
  if (moraine_process_get_file_limit (self->base.process.id) == G_MAXUINT64)
    return TRUE;
  moraine_recording_note (self->recording, _ ("A process has a limit on the size of its files, so "
                                              "it gives no snapshots meanwhile."));
  return FALSE;
}

/* Has the process write, lets it go on, and only then reads what it wrote. After the last poll it
 * stays where it is, to be killed; or else its server is reset for the next client. */
static void
poll_and_resume (MorainePoller *self, const char *stop, gboolean needs_history)
{
  const MoraineProcess *process = &self->base.process;
  g_autofree char *stem = g_strdup_printf ("snapshot.%u", self->n_polls++);
  gint64 start = g_get_monotonic_time ();
  gboolean has_answer = may_poll (self) && have_written (self, process, "detailed_snapshot", stem);
  gint64 middle = g_get_monotonic_time ();
  gboolean has_history = has_answer && (needs_history || middle >= self->history_due) &&
                         have_written (self, process, "all_snapshots", "history");
  gint64 end = g_get_monotonic_time ();

  if (!self->is_last)
    moraine_connection_resume (&self->connection, stop);
  if (has_history)
    self->history_due = end + RUN_PER_HISTORY * (end - middle);
  plan_poll (self, middle - start);
  self->is_polling = FALSE;
  if (has_answer)
    take_answer (self, stem, has_history);
  if (self->is_last && is_attached (self) && self->is_saved)
    g_free (moraine_connection_ask (&self->connection, process, "D"));
  else if (self->is_last && is_attached (self))
    moraine_connection_resume (&self->connection, stop);
}

/* It may have gone into a jail since it was asked, and must then be let go without a reply. */
static void
answer_knock (MorainePoller *self)
{
  self->is_knocking = FALSE;
  if (can_write_unheard (self))
    {
      moraine_connection_greet (&self->connection, &self->base.process, TRUE);
      poll_and_resume (self, NULL, TRUE);
      return;
    }
  moraine_connection_resume (&self->connection, NULL);
  self->is_polling = FALSE;
  note_unreachable (self);
}

/* A child that is followed makes its pipes in the work folder, and Valgrind ends it if it cannot.
 * Landlock may forbid pipes and allow files. Two PID namespaces would have the same names there. */
static gboolean
can_follow_after (MorainePoller *self, MoraineSystemCall call)
{
  const MoraineProcess *process = &self->base.process;

  if (moraine_process_get_file_limit (process->id) < LEAST_FILE_LIMIT ||
      call == MORAINE_SYSTEM_CALL_LANDLOCK)
    return FALSE;
  if (call == MORAINE_SYSTEM_CALL_LIMIT)
    return TRUE;
  if (moraine_process_has_empty_namespace (process->id) && !self->has_namespace)
    {
      self->has_namespace = TRUE;
      if (self->recording->n_namespaces++ > 0)
        return FALSE;
    }
  return can_write (self);
}

/* Any stop answers a poll that is on its way. One before a jail is the last chance for one. */
static void
answer_stop (MorainePoller *self, const char *stop)
{
  gboolean has_returned;
  MoraineSystemCall call = moraine_system_call_identify (&self->connection, stop, &has_returned);
  gboolean confines = !has_returned && (call == MORAINE_SYSTEM_CALL_CHANGE_ROOT ||
                                        call == MORAINE_SYSTEM_CALL_LANDLOCK);

  if (call == MORAINE_SYSTEM_CALL_EXIT &&
      moraine_process_get_file_limit (self->base.process.id) == G_MAXUINT64)
    have_written (self, &self->base.process, "detailed_snapshot", "exit");
  if (has_returned && !can_follow_after (self, call))
    unfollow (self);
  else if (has_returned && call == MORAINE_SYSTEM_CALL_LIMIT &&
           ++self->n_limit_calls == MOST_LIMIT_CALLS)
    moraine_system_call_catch (&self->connection, &self->base.process, MORAINE_SYSTEM_CALL_MOUNT);
  if (self->is_polling || confines)
    poll_and_resume (self, stop, confines || self->is_last);
  else
    moraine_connection_resume (&self->connection, stop);
}

static void
ask_to_stop (MorainePoller *self)
{
  if (!self->connection.is_open || self->is_polling || self->is_left_alone)
    return;
  self->owes_interrupt = !moraine_connection_interrupt (&self->connection);
  self->is_polling = TRUE;
  self->asked = g_get_monotonic_time ();
}

void
moraine_poller_step (MorainePoller *self)
{
  if (!self->connection.is_open && !self->has_exited)
    connect_to_process (self);
  if (self->is_knocking && moraine_connection_has_read_all (&self->connection))
    answer_knock (self);
  for (char *packet; (packet = moraine_connection_receive (&self->connection)) != NULL;
       g_free (packet))
    {
      if (*packet == 'T' && !self->is_knocking && !self->is_left_alone)
        answer_stop (self, packet);
      if (*packet == 'X' && !self->base.is_program)
        self->base.signal = moraine_connection_get_signal (packet);
      self->has_exited |= *packet == 'W' || *packet == 'X';
    }
  self->owes_interrupt = self->owes_interrupt && self->is_polling && self->connection.is_open &&
                         !moraine_connection_interrupt (&self->connection);
  if (g_get_monotonic_time () >= self->due && !self->is_last)
    ask_to_stop (self);
  self->is_polling &= self->connection.is_open;
  self->is_knocking &= self->connection.is_open;
  self->base.is_idle = self->is_polling && g_get_monotonic_time () - self->asked > IDLE_AFTER;
}

void
moraine_poller_look_for_children (MorainePoller *self)
{
  GPid id = self->base.process.id;

  if (self->is_unfollowed && (moraine_process_has_child (id, "") ||
                              moraine_process_count_child_faults (id) > self->n_child_faults))
    self->base.journal.blind_spots |= MORAINE_BLIND_STARTED;
}

void
moraine_poller_poll_soon (MorainePoller *self)
{
  self->due = 0;
}

void
moraine_poller_poll_last (MorainePoller *self)
{
  self->is_last = TRUE;
  ask_to_stop (self);
}

/* The signal is the one that a program cannot block. It would crash Valgrind in one that runs. */
void
moraine_poller_wake (MorainePoller *self)
{
  if (self->is_polling && !is_attached (self) && moraine_process_is_asleep (self->base.process.id))
    moraine_process_signal (&self->base.process, MORAINE_WAKING_SIGNAL);
}

/* The work folder is about to be removed. */
static void
rescue (const MorainePoller *self, const char *own_path, GError **error)
{
  g_autofree char *parent = g_path_get_dirname (self->recording->folder.path);
  g_autofree char *path = g_strdup_printf ("%s/massif.out.%d", parent, self->base.process.pid);
  g_autoptr (GFile) from = g_file_new_for_path (own_path);
  g_autoptr (GFile) to = g_file_new_for_path (path);
  g_autofree char *cause = NULL;

  if (!g_file_move (from, to, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL))
    return;
  cause = (*error)->message;
  /* Translators: why a file could not be written, and the path of another */
  (*error)->message = g_strdup_printf (_ ("%s; Massif’s own profile is kept as %s"), cause, path);
}

/* What Massif has written at the exit; or NULL. For a program that was attached to, the journal may
 * have the same name, and is not that. */
static char *
find_own_file (const MorainePoller *self)
{
  g_autofree char *journal = moraine_journal_get_own_path (&self->base.journal);
  GStatBuf own = { 0 };
  GStatBuf status;

  if (!is_attached (self))
    return get_path (self, "out", FALSE);
  if (journal != NULL)
    g_stat (journal, &own);
  for (char **path = self->massif_files;
       *path != NULL && moraine_process_has_ended (&self->base.process); path++)
    if (g_stat (*path, &status) == 0 && S_ISREG (status.st_mode) &&
        status.st_mtime >= self->start_date &&
        (status.st_ino != own.st_ino || status.st_size != self->base.journal.size))
      return g_strdup (*path);
  return NULL;
}

/* Why Massif has written no file of its own. Valgrind removes its pipes before an exec. */
static MoraineBlindSpots
judge_missing_end (const MorainePoller *self)
{
  const MoraineWatch *watch = &self->base;
  g_auto (GStrv) pipes = moraine_connection_list (self->pipe_prefix, watch->process.number);

  if (self->is_saved)
    return 0;
  if (is_attached (self))
    return moraine_process_has_ended (&watch->process) ? MORAINE_BLIND_END_MISSING
                                                       : MORAINE_BLIND_UNFINISHED;
  if (self->is_stale || (!self->has_exited && *pipes == NULL))
    return MORAINE_BLIND_BECAME;
  return !self->has_exited && (!watch->is_program || watch->signal == SIGKILL)
             ? MORAINE_BLIND_KILLED
             : MORAINE_BLIND_END_MISSING;
}

/* Massif notices a peak only at a free, so it misses what a program allocates just before it exits.
 */
static void
keep_peak_at_exit (MorainePoller *self, const MoraineTimeline *own)
{
  g_autofree char *path = get_path (self, "exit", FALSE);
  g_autoptr (MoraineProfile) last = open_whole (path);

  if (last != NULL && last->timeline->totals[0] > own->totals[own->peak])
    g_ptr_array_add (self->kept, g_steal_pointer (&path));
}

/* The journal's own snapshots are merged with Massif's file, or else with the last history. */
static gboolean
write_last (MorainePoller *self, const char *own_path, GError **error)
{
  MoraineJournal *journal = &self->base.journal;
  g_autoptr (MoraineProfile) own =
      own_path != NULL ? moraine_reader_open (own_path, NULL, &(MoraineReadOptions){ 0 }, NULL)
                       : NULL;
  g_autofree char *history_path = get_path (self, "history", FALSE);
  g_autoptr (MoraineProfile) history = own == NULL ? open_whole (history_path) : NULL;
  char *polls = is_attached (self) || (self->is_stale && own != NULL)
                    ? NULL
                    : moraine_journal_get_own_path (journal);
  gboolean is_cut = own != NULL && own->warnings->len > 0 && !is_attached (self);

  journal->blind_spots &= ~MORAINE_BLIND_UNFINISHED;
  journal->blind_spots |= own == NULL ? judge_missing_end (self) : 0;
  journal->blind_spots |= is_cut ? MORAINE_BLIND_END_MISSING : 0;
  if (moraine_recording_was_killed (self->recording, &self->base))
    journal->blind_spots |= MORAINE_BLIND_KILLED;
  if (polls != NULL)
    g_ptr_array_add (self->kept, polls);
  if (own != NULL)
    keep_peak_at_exit (self, own->timeline);
  if (own != NULL || history != NULL)
    g_ptr_array_insert (self->kept, 0, g_strdup (own != NULL ? own_path : history_path));

  if (self->kept->len == 0 && self->failure != NULL)
    g_propagate_error (error, g_steal_pointer (&self->failure));
  else if (self->kept->len > 0 &&
           !moraine_journal_replace (journal, (const char *const *) self->kept->pdata, error))
    {
      if (own != NULL && !is_attached (self))
        rescue (self, own_path, error);
    }
  else if (is_cut)
    {
      g_set_error (error, MORAINE_ERROR, MORAINE_ERROR_DAMAGED,
                   _ ("the end of the run is missing, as Massif could not write all of it; is the "
                      "disk of %s full?"),
                   self->recording->folder.path);
      moraine_error_locate (error, journal->path, 0);
    }
  return *error == NULL;
}

gboolean
moraine_poller_finish (MorainePoller *self, GError **error)
{
  g_autofree char *own_path = find_own_file (self);
  g_auto (GStrv) pipes = moraine_connection_list (self->pipe_prefix, self->base.process.number);
  g_autoptr (GFile) former = get_former_file (self);
  gboolean has_succeeded;

  if (self->connection.is_open && moraine_process_has_ended (&self->base.process))
    moraine_poller_step (self);
  moraine_connection_clear (&self->connection);
  moraine_poller_look_for_children (self);
  has_succeeded = write_last (self, own_path, error);

  if (self->former_peak <= self->base.journal.peak)
    g_file_delete (former, NULL, NULL);
  remove_file (self, "out");
  remove_file (self, "exit");
  remove_file (self, "history");
  for (char **path = pipes; *path != NULL && !is_attached (self); path++)
    moraine_connection_remove_pipes (*path);
  g_ptr_array_unref (self->kept);
  g_clear_error (&self->failure);
  g_strfreev (self->massif_files);
  g_free (self->pipe_prefix);
  return has_succeeded;
}
