#include <errno.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "analysis/findings/growth-words.h"
#include "analysis/findings/headline.h"
#include "analysis/findings/sight.h"
#include "analysis/loading.h"
#include "analysis/owners/name.h"
#include "cli/arguments.h"
#include "cli/command.h"
#include "model/text.h"
#include "recorder/helper.h"
#include "recorder/launch.h"
#include "recorder/recorder.h"

#define MOST_FILES_NAMED 10
#define NAME_ROOM 60
#define LEAST_INTERVAL 0.01
#define MOST_INTERVAL 1e6

/* A second signal within this time ends a program that ignores the first. */
#define IMPATIENCE (5 * G_TIME_SPAN_SECOND)

static MoraineRecordControl control = { .output_fd = -1 };

/* The program ignores what the recorder was started to ignore, as a script's background job does
 * Ctrl+C. To one who sends the recorder such a signal it still means "stop". One that the program
 * has sent, to its group or its parent, is not sent back. */
static void
on_signal (int number, siginfo_t *info, void *context)
{
  static _Atomic gint64 last;
  gboolean from_terminal = info->si_code == SI_KERNEL && number != SIGHUP;
  gboolean is_stop = moraine_recorder_is_stop_signal (number);
  gboolean is_ignored = moraine_launch_ignores_signal (number);
  gint64 now = g_get_monotonic_time ();
  int own_error = errno;
  gboolean from_program =
      info->si_code == SI_USER &&
      waitid (P_PID, info->si_pid, &(siginfo_t){ 0 }, WEXITED | WNOHANG | WNOWAIT) == 0;
  gint64 before = is_stop ? last : 0;

  errno = own_error;
  if (from_program || (is_ignored && (from_terminal || number == SIGHUP)))
    return;

  /* `timeout` sends one signal twice, at once. */
  if (before > 0 && now - before < IMPATIENCE / 50)
    return;
  if (is_stop)
    last = now;
  control.must_end = before > 0 && now - before < IMPATIENCE;
  control.from_terminal = from_terminal;
  control.signal = is_stop && is_ignored ? SIGTERM : number;
}

/* A reader of the messages that has gone must not end the recording. */
static void
catch_signals (void)
{
  static const int numbers[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2 };
  struct sigaction action = { .sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART };

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    sigaction (numbers[i], &action, NULL);
  signal (SIGPIPE, SIG_IGN);
}

/* Takes @text. */
static void
say (char *text)
{
  moraine_invocation_complain (text);
  g_free (text);
}

static void
open_window (const char *path)
{
  g_autofree char *whole_path = g_canonicalize_filename (path, NULL);
  g_autoptr (GError) error = NULL;

  if (!g_spawn_async (NULL, (char *[]){ "moraine", whole_path, NULL }, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                      moraine_helper_leave_terminal, NULL, NULL, &error))
    moraine_invocation_warn (NULL, 0, error->message);
}

typedef struct
{
  guint n_notes;
  gboolean of_waiting;
} Told;

static void
on_status (gpointer data, const MoraineRecordStatus *status)
{
  Told *told = data;

  for (; status->notes[told->n_notes] != NULL; told->n_notes++)
    moraine_invocation_warn (NULL, 0, status->notes[told->n_notes]);
  if (status->n_left > 0 && !told->of_waiting)
    say (g_strdup_printf (ngettext ("the program has ended, but %u process that it started is "
                                    "still being recorded; Ctrl+C stops it",
                                    "the program has ended, but %u processes that it started are "
                                    "still being recorded; Ctrl+C stops them",
                                    status->n_left),
                          status->n_left));
  told->of_waiting |= status->n_left > 0;
}

static void
tell_of_owners (const MoraineAnalysis *analysis)
{
  g_autoptr (GArray) growth = moraine_growth_find (analysis);
  g_autofree char *owner = moraine_headline_owner (analysis);

  if (owner != NULL)
    /* Translators: %s is a function and its size */
    say (g_strdup_printf (_ ("Largest owner: %s"), owner));
  for (guint i = 0; i < MIN (moraine_growth_count (growth, MORAINE_TREND_GROWING), 3); i++)
    {
      g_autofree char *name =
          moraine_name_display_briefly (g_array_index (growth, MoraineGrowth, i).name, NAME_ROOM);

      /* Translators: %s is a list of functions */
      say (g_strdup_printf (_ ("Growing: %s"), name));
    }
  if (moraine_growth_count (growth, MORAINE_TREND_GROWING) == 0 &&
      moraine_growth_is_uncertain (growth))
    say (g_strdup (moraine_growth_words_for_doubt (analysis->profile)));
}

static void
tell_of_files (MoraineInvocation *invocation, const MoraineRecordStatus *status)
{
  GStrv files = status->files;
  guint n = g_strv_length (files);
  g_autoptr (MoraineAnalysis) analysis = moraine_loading_open (
      files[0], invocation->rules, invocation->n_bands, &invocation->read, NULL);

  if (analysis != NULL)
    {
      const MoraineTimeline *timeline = analysis->profile->timeline;
      MoraineSight sight = moraine_sight_find (analysis->profile, analysis->rules, n == 1);
      g_autofree char *size =
          moraine_headline_amount (analysis->profile, timeline->totals[timeline->peak]);
      g_autofree char *title = moraine_headline_title (analysis->profile);
      g_autofree char *command = moraine_text_clip (title, NAME_ROOM);

      /* Translators: a size, and the command that was recorded */
      say (g_strdup_printf (_ ("Peak %s in %s"), size, command));
      tell_of_owners (analysis);
      MORAINE_BLIND_SPOTS_FOREACH (spot, sight.spots)
        if (!g_strv_contains ((const char *const *) status->notes,
                              moraine_sight_describe (sight, spot)))
          moraine_invocation_warn (NULL, 0, moraine_sight_describe (sight, spot));
    }
  for (guint i = 0; i < MIN (n, MOST_FILES_NAMED); i++)
    /* Translators: %s is a file's name */
    say (g_strdup_printf (_ ("Wrote %s"), files[i]));
  if (n > MOST_FILES_NAMED)
    say (g_strdup_printf (ngettext ("and %u smaller profile; “moraine-cli list” shows all",
                                    "and %u smaller profiles; “moraine-cli list” shows all",
                                    n - MOST_FILES_NAMED),
                          n - MOST_FILES_NAMED));
}

/* The first option that was given and is Massif's alone; or NULL. */
static const char *
find_massifs_option (const MoraineRecordRequest *request, const char *interval, const char *unit)
{
  const struct
  {
    gboolean is_given;
    const char *name;
  } options[] = {
    { request->pid != 0, "--pid" },
    { interval != NULL, "--interval" },
    { request->pages_as_heap, "--pages-as-heap" },
    { request->stacks, "--stacks" },
    { request->no_children, "--no-children" },
    { request->skipped != NULL, "--skip-child" },
    { unit != NULL, "--time-unit" },
    { request->massif_options != NULL, "--massif-option" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    if (options[i].is_given)
      return options[i].name;
  return NULL;
}

static gboolean
complete_request (MoraineRecordRequest *request, const char *interval, const char *unit,
                  GError **error)
{
  const char *massifs_option = find_massifs_option (request, interval, unit);

  if (request->engine != MORAINE_ENGINE_MASSIF && massifs_option != NULL)
    /* Translators: %s is an option */
    return moraine_arguments_refuse (
        error, _ ("%s is only for Massif, and not for --with=heaptrack"), massifs_option);
  if ((request->command == NULL) == (request->pid == 0))
    return moraine_arguments_refuse (
        error, _ ("give either a program after “--”, or --pid; see “%s --help”"), g_get_prgname ());
  if (request->command == NULL &&
      (request->pages_as_heap || request->stacks || request->massif_options != NULL ||
       unit != NULL || request->skipped != NULL))
    return moraine_arguments_refuse (
        error, _ ("Massif’s options cannot be changed in a program that already runs"));
  if (interval != NULL &&
      !(moraine_format_parse_number (interval, &request->interval) &&
        request->interval >= LEAST_INTERVAL && request->interval <= MOST_INTERVAL))
    return moraine_arguments_refuse (
        error, _ ("--interval cannot be “%s”; it is a number of seconds"), interval);
  for (char **option = request->massif_options; option != NULL && *option != NULL; option++)
    if (!g_regex_match_simple ("^-[-a-z][a-z]|^-[qv]$", *option, 0, 0))
      return moraine_arguments_refuse (
          error, _ ("--massif-option cannot be “%s”; it is like “--depth=100”"), *option);
  return moraine_arguments_read_choice (
      "--time-unit", unit, (const char *[]){ "i", "ms", "B", NULL }, &request->time_unit, error);
}

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_auto (MoraineRecordRequest) request = { 0 };
  g_auto (MoraineRecordStatus) status = { 0 };
  g_autofree char *interval = NULL;
  gboolean must_open = FALSE;
  g_autofree char *unit = NULL;
  g_autofree char *engine = NULL;
  Told told = { 0 };
  const GOptionEntry entries[] = {
    { "with", 0, 0, G_OPTION_ARG_FILENAME, &engine,
      N_ ("Massif follows children; heaptrack is faster, and counts allocations (default: massif)"),
      "massif|heaptrack" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &request.output,
      N_ ("The file to write, with .PID added for each other process (default: massif.out.PID, or "
          "heaptrack.PROGRAM.PID.zst)"),
      "FILE" },
    { "interval", 0, 0, G_OPTION_ARG_FILENAME, &interval,
      N_ ("How often to save a snapshot at first (default: 0.5)"), "SECONDS" },
    { "pages-as-heap", 0, 0, G_OPTION_ARG_NONE, &request.pages_as_heap,
      N_ ("Measure all mapped memory, not only the heap"), NULL },
    { "stacks", 0, 0, G_OPTION_ARG_NONE, &request.stacks,
      N_ ("Measure the stacks too, which is slow"), NULL },
    { "no-children", 0, 0, G_OPTION_ARG_NONE, &request.no_children,
      N_ ("Leave out the processes that the program starts"), NULL },
    { "skip-child", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.skipped,
      N_ ("Let these programs run without Valgrind; repeatable"), "GLOB" },
    { "time-unit", 0, 0, G_OPTION_ARG_FILENAME, &unit,
      N_ ("The axis: instructions, the clock, or bytes allocated (default: i)"), "i|ms|B" },
    { "massif-option", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.massif_options,
      N_ ("Pass this option on to Valgrind; repeatable"), "OPTION" },
    { "pid", 0, 0, G_OPTION_ARG_INT, &request.pid,
      N_ ("Record a process that already runs under Massif"), "PID" },
    { "open", 0, 0, G_OPTION_ARG_NONE, &must_open, N_ ("Open the profile in a window afterwards"),
      NULL },
    G_OPTION_ENTRY_NULL,
  };
  gboolean has_succeeded;

  invocation->exit_status = MORAINE_RECORD_FAILED;
  if (!moraine_invocation_parse (invocation, entries, error))
    return FALSE;
  request.command = g_steal_pointer (&invocation->files);
  if (!moraine_arguments_read_choice ("--with", engine,
                                      (const char *[]){ "massif", "heaptrack", NULL },
                                      &request.engine, error) ||
      !complete_request (&request, interval, unit, error))
    return FALSE;

  catch_signals ();
  control.notify = on_status;
  control.data = &told;
  has_succeeded = moraine_recorder_run (&request, &control, &status, error);
  invocation->exit_status = status.exit_status;
  if (status.signal != 0)
    say (
        g_strdup_printf (_ ("The program was ended by a signal: %s"), g_strsignal (status.signal)));
  if (*status.files != NULL)
    tell_of_files (invocation, &status);
  if (*status.files != NULL && must_open)
    open_window (status.files[0]);
  return has_succeeded;
}

const MoraineCommand moraine_record_command = {
  "record",
  N_ ("Run a program under Massif or heaptrack, and write a profile for each of its processes"),
  "-o before.out -- ./server --port 8080",
  MORAINE_TAKES_PROGRAM,
  run,
};
