#include "app/state/recording/recorder-thread.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <poll.h>
#include <unistd.h>

#include "app/state/inputs/recordings.h"
#include "model/text.h"
#include "recorder/helper.h"
#include "recorder/process.h"

#define TICK_MILLISECONDS 250
#define MOST_OUTPUT (64 << 10)
#define TITLE_ROOM 200

typedef struct
{
  MoraineRecordStatus status;
  GError *error;
  gboolean is_last;
} News;

static void
news_free (gpointer data)
{
  News *news = data;

  moraine_recorder_clear_status (&news->status);
  g_clear_error (&news->error);
  g_free (news);
}

static void
on_status (gpointer data, const MoraineRecordStatus *status)
{
  News news = { *status };

  news.status.files = g_strdupv (status->files);
  news.status.notes = g_strdupv (status->notes);
  g_async_queue_push (((MoraineRecorderThread *) data)->news, g_memdup2 (&news, sizeof news));
}

static gpointer
run (gpointer data)
{
  MoraineRecorderThread *self = data;
  g_autofree char *folder = g_path_get_dirname (self->request.output);
  News news = { .is_last = TRUE };

  g_mkdir_with_parents (folder, 0700);
  moraine_recorder_run (&self->request, &self->control, &news.status, &news.error);
  if (*news.status.files == NULL)
    g_rmdir (folder);
  g_async_queue_push (self->news, g_memdup2 (&news, sizeof news));
  return NULL;
}

static void
read_output (MoraineRecorderThread *self)
{
  char block[MOST_OUTPUT];
  gssize size = read (self->output_fd, block, sizeof block);

  g_string_append_len (self->output, block, MAX (size, 0));
  if (self->output->len > MOST_OUTPUT)
    g_string_erase (self->output, 0, (gssize) self->output->len - MOST_OUTPUT);
}

static gboolean
on_output (int fd, GIOCondition condition, gpointer self)
{
  read_output (self);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_tick (gpointer data)
{
  MoraineRecorderThread *self = data;
  gboolean goes_on;

  for (News *news; (news = g_async_queue_try_pop (self->news)) != NULL; g_free (news))
    {
      moraine_recorder_clear_status (&self->status);
      self->status = news->status;
      self->error = news->error;
      self->is_running = !news->is_last;
    }
  if (!(goes_on = self->is_running))
    {
      read_output (self);
      self->tick = 0;
    }
  self->notify (self->owner);
  return goes_on;
}

static char *
make_title (const MoraineRecordRequest *request)
{
  g_autofree char *command = request->command != NULL ? g_strjoinv (" ", request->command)
                                                      : moraine_process_describe (request->pid);
  g_autofree char *clean = moraine_text_clean (command, strlen (command));

  return moraine_text_clip (clean, TITLE_ROOM);
}

MoraineRecorderThread *
moraine_recorder_thread_new (const MoraineRecordRequest *request, MoraineRecorderThreadFunc notify,
                             gpointer owner)
{
  MoraineRecorderThread *self = g_new0 (MoraineRecorderThread, 1);
  int ends[2] = { -1, -1 };

  moraine_record_request_copy (&self->request, request);
  self->title = make_title (request);
  g_free (self->request.output);
  self->request.output = moraine_recordings_choose_path (self->title, request->engine);
  self->is_running = self->request.is_watched = TRUE;
  self->start = g_get_monotonic_time ();
  self->status.files = g_new0 (char *, 1);
  self->status.notes = g_new0 (char *, 1);
  self->output = g_string_new (NULL);
  self->notify = notify;
  self->owner = owner;
  self->news = g_async_queue_new_full (news_free);

  if (g_unix_open_pipe (ends, FD_CLOEXEC, NULL) && g_unix_set_fd_nonblocking (ends[0], TRUE, NULL))
    self->output_watch =
        g_unix_fd_add_full (G_PRIORITY_LOW, ends[0], G_IO_IN, on_output, self, NULL);
  self->output_fd = ends[0];
  self->control = (MoraineRecordControl){ .output_fd = ends[1], .notify = on_status, .data = self };
  self->tick = g_timeout_add (TICK_MILLISECONDS, on_tick, self);
  self->thread = g_thread_new ("recorder", run, self);
  return self;
}

/* A server that the program has left running still has its output, and would die of SIGPIPE. */
static void
hand_over_output (int fd)
{
  if (poll (&(struct pollfd){ fd }, 1, 0) == 0 && g_unix_set_fd_nonblocking (fd, FALSE, NULL))
    g_spawn_async_with_fds ("/", (char *[]){ "cat", NULL }, NULL,
                            G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL |
                                G_SPAWN_STDERR_TO_DEV_NULL,
                            moraine_helper_leave_terminal, NULL, NULL, fd, -1, -1, NULL);
  close (fd);
}

void
moraine_recorder_thread_free (MoraineRecorderThread *self)
{
  self->control.must_end = TRUE;
  g_thread_join (self->thread);
  g_clear_handle_id (&self->tick, g_source_remove);
  g_clear_handle_id (&self->output_watch, g_source_remove);
  close (self->control.output_fd);
  hand_over_output (self->output_fd);
  g_async_queue_unref (self->news);
  moraine_record_request_clear (&self->request);
  moraine_recorder_clear_status (&self->status);
  g_clear_error (&self->error);
  g_string_free (self->output, TRUE);
  g_free (self->title);
  g_free (self);
}

void
moraine_recorder_thread_stop (MoraineRecorderThread *self)
{
  self->control.must_end = self->is_stopping;
  self->control.signal = SIGTERM;
  self->is_stopping = TRUE;
}

void
moraine_recorder_thread_take_snapshot (MoraineRecorderThread *self)
{
  self->control.wants_snapshot = TRUE;
}

static char *
describe_end (const MoraineRecorderThread *self)
{
  const MoraineRecordStatus *status = &self->status;

  if (self->error != NULL)
    /* Translators: %s is a cause, which starts in lower case */
    return g_strdup_printf (_ ("Recording failed: %s"), self->error->message);
  if (self->is_stopping || self->request.command == NULL)
    return g_strdup (_ ("The recording has ended"));
  if (status->signal != 0)
    /* Translators: of the program; %s is the system's name for a signal, such as "Killed" */
    return g_strdup_printf (_ ("Ended by a signal: %s"), g_strsignal (status->signal));
  /* Translators: of the program */
  return g_strdup_printf (_ ("Exited with status %d"), status->exit_status);
}

char *
moraine_recorder_thread_describe (const MoraineRecorderThread *self)
{
  guint seconds = (g_get_monotonic_time () - self->start) / G_USEC_PER_SEC;
  g_autofree char *clock = seconds < 3600 ? g_strdup_printf ("%u:%02u", seconds / 60, seconds % 60)
                                          : g_strdup_printf ("%u:%02u:%02u", seconds / 3600,
                                                             seconds / 60 % 60, seconds % 60);
  const char *state = _ ("Recording");

  if (!self->is_running)
    return describe_end (self);
  if (self->is_stopping)
    state = _ ("Stopping");
  else if (self->status.is_idle)
    /* Translators: the program that is recorded sleeps, or waits for input */
    state = _ ("Idle");
  return g_strjoin (" · ", state, clock, NULL);
}

char *
moraine_recorder_thread_get_output (const MoraineRecorderThread *self)
{
  g_autoptr (GRegex) codes = g_regex_new ("\\e\\[[0-9;?]*[A-Za-z]|\\r", 0, 0, NULL);
  g_autofree char *valid = g_utf8_make_valid (self->output->str, (gssize) self->output->len);
  g_autofree char *plain = g_regex_replace_literal (codes, valid, -1, 0, "", 0, NULL);

  return moraine_text_clean_lines (g_strdelimit (plain, "\t", ' '), strlen (plain));
}
