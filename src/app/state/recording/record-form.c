#include "app/state/recording/record-form.h"

#include <glib/gi18n.h>

#include "model/error.h"
#include "recorder/launch.h"
#include "recorder/recorder.h"

/* Outside quotes, any of these would mean something to a shell. */
#define SHELL_SIGNS "^(?:[^'\"\\\\|&;<>`$]|\\\\.|'[^']*'|\"(?:[^\"\\\\]|\\\\.)*\")*+[|&;<>`$]"

static gboolean
refuse (GError **error, const char *text)
{
  g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE, text);
  return FALSE;
}

static gboolean
is_assignment (const char *word)
{
  return g_regex_match_simple ("^[A-Za-z_]\\w*=", word, 0, 0);
}

static char *
expand_home (const char *path)
{
  return g_str_equal (path, "~") || g_str_has_prefix (path, "~/")
             ? g_strconcat (g_get_home_dir (), path + 1, NULL)
             : g_strdup (path);
}

static gboolean
split (const char *text, GStrv *words, GError **error)
{
  if (text[strspn (text, " ")] == '\0')
    *words = g_new0 (char *, 1);
  else if (g_regex_match_simple (SHELL_SIGNS, text, 0, 0))
    return refuse (
        error,
        _ ("No shell reads this. For a pipe, a redirection or a variable, write: sh -c '…'"));
  else if (!g_shell_parse_argv (text, NULL, words, NULL))
    return refuse (error, _ ("A quotation mark is not closed."));
  return TRUE;
}

/* As in a shell, assignments may also stand before the program. */
static gboolean
read_words (const MoraineRecordForm *self, MoraineRecordRequest *request, GError **error)
{
  g_autoptr (GStrvBuilder) environment = g_strv_builder_new ();
  g_auto (GStrv) assignments = NULL;
  g_auto (GStrv) words = NULL;
  GStrv word;

  if (!split (self->command, &words, error) || !split (self->environment, &assignments, error))
    return FALSE;
  for (word = assignments; *word != NULL; word++)
    if (!is_assignment (*word))
      return refuse (error, _ ("The environment is words such as NAME=value."));
  g_strv_builder_addv (environment, (const char **) assignments);
  for (word = words; *word != NULL && is_assignment (*word); word++)
    g_strv_builder_add (environment, *word);
  request->environment = g_strv_builder_end (environment);
  if (*word == NULL)
    return refuse (error, _ ("Type the program to record, with its arguments."));

  request->command = g_new0 (char *, g_strv_length (word) + 1);
  for (guint i = 0; word[i] != NULL; i++)
    request->command[i] = expand_home (word[i]);
  return TRUE;
}

static gboolean
measures_pages (const MoraineRecordForm *self)
{
  return self->engine == MORAINE_ENGINE_MASSIF && self->measuring == MORAINE_MEASURING_PAGES;
}

gboolean
moraine_record_form_read (const MoraineRecordForm *self, MoraineRecordRequest *request,
                          GError **error)
{
  g_autofree char *folder = expand_home (self->folder);
  g_autofree char *program = NULL;

  *request = (MoraineRecordRequest){ .folder = g_canonicalize_filename (folder, NULL),
                                     .engine = self->engine,
                                     .pages_as_heap = measures_pages (self),
                                     .stacks = self->measuring == MORAINE_MEASURING_STACKS,
                                     .no_children = !self->follows_children,
                                     .time_unit = self->time_unit };
  if (!g_file_test (request->folder, G_FILE_TEST_IS_DIR))
    return refuse (error, _ ("There is no such folder."));
  return moraine_recorder_check_engine (self->engine, error) && read_words (self, request, error) &&
         (program = moraine_launch_find_program (request, error)) != NULL;
}

const char *
moraine_record_form_suggest (const MoraineRecordForm *self, const char **reason)
{
  g_auto (MoraineRecordRequest) request = { 0 };

  if (!read_words (self, &request, NULL))
    return NULL;
  if (!measures_pages (self))
    {
      *reason = _ ("Python hides its small objects, unless PYTHONMALLOC=malloc is set");
      return moraine_launch_lacks_python_setting (&request) ? "PYTHONMALLOC=malloc" : NULL;
    }
  *reason = _ ("Each thread reserves 64 MiB, unless MALLOC_ARENA_MAX=1 is set");
  return g_environ_getenv (request.environment, "MALLOC_ARENA_MAX") == NULL &&
                 g_getenv ("MALLOC_ARENA_MAX") == NULL
             ? "MALLOC_ARENA_MAX=1"
             : NULL;
}
