#include "recorder/recorder.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/error.h"
#include "model/maths.h"
#include "recorder/heaptrack-engine.h"
#include "recorder/launch.h"
#include "recorder/massif-engine.h"
#include "recorder/output-name.h"

#define SEARCH_INTERVAL (400 * G_TIME_SPAN_MILLISECOND)
#define SIGNALLED 128

/* A run that has kept the processor busy for so long under Massif is worth a word on heaptrack. */
#define SLOW_SECONDS 10

static const MoraineEngine *const engines[] = { &moraine_massif_engine, &moraine_heaptrack_engine };

typedef struct
{
  char *path;
  guint64 peak;
} File;

typedef struct
{
  MoraineRecording run;
  const MoraineEngine *engine;
  int output_lock;
  gboolean has_ended; /* the program; others may go on */
  gboolean was_stopped;
  struct rusage usage; /* of the program, once it has ended */
  GArray *finished;    /* File */
  GError *failure;
} Recorder;

static MoraineWatch *
get_watch (const Recorder *self, guint i)
{
  return self->run.watches->pdata[i];
}

static void
finish_watch (Recorder *self, guint i)
{
  g_autofree MoraineWatch *watch = g_ptr_array_remove_index (self->run.watches, i);
  g_autoptr (GError) error = NULL;

  if (!self->engine->finish (&self->run, watch, &error) && self->failure == NULL)
    self->failure = g_steal_pointer (&error);
  if (watch->journal.exists)
    g_array_append_vals (self->finished,
                         &(File){ g_strdup (watch->journal.path), watch->journal.peak }, 1);
  moraine_journal_clear (&watch->journal);
  moraine_process_close (&watch->process);
}

/* The program is the recorder's child, and keeps its number and its entry in /proc until it is
 * reaped. */
static void
await_program (Recorder *self, MoraineWatch *watch)
{
  MoraineRecordStatus *status = self->run.status;
  siginfo_t end = { 0 };

  self->has_ended = TRUE;
  if (moraine_recording_is_attached (&self->run))
    return;
  while (waitid (P_PID, self->run.pid, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR)
    continue;
  watch->signal = status->signal = end.si_code != CLD_EXITED ? end.si_status : 0;
  status->exit_status = end.si_status + (status->signal != 0 ? SIGNALLED : 0);
}

/* The youngest first, as a child's end may add to what its parent's file must say. */
static void
finish_watches (Recorder *self, gboolean even_running)
{
  for (guint i = self->run.watches->len; i-- > 0;)
    if (even_running || moraine_process_has_ended (&get_watch (self, i)->process))
      {
        if (get_watch (self, i)->is_program)
          await_program (self, get_watch (self, i));
        finish_watch (self, i);
      }
}

static void
send_signal (Recorder *self, int signal, gboolean from_terminal)
{
  for (guint i = 0; i < self->run.watches->len; i++)
    if (!from_terminal || getpgid (get_watch (self, i)->process.pid) != getpgrp ())
      moraine_process_signal (&get_watch (self, i)->process, signal);
}

static void
end_now (Recorder *self)
{
  if (self->engine->save != NULL)
    self->engine->save (&self->run);
  if (!moraine_recording_is_attached (&self->run))
    send_signal (self, SIGKILL, FALSE);
  finish_watches (self, TRUE);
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
  MoraineRecordStatus *status = self->run.status;
  MoraineRecordStatus earlier = *status;
  g_auto (GStrv) earlier_files = status->files;

  g_array_append_vals (files, self->finished->data, self->finished->len);
  status->is_idle = self->run.watches->len > 0;
  status->n_left = 0;
  for (guint i = 0; i < self->run.watches->len; i++)
    {
      const MoraineJournal *journal = &get_watch (self, i)->journal;

      status->is_idle &= get_watch (self, i)->is_idle;
      status->n_left +=
          self->has_ended && !moraine_process_has_ended (&get_watch (self, i)->process);
      if (journal->exists)
        g_array_append_vals (files, &(File){ journal->path, journal->peak }, 1);
    }
  g_array_sort (files, compare_peaks);
  for (guint i = 0; i < files->len; i++)
    g_strv_builder_add (paths, g_array_index (files, File, i).path);
  status->files = g_strv_builder_end (paths);

  if (self->run.control->notify != NULL &&
      (status->is_idle != earlier.is_idle || status->n_left != earlier.n_left ||
       !g_strv_equal ((const char *const *) status->files, (const char *const *) earlier_files)))
    self->run.control->notify (self->run.control->data, status);
}

static void
watch_until_the_end (Recorder *self)
{
  MoraineRecording *run = &self->run;

  for (gint64 search_due = 0; run->watches->len > 0;)
    {
      int signal = atomic_exchange (&run->control->signal, 0);
      gboolean is_stop = moraine_recorder_is_stop_signal (signal);
      gboolean had_ended = self->has_ended;
      gboolean searches =
          signal != 0 || run->control->must_end || g_get_monotonic_time () >= search_due;

      self->engine->step (run);
      finish_watches (self, FALSE);
      searches |= run->watches->len == 0;
      if (searches)
        self->engine->search (run);

      self->was_stopped |= is_stop;
      if (run->control->must_end || (moraine_recording_is_attached (run) && signal != 0))
        end_now (self);
      /* A shell's background jobs ignore Ctrl+C. */
      else if (self->has_ended && (is_stop || (self->was_stopped && !had_ended)))
        send_signal (self, SIGTERM, FALSE);
      else if (signal != 0)
        send_signal (self, signal, run->control->from_terminal);
      if (searches || run->watches->len == 0)
        {
          update_status (self);
          search_due = g_get_monotonic_time () + SEARCH_INTERVAL;
        }
    }
}

/* They are left alone, as they may be all there is of that run. */
static void
note_earlier_files (MoraineRecording *self)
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
  moraine_recording_note (self, text);
}

static void
note_slowness (Recorder *self)
{
  const MoraineRecordRequest *request = self->run.request;

  if (request->engine == MORAINE_ENGINE_MASSIF && !request->pages_as_heap && !request->stacks &&
      self->finished->len == 1 && self->usage.ru_utime.tv_sec >= SLOW_SECONDS)
    moraine_recording_note (
        &self->run, _ ("Most programs run several times faster under heaptrack than under Massif. "
                       "Choose it in the dialog, or record with --with=heaptrack."));
}

static void
conclude (Recorder *self)
{
  MoraineRecordStatus *status = self->run.status;
  gboolean tells_more = self->failure == NULL &&
                        (status->signal != 0 || status->exit_status >= MORAINE_RECORD_CANNOT_RUN);

  if (self->failure == NULL && self->finished->len == 0)
    g_set_error_literal (&self->failure, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                         self->engine->explain_lack (&self->run));
  if (self->failure != NULL && !tells_more)
    status->exit_status = MORAINE_RECORD_FAILED;
  note_earlier_files (&self->run);
  note_slowness (self);
}

static gboolean
check_request (Recorder *self, GError **error)
{
  static const char *const usual_names[] = { "massif.out.PID", "heaptrack.PROGRAM.PID.zst" };
  const MoraineRecordRequest *request = self->run.request;

  return self->engine->check_installed (error) &&
         moraine_output_name_take (request->output != NULL ? request->output
                                                           : usual_names[request->engine],
                                   request->output != NULL ? &self->output_lock : NULL, error) &&
         (request->command == NULL ||
          (self->run.program = moraine_launch_find_program (request, error)) != NULL) &&
         moraine_output_name_spares_program (request, self->run.program, error);
}

static void
record (Recorder *self)
{
  MoraineRecording *run = &self->run;

  if (check_request (self, &self->failure) &&
      moraine_work_folder_create (&run->folder, moraine_recording_is_attached (run),
                                  &self->failure))
    {
      if (!moraine_recording_is_attached (run))
        moraine_recording_note (run, moraine_launch_foresee (run->request, run->program));
      if (self->engine->start (run, &self->failure))
        {
          moraine_work_folder_close_input (&run->folder);
          run->status->exit_status = 0;
          watch_until_the_end (self);
          if (!moraine_recording_is_attached (run))
            wait4 (run->pid, NULL, 0, &self->usage);
          conclude (self);
        }
      moraine_work_folder_leave (&run->folder);
    }
  if (self->failure != NULL && self->failure->domain == G_SPAWN_ERROR)
    run->status->exit_status = self->failure->code == G_SPAWN_ERROR_NOENT
                                   ? MORAINE_RECORD_NOT_FOUND
                                   : MORAINE_RECORD_CANNOT_RUN;
}

static void
clear_file (gpointer file)
{
  g_free (((File *) file)->path);
}

gboolean
moraine_recorder_check_engine (MoraineEngineKind kind, GError **error)
{
  return engines[kind]->check_installed (error);
}

gboolean
moraine_recorder_run (const MoraineRecordRequest *request, MoraineRecordControl *control,
                      MoraineRecordStatus *status, GError **error)
{
  g_autoptr (GPtrArray) watches = g_ptr_array_new ();
  g_autoptr (GArray) finished = g_array_new (FALSE, FALSE, sizeof (File));
  g_autoptr (GString) log = g_string_new (NULL);
  Recorder self = { { request, control, status, .watches = watches, .log = log },
                    engines[request->engine],
                    .finished = finished,
                    .output_lock = -1 };

  *status = (MoraineRecordStatus){ g_new0 (char *, 1), g_new0 (char *, 1),
                                   .exit_status = MORAINE_RECORD_FAILED };
  g_array_set_clear_func (finished, clear_file);
  record (&self);
  g_free (self.run.program);
  g_free (self.run.output);
  if (self.output_lock >= 0)
    close (self.output_lock);
  if (self.failure != NULL)
    g_propagate_error (error, self.failure);
  return self.failure == NULL;
}

void
moraine_recorder_clear_status (MoraineRecordStatus *self)
{
  g_clear_pointer (&self->files, g_strfreev);
  g_clear_pointer (&self->notes, g_strfreev);
}
