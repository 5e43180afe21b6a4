#include "recorder/process.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/text.h"

static char *
get_path (GPid pid, const char *name)
{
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

static gboolean
has_argument (GPid pid, const char *argument)
{
  g_auto (GStrv) arguments = read_list (pid, "cmdline");

  return g_strv_contains ((const char *const *) arguments, argument);
}

static gboolean
is_the_users (GPid pid)
{
  g_autofree char *path = get_path (pid, "");
  struct stat status;

  return stat (path, &status) == 0 && status.st_uid == geteuid ();
}

GArray *
moraine_process_list (const char *argument)
{
  g_autoptr (GDir) folder = g_dir_open ("/proc", 0, NULL);
  GArray *pids = g_array_new (FALSE, FALSE, sizeof (GPid));

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      GPid pid = (GPid) g_ascii_strtoll (name, NULL, 10);

      if (pid > 0 && is_the_users (pid) &&
          (argument != NULL ? has_argument (pid, argument)
                            : moraine_process_runs_under_massif (pid)))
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

/* The value of the last option that starts with @start, or else @usual, as a whole path. */
static char *
find_path_option (GPid pid, const char *start, const char *usual)
{
  g_auto (GStrv) arguments = read_list (pid, "cmdline");
  g_autofree char *link = get_path (pid, "cwd");
  g_autofree char *folder = g_file_read_link (link, NULL);
  const char *path = usual;

  for (GStrv option = arguments, end = skip_valgrind (arguments); option < end; option++)
    if (g_str_has_prefix (*option, start))
      path = *option + strlen (start);
  return g_canonicalize_filename (path,
                                  folder != NULL && g_path_is_absolute (folder) ? folder : link);
}

char *
moraine_process_get_vgdb_prefix (GPid pid)
{
  g_auto (GStrv) environment = read_list (pid, "environ");
  const char *folder = g_environ_getenv (environment, "TMPDIR");
  g_autofree char *usual =
      g_build_filename (folder != NULL && *folder != '\0' ? folder : "/tmp", "vgdb-pipe", NULL);

  return find_path_option (pid, "--vgdb-prefix=", usual);
}

char *
moraine_process_get_massif_file (GPid pid)
{
  g_autofree char *pattern = find_path_option (pid, "--massif-out-file=", "massif.out.%p");
  g_autofree char *number = g_strdup_printf ("%d", pid);
  GString *path = g_string_new (pattern);

  g_string_replace (path, "%p", number, 0);
  return g_string_free (path, FALSE);
}
