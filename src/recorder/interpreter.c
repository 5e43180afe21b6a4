#include "recorder/interpreter.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/error.h"
#include "recorder/descriptor.h"
#include "recorder/helper.h"

/* The program writes 4 KB at a time. Large pipes and a pause let many of those move at once. */
#define PIPE_SIZE (1 << 20)
#define PAUSE G_TIME_SPAN_MILLISECOND

#define BLOCK_SIZE (64 << 10)

/* The head is written without waiting, so with one more such piece it must fit the least pipe. */
#define HEAD_PIECE 512

static gboolean
make_mailbox (MoraineInterpreter *self)
{
  void *memory = MAP_FAILED;

  if ((self->mailbox_fd = memfd_create ("moraine", MFD_CLOEXEC)) >= 0 &&
      ftruncate (self->mailbox_fd, sizeof *self->mailbox) == 0)
    memory = mmap (NULL, sizeof *self->mailbox, PROT_READ, MAP_SHARED, self->mailbox_fd, 0);
  self->mailbox = memory != MAP_FAILED ? memory : NULL;
  return self->mailbox != NULL;
}

gboolean
moraine_interpreter_start (MoraineInterpreter *self, const char *program, const char *folder,
                           int raw, GError **error)
{
  g_auto (GStrv) environment = moraine_helper_make_environment ();
  g_autoptr (GError) failure = NULL;
  GPid pid;

  *self =
      (MoraineInterpreter){ g_string_new (NULL),        .raw = raw,   .last_piece = -1,
                            .input = { -1, -1 },        .output = -1, .process = MORAINE_NO_PROCESS,
                            .head = g_string_new (NULL) };
  if (!make_mailbox (self) || pipe2 (self->input, O_CLOEXEC) != 0 ||
      !g_spawn_async_with_pipes_and_fds (
          folder, (const char *[]){ program, NULL }, (const char *const *) environment,
          G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CLOEXEC_PIPES | G_SPAWN_STDERR_TO_DEV_NULL,
          moraine_helper_leave_terminal, NULL, self->input[0], -1, -1, NULL, NULL, 0, &pid, NULL,
          &self->output, NULL, &failure))
    {
      g_set_error (error, MORAINE_ERROR, MORAINE_ERROR_USAGE, _ ("heaptrack cannot be started: %s"),
                   failure != NULL ? failure->message : g_strerror (errno));
      return FALSE;
    }
  self->process = moraine_process_open (pid);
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
  if (write (self->input[1], self->head->str, self->head->len) < 0)
    moraine_descriptor_close (&self->input[1]);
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

/* A program that was killed between writing its piece and counting it has no other. */
static gboolean
go_on_with_last_piece (MoraineInterpreter *self)
{
  g_autofree char *piece = NULL;
  const char *end;
  int ends[2];

  if (self->last_piece >= 0 || self->mailbox->is_cut ||
      self->mailbox->n_written != self->n_received)
    return FALSE;
  piece = g_strndup (self->mailbox->piece, sizeof self->mailbox->piece);
  if ((end = strrchr (piece, '\n')) == NULL || pipe2 (ends, O_CLOEXEC) != 0)
    return FALSE;
  self->raw = self->last_piece = ends[0];
  end = write (ends[1], piece, end + 1 - piece) > 0 ? end : NULL;
  close (ends[1]);
  return end != NULL;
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
  else if ((self->has_hung_up || self->is_last) && self->input[1] >= 0 &&
           !go_on_with_last_piece (self))
    moraine_descriptor_close (&self->input[1]);
  self->n_received += MAX (n_raw, 0);

  if (ends[1].revents != 0 && (n_made = read_into (self->output, self->text, BLOCK_SIZE)) == 0)
    {
      self->has_ended = TRUE;
      moraine_descriptor_close (&self->output);
      moraine_descriptor_close (&self->input[1]);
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
moraine_interpreter_stop (MoraineInterpreter *self)
{
  int status = 0;

  if (!self->has_ended)
    moraine_process_signal (&self->process, SIGKILL);
  if (self->process.pid > 0)
    waitpid (self->process.pid, &status, 0);
  moraine_process_close (&self->process);
  if (self->mailbox != NULL)
    munmap (self->mailbox, sizeof *self->mailbox);
  moraine_descriptor_close (&self->mailbox_fd);
  moraine_descriptor_close (&self->last_piece);
  moraine_descriptor_close (&self->input[0]);
  moraine_descriptor_close (&self->input[1]);
  moraine_descriptor_close (&self->output);
  if (self->head != NULL)
    g_string_free (self->head, TRUE);
  g_string_free (self->text, TRUE);
  return status == 0;
}
