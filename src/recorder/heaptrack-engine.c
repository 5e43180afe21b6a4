#include "recorder/heaptrack-engine.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <unistd.h>

#include "model/error.h"
#include "model/text.h"
#include "recorder/compress.h"
#include "recorder/helper.h"
#include "recorder/interpreter.h"
#include "recorder/launch.h"

/* Whole lines are compressed and written when there are so many bytes, or after so long. Each piece
 * stands alone, so the file can be read even if the recorder is killed. */
#define PIECE_SIZE (2 << 20)
#define PIECE_TIME (400 * G_TIME_SPAN_MILLISECOND)

#define MOST_COMMAND (32 << 10)

/* The kernel copies the table of descriptors at each fork, up to the highest. */
#define HIGHEST_DESCRIPTOR 32767

/* From here on, a reader knows the file to be complete. */
#define CLOSING_COMMENTS "\n# strings: "

/* So many searches after the pipe was closed, a program that still runs is not just exiting. */
#define MOST_STALLS 5

typedef struct
{
  MoraineWatch base;
  MoraineInterpreter interpreter;
  gboolean has_begun;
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

/* LD_PRELOAD cannot name a path that has a space or a colon, so such a one gets a link. */
static char *
make_preloadable (const MoraineRecording *self, const char *path)
{
  char *link;

  if (strpbrk (path, " :$") == NULL)
    return g_strdup (path);
  link = g_strconcat (self->folder.inner, strrchr (path, '/'), NULL);
  if (symlink (path, link) != 0)
    g_clear_pointer (&link, g_free);
  return link;
}

/* See mailbox.h. The program's own libraries come last, so that heaptrack sees an allocator. */
static GStrv
make_environment (const MoraineRecording *self, const char *helper, int top_number)
{
  GStrv environment = moraine_launch_make_environment (self->request);
  const char *own = g_environ_getenv (environment, "LD_PRELOAD");
  g_autofree char *library = find_library ();
  g_autofree char *first = make_preloadable (self, helper);
  g_autofree char *second = make_preloadable (self, library);
  g_autofree char *libraries = g_strjoin (":", first, second, own, NULL);
  g_autofree char *settings =
      g_strdup_printf ("%d %d%s%s", getpid (), top_number, own != NULL ? " LD_PRELOAD=" : "",
                       own != NULL ? own : "");

  environment = g_environ_setenv (environment, "LD_PRELOAD", libraries, TRUE);
  environment = g_environ_setenv (environment, MORAINE_MAILBOX_VARIABLE, settings, TRUE);
  return g_environ_setenv (environment, "DUMP_HEAPTRACK_OUTPUT", MORAINE_MAILBOX_OUTPUT, TRUE);
}

static gboolean
launch (MoraineRecording *self, MoraineInterpreter *interpreter, GError **error)
{
  const MoraineRecordRequest *request = self->request;
  int top_number = MIN (moraine_launch_get_top_number (), HIGHEST_DESCRIPTOR);
  g_autofree char *interpreter_path = find_interpreter ();
  g_autofree char *helper = NULL;
  g_auto (GStrv) environment = NULL;

  if (!moraine_interpreter_start (interpreter, interpreter_path, request->folder,
                                  self->folder.stream, error) ||
      (helper = moraine_helper_find ("libmoraine-preload.so", error)) == NULL)
    return FALSE;
  environment = make_environment (self, helper, top_number);
  return moraine_launch_start (
      &(MoraineLaunch){ self->program,
                        request->command,
                        environment,
                        request->folder,
                        self->control->output_fd,
                        { self->folder.stream_input, interpreter->mailbox_fd },
                        top_number },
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
  watch->base = (MoraineWatch){ moraine_process_open (self->pid), .is_program = TRUE };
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

/* Puts the comment on a line of its own, after the line that ends at @end. */
static void
insert_marks (GString *text, const char *end, MoraineBlindSpots spots)
{
  g_autofree char *comment = moraine_blind_spots_mark ("\n" MORAINE_BLIND_SPOTS_COMMENT, spots);

  g_string_insert (text, end - text->str, comment);
}

/* The length of the whole lines among the first @length bytes. */
static gsize
measure_lines (const GString *text, gsize length)
{
  const char *end = memrchr (text->str, '\n', length);

  return end != NULL ? end + 1 - text->str : 0;
}

static gboolean
add_piece (Watch *watch, gsize length, GError **error)
{
  MoraineJournal *journal = &watch->base.journal;
  g_autoptr (GBytes) piece =
      moraine_compress (journal->path, watch->interpreter.text->str, length, error);

  if (piece == NULL || !moraine_journal_add_piece (journal, piece, error))
    return FALSE;
  g_string_erase (watch->interpreter.text, 0, (gssize) length);
  return TRUE;
}

/* Later lines would make no sense without the earlier ones, so a failure ends the file. It keeps
 * what fits. */
static void
write_lines (Watch *watch, gsize most)
{
  GString *text = watch->interpreter.text;
  gsize length = measure_lines (text, most);

  if (length > 0 && watch->failure == NULL && !add_piece (watch, length, &watch->failure))
    while ((length = measure_lines (text, MIN (length / 2, text->len))) > 0)
      add_piece (watch, length, NULL);
  if (watch->failure != NULL)
    g_string_truncate (text, 0);
}

/* The file begins with the first allocation. Its closing comments wait for the last marks. */
static void
write_piece (const MoraineRecording *self, Watch *watch)
{
  GString *text = watch->interpreter.text;
  const char *end;

  if (!watch->has_begun && (end = strstr (text->str, "\n+ ")) != NULL)
    {
      insert_marks (text, end, MORAINE_BLIND_UNFINISHED);
      insert_command (text, self->request->command);
      watch->has_begun = TRUE;
    }
  if (!watch->has_begun)
    return;
  end = strstr (text->str, CLOSING_COMMENTS);
  write_lines (watch, end != NULL ? (gsize) (end - text->str) : text->len);
  watch->due = g_get_monotonic_time () + PIECE_TIME;
}

static void
write_end (Watch *watch)
{
  GString *text = watch->interpreter.text;
  g_autofree char *comment =
      moraine_blind_spots_mark (MORAINE_BLIND_SPOTS_COMMENT, watch->base.journal.blind_spots);

  g_string_prepend (g_string_prepend_c (text, '\n'), comment);
  write_lines (watch, text->len);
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

/* The library cannot tell of what a program does by system calls of its own. */
static MoraineBlindSpots
find_blind_spots (const MoraineRecording *self, const Watch *watch)
{
  const MoraineMailbox *mailbox = watch->interpreter.mailbox;
  gboolean has_become = mailbox->has_become_program &&
                        (watch->interpreter.has_hung_up || watch->interpreter.has_ended);
  gboolean has_started =
      mailbox->has_started_process || moraine_process_has_child (watch->base.process.id, "");

  return (has_started ? MORAINE_BLIND_STARTED : 0) | (has_become ? MORAINE_BLIND_BECAME : 0) |
         (mailbox->is_cut || (self->n_stalls > MOST_STALLS && !has_become)
              ? MORAINE_BLIND_END_MISSING
              : 0);
}

static void
note_blind_spots (MoraineRecording *self, Watch *watch)
{
  watch->base.journal.blind_spots |= find_blind_spots (self, watch);
  if ((watch->base.journal.blind_spots & MORAINE_BLIND_STARTED) != 0)
    moraine_recording_note (self, _ ("The program has started other processes, which heaptrack "
                                     "does not follow. Massif does."));
  if ((watch->base.journal.blind_spots & MORAINE_BLIND_BECAME) != 0)
    moraine_recording_note (self, _ ("The program has become another by exec, which heaptrack "
                                     "does not follow. Massif does."));
  if ((watch->base.journal.blind_spots & MORAINE_BLIND_END_MISSING) != 0)
    moraine_recording_note (self, moraine_blind_spots_describe (MORAINE_BLIND_END_MISSING));
}

static void
search (MoraineRecording *self)
{
  Watch *watch = self->watches->len > 0 ? *self->watches->pdata : NULL;

  if (watch == NULL)
    return;
  self->n_stalls += watch->interpreter.has_hung_up;
  note_blind_spots (self, watch);
}

static gboolean
finish (MoraineRecording *self, MoraineWatch *base, GError **error)
{
  Watch *watch = (Watch *) base;
  gint64 deadline = g_get_monotonic_time () + MORAINE_RECORD_LAST_WAIT;
  MoraineBlindSpots *spots = &base->journal.blind_spots;
  gboolean is_whole;

  moraine_interpreter_close (&watch->interpreter);
  while (!watch->interpreter.has_ended &&
         !(self->control->must_end && g_get_monotonic_time () > deadline))
    work (self, watch);
  write_piece (self, watch);
  is_whole = strstr (watch->interpreter.text->str, CLOSING_COMMENTS) != NULL;

  *spots &= ~MORAINE_BLIND_UNFINISHED;
  *spots |= moraine_recording_was_killed (self, base) ? MORAINE_BLIND_KILLED : 0;
  if (watch->has_begun && watch->failure == NULL)
    {
      *spots |= !is_whole || (!watch->interpreter.mailbox->has_piece && base->signal != 0)
                    ? MORAINE_BLIND_END_MISSING
                    : 0;
      note_blind_spots (self, watch);
      write_end (watch);
    }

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
  return _ ("heaptrack recorded nothing: it sees no static or setuid program; record with "
            "Massif");
}

const MoraineEngine moraine_heaptrack_engine = { check_installed, start,       step, search, NULL,
                                                 finish,          explain_lack };
