#include "recorder/program-launch.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "analysis/findings/unseen-heap.h"
#include "model/error.h"

GStrv
moraine_program_make_environment (const MoraineRecordRequest *request)
{
  GStrv environment = g_get_environ ();

  for (char **entry = request->environment; entry != NULL && *entry != NULL; entry++)
    {
      g_auto (GStrv) parts = g_strsplit (*entry, "=", 2);

      environment = g_environ_setenv (environment, parts[0], parts[1], TRUE);
    }
  return environment;
}

/* Returns 0 and sets @found, which may be NULL; or why there is no such program in any of @places.
 */
static int
find_program (const char *name, GStrv places, const char *folder, char **found)
{
  int cause = ENOENT;

  for (; *places != NULL && *name != '\0'; places++)
    {
      g_autofree char *place = g_canonicalize_filename (*places, folder);
      g_autofree char *path = g_canonicalize_filename (name, place);

      if (g_file_test (path, G_FILE_TEST_IS_DIR))
        cause = EISDIR;
      else if (access (path, X_OK) == 0)
        {
          if (found != NULL)
            *found = g_steal_pointer (&path);
          return 0;
        }
      else if (g_file_test (path, G_FILE_TEST_EXISTS))
        cause = EACCES;
    }
  return cause;
}

static int
find_command (const MoraineRecordRequest *request, char **found)
{
  const char *name = request->command[0];
  g_auto (GStrv) environment = moraine_program_make_environment (request);
  const char *search_path = g_environ_getenv (environment, "PATH");
  gboolean is_path = strchr (name, '/') != NULL || search_path == NULL;
  g_auto (GStrv) places = g_strsplit (is_path ? "." : search_path, ":", -1);

  return find_program (name, places, request->folder, found);
}

gboolean
moraine_program_find (const MoraineRecordRequest *request, char **path, GError **error)
{
  const char *name = request->command[0];
  int cause = find_command (request, path);

  if (cause == 0)
    return TRUE;
  if (cause != ENOENT)
    g_set_error (error, G_SPAWN_ERROR, G_SPAWN_ERROR_ACCES, _ ("this cannot be run: %s"),
                 g_strerror (cause));
  else if (find_program (name, (char *[]){ ".", NULL }, request->folder, NULL) == 0)
    g_set_error (error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT,
                 _ ("there is no such command; for the program in this folder, write ./%s"), name);
  else
    g_set_error_literal (error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT, _ ("there is no such program"));
  moraine_error_locate (error, name, 0);
  return FALSE;
}

gboolean
moraine_program_lacks_python_setting (const MoraineRecordRequest *request)
{
  g_auto (GStrv) environment = moraine_program_make_environment (request);

  return moraine_unseen_heap_explain_python (request->command[0]) != NULL &&
         g_environ_getenv (environment, "PYTHONMALLOC") == NULL;
}

const char *
moraine_program_foresee (const MoraineRecordRequest *request)
{
  g_autofree char *path = NULL;

  if (request->pages_as_heap || find_command (request, &path) != 0)
    return NULL;
  return moraine_program_lacks_python_setting (request)
             ? moraine_unseen_heap_explain_python (request->command[0])
             : moraine_unseen_heap_foresee (moraine_program_file_examine (path));
}

static void
set_up (gpointer data)
{
  const MoraineLaunch *launch = data;

  prctl (PR_SET_PDEATHSIG, SIGTERM);
  signal (SIGXFSZ, SIG_DFL);
  if (launch->handed_down != NULL)
    moraine_work_folder_hand_down (launch->handed_down);
  if (launch->output_fd >= 0)
    setsid ();
}

gboolean
moraine_program_start (const MoraineLaunch *launch, GPid *pid, GError **error)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_auto (GStrv) arguments = NULL;

  g_strv_builder_add (words, launch->file);
  g_strv_builder_addv (words, (const char **) launch->arguments);
  arguments = g_strv_builder_end (words);
  return g_spawn_async_with_fds (
      launch->folder, arguments, launch->environment,
      G_SPAWN_FILE_AND_ARGV_ZERO | G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
          (launch->output_fd >= 0 ? 0
                                  : G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_LEAVE_DESCRIPTORS_OPEN),
      set_up, (gpointer) launch, pid, -1, launch->output_fd, launch->output_fd, error);
}
