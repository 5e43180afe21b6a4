#include "recorder/massif-engine.h"

#include <glib/gi18n.h>
#include <poll.h>
#include <unistd.h>

#include "model/error.h"
#include "recorder/launch.h"
#include "recorder/poller.h"
#include "recorder/valgrind-options.h"

#define MOST_STALLS 4
#define WAKE_AFTER (300 * G_TIME_SPAN_MILLISECOND)
#define MOST_LOG (64 << 10)

/* The lines by which each process tells that it waits for a debugger. */
#define BANNER_START "(action at startup)"
#define BANNER                                                                                     \
  "^==[0-9:. ]+== (\\(action at startup\\).*|TO DEBUG THIS PROCESS.*|  /path/to/gdb .*|"           \
  "and then give GDB.*|  target remote \\|.*|--pid is optional.*)?\n"

/* In the log, before Valgrind has a process exit in the middle of its work. */
#define ABORTING " aborting "

/* How long a process that was only just started may take to be ready for attaching. */
#define START_WAIT (5 * G_TIME_SPAN_SECOND)

static gboolean
check_installed (GError **error)
{
  g_autofree char *valgrind = g_find_program_in_path ("valgrind");

  if (valgrind == NULL)
    g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                         _ ("Valgrind was not found; install it with “sudo apt install valgrind” "
                            "or “sudo dnf install valgrind”"));
  return valgrind != NULL;
}

/* A process that was only just started is given time to become Massif and make its pipes. */
static gboolean
check_process (const MoraineProcess *process, GError **error)
{
  gint64 start = g_get_monotonic_time ();

  for (;; g_usleep (MORAINE_RECORD_STEP))
    {
      gint64 waited = g_get_monotonic_time () - start;
      gboolean is_massif = moraine_process_runs_under_massif (process->id);
      g_autofree char *vgdb = moraine_process_get_option (process->id, "--vgdb=", "yes");
      g_autofree char *prefix = moraine_process_get_vgdb_prefix (process->id);
      g_auto (GStrv) pipes = moraine_connection_list (prefix, process->number);

      if (is_massif && (*pipes != NULL || (waited > START_WAIT && !g_str_equal (vgdb, "no"))))
        return TRUE;
      if (is_massif && g_str_equal (vgdb, "no"))
        g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                             _ ("this program runs with --vgdb=no, so it cannot be asked for "
                                "snapshots; open the profile that it writes at its exit"));
      else if (!is_massif &&
               waited > (moraine_process_is_valgrind (process->id) ? START_WAIT
                                                                   : 10 * MORAINE_RECORD_STEP))
        g_set_error (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                     _ ("no process of yours with the number %d runs under Massif"), process->pid);
      if (*error != NULL)
        return FALSE;
    }
}

static MorainePoller *
get_poller (const MoraineRecording *self, guint i)
{
  return self->watches->pdata[i];
}

static MorainePoller *
find_poller (const MoraineRecording *self, GPid id)
{
  for (guint i = 0; i < self->watches->len; i++)
    if (get_poller (self, i)->base.process.id == id)
      return get_poller (self, i);
  return NULL;
}

static gboolean
is_watched (gconstpointer self, GPid id)
{
  return find_poller (self, id) != NULL;
}

static void
add_child (MoraineRecording *self, MoraineProcess process)
{
  char *path = g_strdup_printf ("%s.%d", self->output, process.pid);

  g_ptr_array_add (self->watches, moraine_poller_new (self, process, path));
}

static void
search_for_processes (MoraineRecording *self)
{
  g_autofree char *mark = moraine_valgrind_options_get_mark (&self->folder);
  g_autoptr (GArray) found = moraine_process_find_heirs (
      self->folder.stream, moraine_work_folder_get_log_number (), mark, is_watched, self);

  for (guint i = 0; i < found->len; i++)
    add_child (self, g_array_index (found, MoraineProcess, i));
}

/* A process that was not followed may have come and gone unseen. The number in the name of its
 * file only names the profile. */
static void
search_for_files (MoraineRecording *self)
{
  g_autoptr (GDir) folder = g_dir_open (self->folder.inner, 0, NULL);
  gint64 number;

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    if (g_str_has_prefix (name, "out.") &&
        g_ascii_string_to_signed (name + strlen ("out."), 10, 1, G_MAXINT, &number, NULL))
      add_child (self, (MoraineProcess){ -1, (GPid) number, 0, (GPid) number });
}

static gboolean
launch (MoraineRecording *self, GError **error)
{
  g_auto (GStrv) environment = moraine_launch_make_environment (self->request);
  g_auto (GStrv) arguments =
      moraine_valgrind_options_make (self->request, environment, &self->folder);

  return moraine_launch_start (
      &(MoraineLaunch){ *arguments,
                        arguments,
                        environment,
                        self->request->folder,
                        self->control->output_fd,
                        { self->folder.stream_input, self->folder.inner_fd },
                        moraine_work_folder_get_log_number () },
      &self->pid, error);
}

static gboolean
start (MoraineRecording *self, GError **error)
{
  const MoraineRecordRequest *request = self->request;
  MoraineProcess process;

  if (request->pages_as_heap && request->stacks)
    {
      g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                           _ ("--pages-as-heap counts the stacks already; leave out --stacks"));
      return FALSE;
    }
  self->pid = request->pid;
  if (!moraine_recording_is_attached (self) && !launch (self, error))
    return FALSE;
  process = moraine_process_open (self->pid);
  if (moraine_recording_is_attached (self) && !check_process (&process, error))
    {
      moraine_process_close (&process);
      return FALSE;
    }
  self->output = request->output != NULL ? g_strdup (request->output)
                                         : g_strdup_printf ("massif.out.%d", self->pid);
  g_ptr_array_add (self->watches, moraine_poller_new (self, process, g_strdup (self->output)));
  return TRUE;
}

static const char *
explain_log (const char *log)
{
  static const char *const causes[][2] = {
    { "debuginfo reader: ",
      N_ ("Valgrind cannot read the program’s debug information. Build with -gdwarf-4, or use a "
          "newer Valgrind.") },
    { "Unrecognised instruction",
      N_ ("The program has an instruction that Valgrind lacks, such as one of AVX-512. Build "
          "without -march=native, or with -mno-avx512f.") },
    { ABORTING, N_ ("Valgrind has ended the program, as it can neither do pvalloc nor throw from "
                    "new. Record with heaptrack.") },
    { "execute setuid",
      N_ ("Valgrind cannot follow the program into a setuid one. Let that run without it: "
          "--skip-child=NAME.") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (causes); i++)
    if (strstr (log, causes[i][0]) != NULL)
      return _ (causes[i][1]);
  return NULL;
}

/* It goes where Valgrind would have put it. Returns FALSE once no process has the log. */
static gboolean
pass_on_log (MoraineRecording *self)
{
  g_autoptr (GRegex) banner = NULL;
  g_autofree char *lines = NULL;
  char block[MOST_LOG];
  gssize size;
  const char *end;

  if (poll (&(struct pollfd){ self->folder.stream, POLLIN }, 1, 0) <= 0)
    return TRUE;
  if ((size = read (self->folder.stream, block, sizeof block)) <= 0)
    return FALSE;
  self->hurry_until = g_get_monotonic_time () + MORAINE_RECORD_STEP;
  if ((end = strrchr (g_string_append_len (self->log, block, size)->str, '\n')) == NULL)
    return TRUE;

  if (strstr (self->log->str, BANNER_START) != NULL && !self->request->no_children)
    search_for_processes (self);
  banner = g_regex_new (BANNER, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  lines =
      g_regex_replace_literal (banner, self->log->str, end + 1 - self->log->str, 0, "", 0, NULL);
  g_string_erase (self->log, 0, end + 1 - self->log->str);
  self->is_aborting |= strstr (lines, ABORTING) != NULL;
  if (*lines != '\0' &&
      write (self->control->output_fd >= 0 ? self->control->output_fd : STDERR_FILENO, lines,
             strlen (lines)) != 0)
    moraine_recording_note (self, explain_log (lines));
  return TRUE;
}

/* Until a process stops or ends, or the log has more. Nothing tells when a new one has made its
 * pipes, so in a hurry the wait is short. */
static void
wait_for_news (MoraineRecording *self, gboolean has_log)
{
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (struct pollfd));
  gboolean hurries = g_get_monotonic_time () < self->hurry_until;

  g_array_append_vals (ends, &(struct pollfd){ has_log ? self->folder.stream : -1, POLLIN }, 1);
  for (guint i = 0; i < self->watches->len; i++)
    g_array_append_vals (ends,
                         (struct pollfd[]){ { get_poller (self, i)->connection.replies, POLLIN },
                                            { get_poller (self, i)->base.process.fd, POLLIN } },
                         2);
  poll ((struct pollfd *) ends->data, ends->len,
        hurries ? 1 : MORAINE_RECORD_STEP / G_TIME_SPAN_MILLISECOND);
}

static void
step (MoraineRecording *self)
{
  gboolean wants_snapshot = atomic_exchange (&self->control->wants_snapshot, FALSE);

  wait_for_news (self, pass_on_log (self));
  for (guint i = 0; i < self->watches->len; i++)
    {
      if (wants_snapshot)
        moraine_poller_poll_soon (get_poller (self, i));
      moraine_poller_step (get_poller (self, i));
    }
}

/* A child that has become a program that runs without Valgrind is no longer waited for. */
static void
let_go_of_unrecorded (MoraineRecording *self)
{
  g_autofree char *mark = moraine_valgrind_options_get_mark (&self->folder);

  for (guint i = 0; i < self->watches->len; i++)
    {
      MorainePoller *poller = get_poller (self, i);

      if (!poller->base.is_program && !poller->connection.is_open &&
          moraine_process_lacks_argument (poller->base.process.id, mark))
        moraine_process_close (&poller->base.process);
    }
}

static void
search (MoraineRecording *self)
{
  gboolean waits = FALSE;

  if (!moraine_recording_is_attached (self) && !self->request->no_children)
    {
      search_for_processes (self);
      let_go_of_unrecorded (self);
      if (self->watches->len == 0)
        search_for_files (self);
    }
  pass_on_log (self);
  for (guint i = 0; i < self->watches->len; i++)
    {
      waits |= moraine_process_has_child (get_poller (self, i)->base.process.id, "debuginfod-find");
      moraine_poller_look_for_children (get_poller (self, i));
    }
  self->n_stalls = waits ? self->n_stalls + 1 : 0;
  if (self->n_stalls > MOST_STALLS)
    moraine_recording_note (
        self, _ ("Valgrind is waiting for a debuginfod server. To go without, record with "
                 "DEBUGINFOD_URLS set to nothing."));
}

static void
await_polls (MoraineRecording *self, GTimeSpan span)
{
  gint64 deadline = g_get_monotonic_time () + span;

  for (guint i = 0; i < self->watches->len; i++)
    while (get_poller (self, i)->is_polling && g_get_monotonic_time () < deadline)
      step (self);
}

static void
save (MoraineRecording *self)
{
  for (guint i = 0; i < self->watches->len; i++)
    moraine_poller_poll_last (get_poller (self, i));
  await_polls (self, WAKE_AFTER);
  for (guint i = 0; i < self->watches->len; i++)
    moraine_poller_wake (get_poller (self, i));
  await_polls (self, MORAINE_RECORD_LAST_WAIT);
}

/* A child that has left no profile, or not of all that it did, is a blind spot of its parent's; or
 * if that has gone, of the oldest process that is left. */
static gboolean
finish (MoraineRecording *self, MoraineWatch *watch, GError **error)
{
  MorainePoller *parent = find_poller (self, ((MorainePoller *) watch)->parent);
  gboolean has_succeeded;
  MoraineBlindSpots spots;

  pass_on_log (self);
  watch->journal.blind_spots |= self->is_aborting ? MORAINE_BLIND_END_MISSING : 0;
  self->is_aborting = FALSE;
  has_succeeded = moraine_poller_finish ((MorainePoller *) watch, error);
  spots = watch->journal.exists ? watch->journal.blind_spots : 0;
  if (parent == NULL && self->watches->len > 0)
    parent = get_poller (self, 0);
  if (!watch->is_program && (!watch->journal.exists || (spots & MORAINE_BLIND_BECAME) != 0))
    {
      spots |= MORAINE_BLIND_STARTED;
      if (parent != NULL)
        parent->base.journal.blind_spots |= MORAINE_BLIND_STARTED;
    }
  MORAINE_BLIND_SPOTS_FOREACH (spot, spots & ~(MORAINE_BLIND_KILLED | MORAINE_BLIND_UNFINISHED))
    moraine_recording_note (self, moraine_blind_spots_describe (spot));
  return has_succeeded;
}

static const char *
explain_lack (const MoraineRecording *self)
{
  if (moraine_recording_is_attached (self))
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

const MoraineEngine moraine_massif_engine = { check_installed, start,       step, search, save,
                                              finish,          explain_lack };
