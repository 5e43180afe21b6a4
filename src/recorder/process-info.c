#include "recorder/process-info.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "model/safe-text.h"
#include "recorder/valgrind-options.h"

/* Once its first thread has ended, only another one tells of a process. */
static char *
get_path (GPid pid, const char *name)
{
  g_autofree char *folder = g_strdup_printf ("/proc/%d/cwd", pid);
  g_autofree char *tasks = g_strdup_printf ("/proc/%d/task", pid);
  g_autoptr (GDir) threads =
      access (folder, F_OK) != 0 && errno == ENOENT ? g_dir_open (tasks, 0, NULL) : NULL;

  for (const char *thread; threads != NULL && (thread = g_dir_read_name (threads)) != NULL;)
    if (g_ascii_strtoll (thread, NULL, 10) != pid)
      return g_build_filename (tasks, thread, name, NULL);
  return g_strdup_printf ("/proc/%d/%s", pid, name);
}

/* Reads a file of texts that each end in a NUL. It has none if the process is gone. */
static GStrv
read_list (GPid pid, const char *name)
{
  g_autofree char *path = get_path (pid, name);
  g_autoptr (GStrvBuilder) list = g_strv_builder_new ();
  g_autofree char *text = NULL;
  gsize length = 0;

  g_file_get_contents (path, &text, &length, NULL);
  for (gsize i = 0; i < length; i += strlen (text + i) + 1)
    g_strv_builder_add (list, text + i);
  return g_strv_builder_end (list);
}

gboolean
moraine_process_is_alive (GPid pid)
{
  g_auto (GStrv) status = read_list (pid, "stat");
  const char *name_end = *status != NULL ? strrchr (*status, ')') : NULL;

  return name_end != NULL && !g_str_has_prefix (name_end, ") Z");
}

gboolean
moraine_process_runs_under_massif (GPid pid)
{
  g_autofree char *link = get_path (pid, "exe");
  g_autofree char *program = g_file_read_link (link, NULL);

  return program != NULL && g_pattern_match_simple ("*/massif-*-linux", program);
}

gboolean
moraine_process_is_valgrind (GPid pid)
{
  g_auto (GStrv) arguments = read_list (pid, "cmdline");

  return *arguments != NULL &&
         (strstr (arguments[0], "valgrind") != NULL ||
          (arguments[1] != NULL && g_str_has_suffix (arguments[1], "valgrind")));
}

static char *
read_text (GPid pid, const char *name)
{
  g_auto (GStrv) texts = read_list (pid, name);

  return g_strdup (*texts != NULL ? *texts : "");
}

guint
moraine_process_get_user (GPid pid)
{
  g_autofree char *status = read_text (pid, "status");
  const char *users = strstr (status, "\nUid:");
  const char *effective = users != NULL ? strchr (users + strlen ("\nUid:\t"), '\t') : NULL;

  return effective != NULL ? g_ascii_strtoull (effective, NULL, 10) : G_MAXUINT;
}

/* The list of mounts is as the process sees it, and unlike its root, anyone may read it. */
gboolean
moraine_process_has_own_root (GPid pid)
{
  g_autofree char *mounts = read_text (pid, "mountinfo");
  g_autofree char *own = read_text (getpid (), "mountinfo");

  return g_str_equal (mounts, own);
}

gboolean
moraine_process_has_child (GPid pid, const char *name)
{
  g_autofree char *list = g_strdup_printf ("task/%d/children", pid);
  g_autofree char *text = read_text (pid, list);
  g_auto (GStrv) children = g_strsplit (text, " ", -1);

  for (char **child = children; *child != NULL; child++)
    {
      g_autofree char *command = read_text ((GPid) g_ascii_strtoll (*child, NULL, 10), "comm");

      if (g_str_has_prefix (command, name))
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_argument (GPid pid, const char *argument)
{
  g_auto (GStrv) arguments = read_list (pid, "cmdline");

  return g_strv_contains ((const char *const *) arguments, argument);
}

GArray *
moraine_process_list (const char *argument)
{
  g_autoptr (GDir) folder = g_dir_open ("/proc", 0, NULL);
  GArray *pids = g_array_new (FALSE, FALSE, sizeof (GPid));

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      GPid pid = (GPid) g_ascii_strtoll (name, NULL, 10);

      if (pid > 0 &&
          (argument != NULL ? has_argument (pid, argument)
                            : moraine_process_runs_under_massif (pid)) &&
          ((argument != NULL && geteuid () == 0) || moraine_process_get_user (pid) == geteuid ()))
        g_array_append_val (pids, pid);
    }
  return pids;
}

static GStrv
skip_valgrind (GStrv arguments)
{
  do
    arguments += *arguments != NULL;
  while (*arguments != NULL && **arguments == '-');
  return arguments;
}

char *
moraine_process_describe (GPid pid)
{
  g_auto (GStrv) arguments = read_list (pid, "cmdline");
  g_autofree char *command = g_strjoinv (" ", skip_valgrind (arguments));

  return moraine_text_clean (command, strlen (command));
}

/* The folder in which it was started, as its shell has noted it; and the one that it is in. */
static GStrv
list_folders (GPid pid)
{
  g_auto (GStrv) environment = read_list (pid, "environ");
  g_autofree char *link = get_path (pid, "cwd");
  g_autofree char *now = g_file_read_link (link, NULL);
  const char *first = g_environ_getenv (environment, "PWD");
  char *last = now != NULL && g_path_is_absolute (now) ? now : link;

  return g_strdupv ((char *[]){ first != NULL && g_path_is_absolute (first) ? (char *) first : last,
                                last, NULL });
}

char *
moraine_process_get_option (GPid pid, const char *start, const char *usual)
{
  g_auto (GStrv) arguments = read_list (pid, "cmdline");
  g_auto (GStrv) environment = read_list (pid, "environ");
  g_auto (GStrv) folders = list_folders (pid);
  g_auto (GStrv) defaults = moraine_valgrind_options_list_defaults (environment, *folders);
  const char *value = usual;

  for (GStrv option = defaults; *option != NULL; option++)
    if (g_str_has_prefix (*option, start))
      value = *option + strlen (start);
  for (GStrv option = arguments, end = skip_valgrind (arguments); option < end; option++)
    if (g_str_has_prefix (*option, start))
      value = *option + strlen (start);
  return g_strdup (value);
}

char *
moraine_process_get_vgdb_prefix (GPid pid)
{
  g_auto (GStrv) environment = read_list (pid, "environ");
  g_auto (GStrv) folders = list_folders (pid);
  const char *folder = g_environ_getenv (environment, "TMPDIR");
  g_autofree char *usual =
      g_build_filename (folder != NULL && *folder != '\0' ? folder : "/tmp", "vgdb-pipe", NULL);
  g_autofree char *prefix = moraine_process_get_option (pid, "--vgdb-prefix=", usual);

  return g_canonicalize_filename (prefix, folders[1]);
}

/* Valgrind's %n counts the files that a process has named, of which this is mostly the first. */
static gboolean
expand (const GMatchInfo *match, GString *path, gpointer pid)
{
  g_autofree char *sign = g_match_info_fetch (match, 0);
  g_autofree char *name = g_match_info_fetch (match, 1);
  g_auto (GStrv) environment = read_list (GPOINTER_TO_INT (pid), "environ");

  if (sign[1] == 'p' || sign[1] == 'n')
    g_string_append_printf (path, "%d", sign[1] == 'p' ? GPOINTER_TO_INT (pid) : 1);
  else if (sign[1] == '%')
    g_string_append_c (path, '%');
  else if (g_environ_getenv (environment, name) != NULL)
    g_string_append (path, g_environ_getenv (environment, name));
  return FALSE;
}

GStrv
moraine_process_guess_massif_files (GPid pid)
{
  g_autoptr (GRegex) signs = g_regex_new ("%(?:[pn%]|q\\{([^}]*)\\})", G_REGEX_RAW, 0, NULL);
  g_autofree char *pattern =
      moraine_process_get_option (pid, "--massif-out-file=", "massif.out.%p");
  g_autofree char *name =
      g_regex_replace_eval (signs, pattern, -1, 0, 0, expand, GINT_TO_POINTER (pid), NULL);
  GStrv paths = list_folders (pid);

  for (char **path = paths; *path != NULL; path++)
    {
      g_autofree char *folder = *path;

      *path = g_canonicalize_filename (name, folder);
    }
  return paths;
}
