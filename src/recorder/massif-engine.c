#include "recorder/massif-engine.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "model/error.h"
#include "recorder/massif-polling.h"
#include "recorder/process-info.h"
#include "recorder/program-launch.h"
#include "recorder/valgrind-options.h"
#include "recorder/vgdb.h"

#define MOST_STALLS 4

/* How long a process that was only just started may take to be ready for attaching. */
#define START_WAIT (5 * G_TIME_SPAN_SECOND)

static gboolean
check_installed (GError **error)
{
  g_autofree char *valgrind = g_find_program_in_path ("valgrind");
  g_autofree char *vgdb = g_find_program_in_path ("vgdb");

  if (valgrind == NULL || vgdb == NULL)
    g_set_error (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                 /* Translators: %s is the name of a program */
                 _ ("recording needs Valgrind, and “%s” was not found; install it with “sudo apt "
                    "install valgrind” or “sudo dnf install valgrind”"),
                 valgrind == NULL ? "valgrind" : "vgdb");
  return valgrind != NULL && vgdb != NULL;
}

/* A process that was only just started is given time to become Massif and make its pipes. */
static gboolean
check_process (GPid pid, GError **error)
{
  gint64 start = g_get_monotonic_time ();

  for (;; g_usleep (MORAINE_RECORD_STEP))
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
      else if (!is_massif &&
               waited > (moraine_process_is_valgrind (pid) ? START_WAIT : 10 * MORAINE_RECORD_STEP))
        g_set_error (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                     _ ("no process of yours with the number %d runs under Massif"), pid);
      if (*error != NULL)
        return FALSE;
    }
}

static MoraineMassifWatch *
get_watch (const MoraineRecording *self, guint i)
{
  return self->watches->pdata[i];
}

static void
add_watch (MoraineRecording *self, GPid pid)
{
  for (guint i = 0; i < self->watches->len; i++)
    if (get_watch (self, i)->base.pid == pid)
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
search_for_processes (MoraineRecording *self)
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

static gboolean
launch (MoraineRecording *self, GError **error)
{
  g_auto (GStrv) environment = moraine_program_make_environment (self->request);
  g_auto (GStrv) arguments =
      moraine_valgrind_options_make (self->request, environment, &self->folder);

  return moraine_program_start (&(MoraineLaunch){ *arguments, arguments, environment,
                                                  self->request->folder, self->control->output_fd,
                                                  &self->folder },
                                &self->pid, error);
}

static gboolean
start (MoraineRecording *self, GError **error)
{
  const MoraineRecordRequest *request = self->request;

  if (request->pages_as_heap && request->stacks)
    {
      g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                           _ ("--pages-as-heap counts the stacks already; leave out --stacks"));
      return FALSE;
    }
  self->pid = request->pid;
  if (moraine_recording_is_attached (self) ? !check_process (self->pid, error)
                                           : !launch (self, error))
    return FALSE;
  self->output = request->output != NULL ? g_strdup (request->output)
                                         : g_strdup_printf ("massif.out.%d", self->pid);
  add_watch (self, self->pid);
  return TRUE;
}

static void
step (MoraineRecording *self)
{
  gboolean wants_snapshot = atomic_exchange (&self->control->wants_snapshot, FALSE);
  guint n_busy = 0;

  g_usleep (MORAINE_RECORD_STEP);
  for (guint i = 0; i < self->watches->len; i++)
    n_busy += !get_watch (self, i)->base.is_idle;
  for (guint i = 0; i < self->watches->len; i++)
    {
      if (wants_snapshot)
        moraine_massif_watch_ask_soon (get_watch (self, i));
      moraine_massif_watch_step (get_watch (self, i), n_busy);
      moraine_recording_note (self, get_watch (self, i)->note);
    }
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
    { "execute setuid",
      N_ ("Valgrind cannot follow the program into a setuid one. Let that run without it: "
          "--skip-child=NAME.") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (causes); i++)
    if (strstr (log, causes[i][0]) != NULL)
      return _ (causes[i][1]);
  return NULL;
}

/* It goes where Valgrind would have put it. */
static void
pass_on_log (MoraineRecording *self)
{
  g_autofree char *log = moraine_work_folder_read_log (&self->folder);

  if (*log != '\0' &&
      write (self->control->output_fd >= 0 ? self->control->output_fd : STDERR_FILENO, log,
             strlen (log)) != 0)
    moraine_recording_note (self, explain_log (log));
}

static void
search (MoraineRecording *self)
{
  gboolean waits = FALSE;

  if (!moraine_recording_is_attached (self) && !self->request->no_children)
    search_for_processes (self);
  pass_on_log (self);
  for (guint i = 0; i < self->watches->len; i++)
    waits |= moraine_process_has_child (get_watch (self, i)->base.pid, "debuginfod-find");
  self->n_stalls = waits ? self->n_stalls + 1 : 0;
  if (self->n_stalls > MOST_STALLS)
    moraine_recording_note (
        self, _ ("Valgrind is waiting for a debuginfod server. To go without, record with "
                 "DEBUGINFOD_URLS set to nothing."));
}

static void
save (MoraineRecording *self)
{
  gint64 deadline = g_get_monotonic_time () + MORAINE_RECORD_LAST_WAIT;

  for (guint i = 0; i < self->watches->len; i++)
    moraine_massif_watch_ask_for_all (get_watch (self, i));
  for (guint i = 0; i < self->watches->len; i++)
    while (moraine_massif_watch_is_asking (get_watch (self, i)) &&
           g_get_monotonic_time () < deadline)
      {
        g_usleep (MORAINE_RECORD_STEP);
        moraine_massif_watch_step (get_watch (self, i), 1);
      }
}

static gboolean
finish (MoraineRecording *self, MoraineWatch *base, GError **error)
{
  MoraineMassifWatch *watch = (MoraineMassifWatch *) base;
  gboolean has_succeeded = moraine_massif_watch_finish (watch, error);

  moraine_recording_note (self, watch->note);
  moraine_massif_watch_clear (watch);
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
