#include "recorder/heaptrack-engine.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <zstd.h>

#include "model/error.h"
#include "model/safe-text.h"
#include "recorder/heaptrack-interpreter.h"
#include "recorder/process-info.h"
#include "recorder/program-launch.h"

/* Whole lines are packed and written when there are so many bytes, or after so long. Each piece
 * stands alone, so the file can be unpacked even if the recorder is killed. */
#define PIECE_SIZE (2 << 20)
#define PIECE_TIME (400 * G_TIME_SPAN_MILLISECOND)

#define MOST_COMMAND (32 << 10)

typedef struct
{
  MoraineWatch base;
  MoraineInterpreter interpreter;
  ZSTD_CCtx *packer;
  gint64 due;
  GError *failure;
} Watch;

/* heaptrack's script names its two folders, relative to its own. */
static char *
find_part (const char *variable, const char *name)
{
  g_autofree char *found = g_find_program_in_path ("heaptrack");
  g_autofree char *script = found != NULL ? realpath (found, NULL) : NULL;
  g_autofree char *start = g_strconcat ("\n", variable, "=\"", NULL);
  g_autofree char *text = NULL;
  g_autofree char *path = NULL;
  char *folder;

  if (script == NULL || !g_file_get_contents (script, &text, NULL, NULL) ||
      (folder = strstr (text, start)) == NULL)
    return NULL;
  folder += strlen (start);
  folder[strcspn (folder, "\"")] = '\0';
  *strrchr (script, '/') = '\0';
  path = g_build_filename (script, folder, name, NULL);
  return realpath (path, NULL);
}

static char *
find_library (void)
{
  return find_part ("LIB_REL_PATH", "libheaptrack_preload.so");
}

static char *
find_interpreter (void)
{
  return find_part ("LIBEXEC_REL_PATH", "heaptrack_interpret");
}

static gboolean
check_installed (GError **error)
{
  g_autofree char *library = find_library ();
  g_autofree char *interpreter = find_interpreter ();

  if (library == NULL || interpreter == NULL)
    g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                         _ ("heaptrack was not found; install it with “sudo apt install heaptrack” "
                            "or “sudo dnf install heaptrack”"));
  return library != NULL && interpreter != NULL;
}

static gboolean
launch (MoraineRecording *self, MoraineInterpreter *interpreter, GError **error)
{
  const MoraineRecordRequest *request = self->request;
  g_auto (GStrv) environment = moraine_program_make_environment (request);
  g_autofree char *pipe = g_build_filename (self->folder.inner, "pipe", NULL);
  g_autofree char *interpreter_path = find_interpreter ();
  g_autofree char *library = find_library ();
  g_autofree char *libraries =
      g_strjoin (":", library, g_environ_getenv (environment, "LD_PRELOAD"), NULL);
  g_autofree char *program = NULL;

  if (!moraine_interpreter_start (interpreter, interpreter_path, request->folder, pipe, error) ||
      !moraine_program_find (request, &program, error))
    return FALSE;
  environment = g_environ_setenv (environment, "LD_PRELOAD", libraries, TRUE);
  environment = g_environ_setenv (environment, "DUMP_HEAPTRACK_OUTPUT", pipe, TRUE);
  return moraine_program_start (&(MoraineLaunch){ program, request->command, environment,
                                                  request->folder, self->control->output_fd },
                                &self->pid, error);
}

static gboolean
start (MoraineRecording *self, GError **error)
{
  g_autofree Watch *watch = g_new0 (Watch, 1);
  g_autofree char *name = g_path_get_basename (*self->request->command);

  if (!launch (self, &watch->interpreter, error))
    {
      moraine_interpreter_stop (&watch->interpreter);
      return FALSE;
    }
  self->output = self->request->output != NULL
                     ? g_strdup (self->request->output)
                     : g_strdup_printf ("heaptrack.%.200s.%d.zst", name, self->pid);
  watch->base.pid = self->pid;
  watch->packer = ZSTD_createCCtx ();
  ZSTD_CCtx_setParameter (watch->packer, ZSTD_c_checksumFlag, 1);
  moraine_journal_init (&watch->base.journal, g_strdup (self->output));
  g_ptr_array_add (self->watches, g_steal_pointer (&watch));
  return TRUE;
}

/* It goes after the first line, where the interpreter would have had it. */
static void
insert_command (GString *text, GStrv command)
{
  g_autofree char *whole = g_strjoinv (" ", command);
  g_autofree char *flat = moraine_text_one_line (whole);
  g_autofree char *clipped = moraine_text_clip (flat, MOST_COMMAND);
  g_autofree char *line = g_strconcat ("\nX ", clipped, NULL);

  g_string_insert (text, (gssize) strcspn (text->str, "\n"), line);
}

/* Later lines would make no sense without the earlier ones, so a failure ends the file. */
static void
write_piece (const MoraineRecording *self, Watch *watch)
{
  GString *text = watch->interpreter.text;
  const char *last_end;
  gsize length;

  if (watch->failure != NULL)
    g_string_truncate (text, 0);
  if (!watch->base.journal.exists && strstr (text->str, "\n+ ") == NULL)
    return;
  if (!watch->base.journal.exists)
    insert_command (text, self->request->command);
  if ((last_end = memrchr (text->str, '\n', text->len)) == NULL)
    return;

  length = last_end + 1 - text->str;
  char *packed = g_malloc (ZSTD_compressBound (length));
  g_autoptr (GBytes) piece =
      g_bytes_new_take (packed, ZSTD_compress2 (watch->packer, packed, ZSTD_compressBound (length),
                                                text->str, length));

  moraine_journal_add_piece (&watch->base.journal, piece, &watch->failure);
  g_string_erase (text, 0, (gssize) length);
  watch->due = g_get_monotonic_time () + PIECE_TIME;
}

static void
work (const MoraineRecording *self, Watch *watch)
{
  moraine_interpreter_work (&watch->interpreter, MORAINE_RECORD_STEP);
  if (watch->interpreter.text->len >= PIECE_SIZE || watch->interpreter.has_ended ||
      g_get_monotonic_time () >= watch->due)
    write_piece (self, watch);
}

static void
step (MoraineRecording *self)
{
  work (self, *self->watches->pdata);
}

static void
note_children (MoraineRecording *self)
{
  moraine_recording_note (
      self,
      _ ("The program has started other processes, which heaptrack does not follow. Massif does."));
}

/* At a normal exit too, heaptrack closes the pipe a moment before the end. */
static void
search (MoraineRecording *self)
{
  const Watch *watch = self->watches->len > 0 ? *self->watches->pdata : NULL;

  if (watch == NULL)
    return;
  if (moraine_process_has_child (self->pid, ""))
    note_children (self);
  self->n_stalls += watch->interpreter.has_hung_up;
  if (self->n_stalls > 2)
    moraine_recording_note (self, _ ("heaptrack has lost the program, which has become another by "
                                     "exec or has closed all its files. Massif can record that."));
}

static gboolean
finish (MoraineRecording *self, MoraineWatch *base, GError **error)
{
  Watch *watch = (Watch *) base;
  gint64 deadline = g_get_monotonic_time () + MORAINE_RECORD_LAST_WAIT;

  moraine_interpreter_close (&watch->interpreter);
  while (!watch->interpreter.has_ended &&
         !(self->control->must_end && g_get_monotonic_time () > deadline))
    work (self, watch);
  write_piece (self, watch);
  if (moraine_interpreter_is_held (&watch->interpreter))
    note_children (self);
  ZSTD_freeCCtx (watch->packer);

  if (!moraine_interpreter_stop (&watch->interpreter) && watch->failure == NULL)
    g_set_error_literal (
        &watch->failure, MORAINE_ERROR, MORAINE_ERROR_DAMAGED,
        _ ("heaptrack’s interpreter did not finish, so the end of the run is missing"));
  if (watch->failure != NULL)
    g_propagate_error (error, watch->failure);
  return watch->failure == NULL;
}

static const char *
explain_lack (const MoraineRecording *self)
{
  if (self->status->signal != 0)
    return _ ("the program was killed before heaptrack had written anything");
  return _ ("heaptrack recorded nothing: it sees no static or setuid program, and none that a "
            "script starts; record with Massif");
}

const MoraineEngine moraine_heaptrack_engine = { check_installed, start,       step, search, NULL,
                                                 finish,          explain_lack };
