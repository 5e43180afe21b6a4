#include "recorder/launch.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "analysis/findings/unseen-heap.h"
#include "model/error.h"

#define PATH_IF_UNSET "/bin:/usr/bin"

/* Valgrind keeps all descriptors from the program's limit on, and raises that a little at each
 * exec. */
#define ROOM_ABOVE_LIMIT 1024

/* Noted before main(), as GLib and the recorder change all of these. */
static struct
{
  sigset_t ignored;
  sigset_t blocked;
  struct rlimit files;
} inherited;

__attribute__ ((constructor)) static void
note_inherited (void)
{
  struct sigaction action;

  for (int number = 1; number < NSIG; number++)
    if (sigaction (number, NULL, &action) == 0 && action.sa_handler == SIG_IGN)
      sigaddset (&inherited.ignored, number);
  sigprocmask (SIG_SETMASK, NULL, &inherited.blocked);
  getrlimit (RLIMIT_NOFILE, &inherited.files);
}

gboolean
moraine_launch_ignores_signal (int number)
{
  return sigismember (&inherited.ignored, number) == 1;
}

int
moraine_launch_get_top_number (void)
{
  return (int) MIN (inherited.files.rlim_max, inherited.files.rlim_cur + ROOM_ABOVE_LIMIT) - 1;
}

GStrv
moraine_launch_make_environment (const MoraineRecordRequest *request)
{
  GStrv environment = g_get_environ ();

  if (request->folder != NULL && g_path_is_absolute (request->folder))
    environment = g_environ_setenv (environment, "PWD", request->folder, TRUE);
  for (char **entry = request->environment; entry != NULL && *entry != NULL; entry++)
    {
      g_auto (GStrv) parts = g_strsplit (*entry, "=", 2);

      environment = g_environ_setenv (environment, parts[0], parts[1], TRUE);
    }
  return environment;
}

/* No ".." is taken out, as it may follow a symbolic link. */
char *
moraine_launch_resolve (const MoraineRecordRequest *request, const char *path)
{
  return request->folder == NULL || g_path_is_absolute (path)
             ? g_strdup (path)
             : g_build_filename (request->folder, path, NULL);
}

/* 0, or the reason why @path cannot be run. */
static int
try_program (const MoraineRecordRequest *request, const char *path)
{
  g_autofree char *own = moraine_launch_resolve (request, path);

  if (g_file_test (own, G_FILE_TEST_IS_DIR))
    return EISDIR;
  if (access (own, X_OK) == 0)
    return 0;
  return g_file_test (own, G_FILE_TEST_EXISTS) ? EACCES : ENOENT;
}

static GStrv
list_candidates (const MoraineRecordRequest *request)
{
  const char *name = request->command[0];
  g_auto (GStrv) environment = moraine_launch_make_environment (request);
  const char *search_path = g_environ_getenv (environment, "PATH");
  GStrv paths;

  if (strchr (name, '/') != NULL || *name == '\0')
    return g_strdupv ((char *[]){ (char *) name, NULL });
  paths = g_strsplit (search_path != NULL ? search_path : PATH_IF_UNSET, ":", -1);
  for (char **path = paths; *path != NULL; path++)
    {
      g_autofree char *place = *path;

      *path = g_build_filename (*place != '\0' ? place : ".", name, NULL);
    }
  return paths;
}

char *
moraine_launch_find_program (const MoraineRecordRequest *request, GError **error)
{
  const char *name = request->command[0];
  g_auto (GStrv) paths = list_candidates (request);
  int cause = ENOENT;

  for (char **path = paths; *path != NULL && **path != '\0'; path++)
    {
      int own_cause = try_program (request, *path);

      if (own_cause == 0)
        return g_strdup (*path);
      cause = own_cause != ENOENT ? own_cause : cause;
    }
  if (cause != ENOENT)
    g_set_error (error, G_SPAWN_ERROR, G_SPAWN_ERROR_ACCES, _ ("this cannot be run: %s"),
                 g_strerror (cause));
  else if (try_program (request, name) == 0)
    g_set_error (error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT,
                 _ ("there is no such command; for the program in this folder, write ./%s"), name);
  else
    g_set_error_literal (error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT, _ ("there is no such program"));
  moraine_error_locate (error, name, 0);
  return NULL;
}

gboolean
moraine_launch_lacks_python_setting (const MoraineRecordRequest *request)
{
  g_auto (GStrv) environment = moraine_launch_make_environment (request);

  return moraine_unseen_heap_explain_python (request->command[0]) != NULL &&
         g_environ_getenv (environment, "PYTHONMALLOC") == NULL;
}

const char *
moraine_launch_foresee (const MoraineRecordRequest *request, const char *program)
{
  g_autofree char *path = moraine_launch_resolve (request, program);

  if (request->pages_as_heap)
    return NULL;
  return moraine_launch_lacks_python_setting (request)
             ? moraine_unseen_heap_explain_python (request->command[0])
             : moraine_unseen_heap_foresee (moraine_program_file_examine (path));
}

static void
set_up (gpointer data)
{
  const MoraineLaunch *self = data;

  prctl (PR_SET_PDEATHSIG, SIGTERM);
  for (int number = 1; number < NSIG; number++)
    signal (number, moraine_launch_ignores_signal (number) ? SIG_IGN : SIG_DFL);
  sigprocmask (SIG_SETMASK, &inherited.blocked, NULL);
  for (int i = 0; i < MORAINE_LAUNCH_N_HANDED_DOWN; i++)
    dup2 (self->handed_down[i], self->top_number - i);
  setrlimit (RLIMIT_NOFILE, &inherited.files);
  if (self->output_fd >= 0)
    setsid ();
}

/* The recorder needs a few descriptors for each process, and hands some down above the limit. */
gboolean
moraine_launch_start (const MoraineLaunch *self, GPid *pid, GError **error)
{
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_auto (GStrv) arguments = NULL;

  setrlimit (RLIMIT_NOFILE, &(struct rlimit){ inherited.files.rlim_max, inherited.files.rlim_max });
  if (moraine_launch_ignores_signal (SIGCHLD))
    signal (SIGCHLD, SIG_DFL);
  g_strv_builder_add (words, self->file);
  g_strv_builder_addv (words, (const char **) self->arguments);
  arguments = g_strv_builder_end (words);
  return g_spawn_async_with_fds (
      self->folder, arguments, self->environment,
      G_SPAWN_FILE_AND_ARGV_ZERO | G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
          (self->output_fd >= 0 ? 0
                                : G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_LEAVE_DESCRIPTORS_OPEN),
      set_up, (gpointer) self, pid, -1, self->output_fd, self->output_fd, error);
}
