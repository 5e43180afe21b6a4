#include "recorder/heaptrack-interpreter.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/error.h"

/* The program writes 4 KB at a time. Large pipes and a pause let many of those move at once. */
#define PIPE_SIZE (1 << 20)
#define PAUSE G_TIME_SPAN_MILLISECOND

#define BLOCK_SIZE (64 << 10)

/* The head is written without waiting, so with one more such piece it must fit the least pipe. */
#define HEAD_PIECE 512

/* Takes over the pipe when the recorder is killed, which ends its input. */
#define GUARD "read -r _; exec cat <&3"

static void
leave_terminal (gpointer data)
{
  setsid ();
}

static void
close_fd (int *fd)
{
  if (*fd >= 0)
    close (g_steal_fd (fd));
}

gboolean
moraine_interpreter_start (MoraineInterpreter *self, const char *program, const char *folder,
                           const char *pipe_path, GError **error)
{
  GSpawnFlags flags =
      G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES | G_SPAWN_STDERR_TO_DEV_NULL;
  g_autoptr (GError) failure = NULL;

  *self =
      (MoraineInterpreter){ g_string_new (NULL), .raw = -1,         .input = { -1, -1 },
                            .output = -1,        .guard_input = -1, .head = g_string_new (NULL) };
  if (mkfifo (pipe_path, 0600) != 0 ||
      (self->raw = open (pipe_path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)) < 0 ||
      fcntl (self->raw, F_SETFL, 0) != 0 || pipe2 (self->input, O_CLOEXEC) != 0 ||
      !g_spawn_async_with_pipes_and_fds (folder, (const char *[]){ program, NULL }, NULL, flags,
                                         leave_terminal, NULL, self->input[0], -1, -1, NULL, NULL,
                                         0, &self->pid, NULL, &self->output, NULL, &failure) ||
      !g_spawn_async_with_pipes_and_fds (NULL, (const char *[]){ "/bin/sh", "-c", GUARD, NULL },
                                         NULL, flags | G_SPAWN_STDOUT_TO_DEV_NULL, leave_terminal,
                                         NULL, -1, -1, -1, &self->raw, (int[]){ 3 }, 1,
                                         &self->guard, &self->guard_input, NULL, NULL, &failure))
    {
      g_set_error (error, MORAINE_ERROR, MORAINE_ERROR_USAGE, _ ("heaptrack cannot be started: %s"),
                   failure != NULL ? failure->message : g_strerror (errno));
      return FALSE;
    }
  fcntl (self->raw, F_SETPIPE_SZ, PIPE_SIZE);
  fcntl (self->input[1], F_SETPIPE_SZ, PIPE_SIZE);
  fcntl (self->output, F_SETPIPE_SZ, PIPE_SIZE);
  return TRUE;
}

static gssize
read_into (int fd, GString *text, gsize most)
{
  gsize length = text->len;
  gssize size = read (fd, g_string_set_size (text, length + most)->str + length, most);

  g_string_truncate (text, length + MAX (size, 0));
  return size;
}

/* The command is left out: a long one aborts the interpreter, and a newline in it misleads it. The
 * command ends at the line on the system, which the modules, a suppression or the time follow. */
static gssize
read_head (MoraineInterpreter *self)
{
  gssize size = read_into (self->raw, self->head, HEAD_PIECE);
  g_autofree char *pattern =
      g_strdup_printf ("(\nX.*?)?\nI %lx [0-9a-f]+\n(?=[mSc] )", sysconf (_SC_PAGESIZE));
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  int start;
  int end;

  if (!g_regex_match_full (regex, self->head->str, (gssize) self->head->len, 0, 0, &match, NULL))
    return size;
  if (g_match_info_fetch_pos (match, 1, &start, &end) && start >= 0)
    g_string_erase (self->head, start, end - start);
  size = write (self->input[1], self->head->str, self->head->len);
  g_string_free (g_steal_pointer (&self->head), TRUE);
  return size;
}

/* What nobody will interpret is thrown away. */
static gssize
move_raw (MoraineInterpreter *self)
{
  char block[BLOCK_SIZE];

  if (self->input[1] < 0)
    return read (self->raw, block, sizeof block);
  if (self->head != NULL)
    return read_head (self);
  return splice (self->raw, NULL, self->input[1], NULL, PIPE_SIZE, SPLICE_F_NONBLOCK);
}

/* Returns whether more is waiting. A child of the program may hold the pipe, but writes nothing. */
static gboolean
move (MoraineInterpreter *self)
{
  struct pollfd ends[] = { { self->raw, POLLIN }, { self->output, POLLIN } };
  gssize n_raw = 0;
  gssize n_made = 0;

  if (poll (ends, G_N_ELEMENTS (ends), 0) < 0)
    return FALSE;
  self->has_hung_up |= ends[0].revents == POLLHUP;
  if ((ends[0].revents & POLLIN) != 0)
    n_raw = move_raw (self);
  else if (self->has_hung_up || self->is_last)
    close_fd (&self->input[1]);

  if (ends[1].revents != 0 && (n_made = read_into (self->output, self->text, BLOCK_SIZE)) == 0)
    {
      self->has_ended = TRUE;
      close_fd (&self->output);
      close_fd (&self->input[1]);
    }
  return n_made == BLOCK_SIZE || n_raw == BLOCK_SIZE || (n_raw > 0 && self->head != NULL);
}

void
moraine_interpreter_work (MoraineInterpreter *self, GTimeSpan span)
{
  gint64 deadline = g_get_monotonic_time () + span;
  gboolean had_ended = self->has_ended;

  while (self->has_ended == had_ended && g_get_monotonic_time () < deadline)
    if (!move (self))
      g_usleep (PAUSE);
}

void
moraine_interpreter_close (MoraineInterpreter *self)
{
  self->is_last = TRUE;
}

gboolean
moraine_interpreter_is_held (const MoraineInterpreter *self)
{
  char byte;

  return !self->has_hung_up && fcntl (self->raw, F_SETFL, O_NONBLOCK) == 0 &&
         read (self->raw, &byte, 1) < 0;
}

static int
end_process (GPid pid, gboolean kills)
{
  int status = 0;

  if (pid > 0 && kills)
    kill (pid, SIGKILL);
  if (pid > 0)
    waitpid (pid, &status, 0);
  return status;
}

gboolean
moraine_interpreter_stop (MoraineInterpreter *self)
{
  int status = end_process (self->pid, !self->has_ended);

  end_process (self->guard, TRUE);
  close_fd (&self->raw);
  close_fd (&self->input[0]);
  close_fd (&self->input[1]);
  close_fd (&self->output);
  close_fd (&self->guard_input);
  if (self->head != NULL)
    g_string_free (self->head, TRUE);
  g_string_free (self->text, TRUE);
  return status == 0;
}
