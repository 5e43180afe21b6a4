#include "recorder/recorder.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/error.h"
#include "model/maths.h"
#include "recorder/output-name.h"
#include "recorder/process.h"
#include "recorder/valgrind-options.h"
#include "recorder/valgrind.h"
#include "recorder/vgdb.h"
#include "recorder/massif-watch.h"
#include "recorder/work-folder.h"

#define STEP (20 * G_TIME_SPAN_MILLISECOND)
#define STEPS_PER_SEARCH 20
#define MOST_WAITS 4

/* How long a process gets to hand over its snapshots before it is killed or left. */
#define LAST_WAIT (3 * G_TIME_SPAN_SECOND)

/* How long a process that was only just started may take to be ready for attaching. */
#define START_WAIT (5 * G_TIME_SPAN_SECOND)

#define SIGNALLED 128

typedef struct
{
  char *path;
  guint64 peak;
} File;

typedef struct
{
  const MoraineRecordRequest *request;
  MoraineRecordControl *control;
  MoraineRecordStatus *status;
  MoraineWorkFolder folder;
  char *output;
  int output_lock;
  GPid pid;
  gboolean has_ended; /* the program; others may go on */
  gboolean was_stopped;
  guint n_waits;      /* searches in a row that have found Valgrind fetching debug information */
  GPtrArray *watches; /* of the processes that run */
  GArray *finished;   /* File */
  GError *failure;
} Recorder;

static gboolean
is_attached (const Recorder *self)
{
  return self->request->command == NULL;
}

static MoraineMassifWatch *
get_watch (const Recorder *self, guint i)
{
  return self->watches->pdata[i];
}

/* @text may be NULL. Each is said once. */
static void
note (Recorder *self, const char *text)
{
  guint n = g_strv_length (self->status->notes);

  if (text == NULL || g_strv_contains ((const char *const *) self->status->notes, text))
    return;
  self->status->notes = g_renew (char *, self->status->notes, n + 2);
  self->status->notes[n] = g_strdup (text);
  self->status->notes[n + 1] = NULL;
  if (self->control->notify != NULL)
    self->control->notify (self->control->data, self->status);
}

/* It goes where Valgrind would have put it. */
static void
pass_on_log (Recorder *self)
{
  g_autofree char *log = moraine_work_folder_read_log (&self->folder);

  if (*log != '\0' &&
      write (self->control->output_fd >= 0 ? self->control->output_fd : STDERR_FILENO, log,
             strlen (log)) != 0)
    note (self, moraine_valgrind_explain (log));
}

static void
add_watch (Recorder *self, GPid pid)
{
  for (guint i = 0; i < self->watches->len; i++)
    if (get_watch (self, i)->pid == pid)
      return;
  g_ptr_array_add (self->watches,
                   moraine_massif_watch_new (pid,
                                      pid == self->pid
                                          ? g_strdup (self->output)
                                          : g_strdup_printf ("%s.%d", self->output, pid),
                                      self->request, &self->folder));
}

/* A process may have come and gone since the last search, and then only its file tells of it. */
static void
search_for_processes (Recorder *self)
{
  g_autofree char *mark = moraine_valgrind_options_get_mark (&self->folder);
  g_autoptr (GArray) running = moraine_process_list (mark);
  g_autoptr (GDir) folder = g_dir_open (self->folder.inner, 0, NULL);
  gint64 pid;

  for (guint i = 0; i < running->len; i++)
    add_watch (self, g_array_index (running, GPid, i));
  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    if (g_str_has_prefix (name, "out.") &&
        g_ascii_string_to_signed (name + strlen ("out."), 10, 1, G_MAXINT, &pid, NULL))
      add_watch (self, (GPid) pid);
}

static void
finish_watch (Recorder *self, guint i)
{
  MoraineMassifWatch *watch = get_watch (self, i);
  g_autoptr (GError) error = NULL;

  if (!moraine_massif_watch_finish (watch, &error) && self->failure == NULL)
    self->failure = g_steal_pointer (&error);
  note (self, watch->note);
  if (watch->journal.n_snapshots > 0)
    g_array_append_vals (self->finished,
                         &(File){ g_strdup (watch->journal.path), watch->journal.peak }, 1);
  g_ptr_array_remove_index (self->watches, i);
}

static void
reap_program (Recorder *self, int flags)
{
  int wait_status = 0;

  if (self->has_ended || (is_attached (self) ? moraine_process_is_alive (self->pid)
                                             : waitpid (self->pid, &wait_status, flags) <= 0))
    return;
  self->has_ended = TRUE;
  self->status->signal = WIFSIGNALED (wait_status) ? WTERMSIG (wait_status) : 0;
  self->status->exit_status =
      WIFSIGNALED (wait_status) ? SIGNALLED + WTERMSIG (wait_status) : WEXITSTATUS (wait_status);
}

static void
step_watches (Recorder *self)
{
  gboolean wants_snapshot = atomic_exchange (&self->control->wants_snapshot, FALSE);
  guint n_busy = 0;

  for (guint i = 0; i < self->watches->len; i++)
    n_busy += !moraine_massif_watch_is_idle (get_watch (self, i));
  for (guint i = self->watches->len; i-- > 0;)
    {
      MoraineMassifWatch *watch = get_watch (self, i);

      if (wants_snapshot)
        moraine_massif_watch_ask_soon (watch);
      moraine_massif_watch_step (watch, n_busy);
      note (self, watch->note);
      if (watch->pid == self->pid ? self->has_ended : !moraine_process_is_alive (watch->pid))
        finish_watch (self, i);
    }
}

static void
send_signal (Recorder *self, int signal, gboolean from_terminal)
{
  for (guint i = 0; i < self->watches->len; i++)
    if (!from_terminal || getpgid (get_watch (self, i)->pid) != getpgrp ())
      kill (get_watch (self, i)->pid, signal);
}

static void
end_now (Recorder *self)
{
  gint64 deadline = g_get_monotonic_time () + LAST_WAIT;

  for (guint i = 0; i < self->watches->len; i++)
    moraine_massif_watch_ask_for_all (get_watch (self, i));
  for (guint i = 0; i < self->watches->len; i++)
    while (moraine_massif_watch_is_asking (get_watch (self, i)) && g_get_monotonic_time () < deadline)
      {
        g_usleep (STEP);
        moraine_massif_watch_step (get_watch (self, i), 1);
      }
  if (!is_attached (self))
    {
      send_signal (self, SIGKILL, FALSE);
      reap_program (self, 0);
    }
  while (self->watches->len > 0)
    finish_watch (self, 0);
}

static int
compare_peaks (gconstpointer a, gconstpointer b)
{
  return MORAINE_COMPARE (((const File *) b)->peak, ((const File *) a)->peak);
}

static void
update_status (Recorder *self)
{
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (File));
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  MoraineRecordStatus *status = self->status;
  MoraineRecordStatus earlier = *status;
  g_auto (GStrv) earlier_files = status->files;

  g_array_append_vals (files, self->finished->data, self->finished->len);
  status->is_idle = self->watches->len > 0;
  status->n_left = self->has_ended ? self->watches->len : 0;
  for (guint i = 0; i < self->watches->len; i++)
    {
      const MoraineJournal *journal = &get_watch (self, i)->journal;

      status->is_idle &= moraine_massif_watch_is_idle (get_watch (self, i));
      if (journal->n_snapshots > 0)
        g_array_append_vals (files, &(File){ journal->path, journal->peak }, 1);
    }
  g_array_sort (files, compare_peaks);
  for (guint i = 0; i < files->len; i++)
    g_strv_builder_add (paths, g_array_index (files, File, i).path);
  status->files = g_strv_builder_end (paths);

  if (self->control->notify != NULL &&
      (status->is_idle != earlier.is_idle || status->n_left != earlier.n_left ||
       !g_strv_equal ((const char *const *) status->files, (const char *const *) earlier_files)))
    self->control->notify (self->control->data, status);
}

static void
look_for_trouble (Recorder *self)
{
  gboolean waits = FALSE;

  pass_on_log (self);
  for (guint i = 0; i < self->watches->len; i++)
    waits |= moraine_process_has_child (get_watch (self, i)->pid, "debuginfod-find");
  self->n_waits = waits ? self->n_waits + 1 : 0;
  if (self->n_waits > MOST_WAITS)
    note (self, _ ("Valgrind is waiting for a debuginfod server. To go without, record with "
                   "DEBUGINFOD_URLS set to nothing."));
}

static void
watch_until_the_end (Recorder *self)
{
  gboolean follows_children = !is_attached (self) && !self->request->no_children;

  add_watch (self, self->pid);
  for (guint step = 0; self->watches->len > 0; step++)
    {
      int signal = atomic_exchange (&self->control->signal, 0);
      gboolean is_stop = moraine_record_is_stop_signal (signal);
      gboolean had_ended = self->has_ended;

      g_usleep (STEP);
      reap_program (self, WNOHANG);
      step_watches (self);
      if (follows_children &&
          (step % STEPS_PER_SEARCH == 0 || self->watches->len == 0 || signal != 0))
        search_for_processes (self);

      self->was_stopped |= is_stop;
      if (self->control->must_end || (is_attached (self) && signal != 0))
        end_now (self);
      /* A shell's background jobs ignore Ctrl+C. */
      else if (self->has_ended && (is_stop || (self->was_stopped && !had_ended)))
        send_signal (self, SIGTERM, FALSE);
      else if (signal != 0)
        send_signal (self, signal, self->control->from_terminal);
      if (step % STEPS_PER_SEARCH == 0 || self->watches->len == 0)
        {
          look_for_trouble (self);
          update_status (self);
        }
    }
}

static const char *
explain_lack_of_files (const Recorder *self)
{
  if (is_attached (self))
    return _ ("the program gave no snapshot; it answers only while it is busy");
  if (*self->status->notes != NULL && self->status->signal == 0)
    return _ ("there is no profile");
  if (self->status->signal != 0)
    return _ ("the program was killed before its first snapshot");
  if (self->request->no_children)
    return _ (
        "there is no profile; if the program is a script that starts another, follow its children");
  return _ ("there is no profile, as Valgrind could not run the program");
}

/* They are left alone, as they may be all there is of that run. */
static void
note_earlier_files (Recorder *self)
{
  g_auto (GStrv) others =
      moraine_output_name_list_others (self->output, (const char *const *) self->status->files);
  guint n = g_strv_length (others);
  g_autofree char *text = NULL;

  if (n == 0)
    return;
  text = g_strdup_printf (
      /* Translators: a count, and a file's name */
      ngettext ("%u file beside the new ones is of an earlier recording: %s",
                "%u files beside the new ones are of an earlier recording, such as %s", n),
      n, *others);
  note (self, text);
}

static void
conclude (Recorder *self)
{
  MoraineRecordStatus *status = self->status;
  gboolean tells_more = self->failure == NULL &&
                        (status->signal != 0 || status->exit_status >= MORAINE_RECORD_CANNOT_RUN);

  if (self->failure == NULL && self->finished->len == 0)
    g_set_error_literal (&self->failure, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                         explain_lack_of_files (self));
  if (self->failure != NULL && !tells_more)
    status->exit_status = MORAINE_RECORD_FAILED;
  note_earlier_files (self);
}

/* A process that was only just started is given time to become Massif and make its pipes. */
static gboolean
check_process (GPid pid, GError **error)
{
  gint64 start = g_get_monotonic_time ();

  for (;; g_usleep (STEP))
    {
      gint64 waited = g_get_monotonic_time () - start;
      gboolean is_massif = moraine_process_runs_under_massif (pid);
      g_autofree char *vgdb = moraine_process_get_option (pid, "--vgdb=", "yes");
      g_autofree char *prefix = moraine_process_get_vgdb_prefix (pid);
      g_autofree char *pipe = moraine_vgdb_find_pipe (pid, prefix);

      if (is_massif && (pipe != NULL || (waited > START_WAIT && !g_str_equal (vgdb, "no"))))
        return TRUE;
      if (is_massif && g_str_equal (vgdb, "no"))
        g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                             _ ("this program runs with --vgdb=no, so it cannot be asked for "
                                "snapshots; open the profile that it writes at its exit"));
      else if (!is_massif && waited > (moraine_process_is_valgrind (pid) ? START_WAIT : 10 * STEP))
        g_set_error (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                     _ ("no process of yours with the number %d runs under Massif"), pid);
      if (*error != NULL)
        return FALSE;
    }
}

static gboolean
check_request (Recorder *self, GError **error)
{
  const MoraineRecordRequest *request = self->request;

  if (!moraine_valgrind_check (error) ||
      !moraine_output_name_take (request->output != NULL ? request->output : "massif.out.PID",
                                 request->output != NULL ? &self->output_lock : NULL, error))
    return FALSE;
  if (request->pages_as_heap && request->stacks)
    g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                         _ ("--pages-as-heap counts the stacks already; leave out --stacks"));
  else if (!is_attached (self))
    return moraine_valgrind_check_program (request, error);
  else
    return check_process (request->pid, error);
  return FALSE;
}

static void
record (Recorder *self)
{
  if (!check_request (self, &self->failure))
    {
      if (self->failure->domain == G_SPAWN_ERROR)
        self->status->exit_status = self->failure->code == G_SPAWN_ERROR_NOENT
                                        ? MORAINE_RECORD_NOT_FOUND
                                        : MORAINE_RECORD_CANNOT_RUN;
      return;
    }
  if (!moraine_work_folder_create (&self->folder, is_attached (self), &self->failure))
    return;
  if (!is_attached (self))
    note (self, moraine_valgrind_foresee (self->request));

  if (is_attached (self) ||
      moraine_valgrind_start (self->request, &self->folder, self->control->output_fd, &self->pid,
                              &self->failure))
    {
      self->output = self->request->output != NULL ? g_strdup (self->request->output)
                                                   : g_strdup_printf ("massif.out.%d", self->pid);
      self->status->exit_status = 0;
      watch_until_the_end (self);
      conclude (self);
    }
  moraine_work_folder_remove (&self->folder);
}

static void
clear_file (gpointer file)
{
  g_free (((File *) file)->path);
}

gboolean
moraine_record (const MoraineRecordRequest *request, MoraineRecordControl *control,
                MoraineRecordStatus *status, GError **error)
{
  g_autoptr (GPtrArray) watches =
      g_ptr_array_new_with_free_func ((GDestroyNotify) moraine_massif_watch_free);
  g_autoptr (GArray) finished = g_array_new (FALSE, FALSE, sizeof (File));
  Recorder self = { request,
                    control,
                    status,
                    .pid = request->pid,
                    .watches = watches,
                    .finished = finished,
                    .output_lock = -1 };

  *status = (MoraineRecordStatus){ g_new0 (char *, 1), g_new0 (char *, 1),
                                   .exit_status = MORAINE_RECORD_FAILED };
  g_array_set_clear_func (finished, clear_file);
  record (&self);
  g_free (self.output);
  if (self.output_lock >= 0)
    close (self.output_lock);
  if (self.failure != NULL)
    g_propagate_error (error, self.failure);
  return self.failure == NULL;
}

void
moraine_record_status_clear (MoraineRecordStatus *self)
{
  g_clear_pointer (&self->files, g_strfreev);
  g_clear_pointer (&self->notes, g_strfreev);
}
