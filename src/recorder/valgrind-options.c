#include "recorder/valgrind-options.h"

#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "model/run.h"

#define SYSTEM_FOLDERS "/usr/bin:/usr/sbin:/bin:/sbin"

static void
add_words (GStrvBuilder *options, const char *text)
{
  g_auto (GStrv) words = g_strsplit_set (text != NULL ? text : "", " \t\r\n", -1);

  for (char **word = words; *word != NULL; word++)
    if (**word == '-')
      g_strv_builder_add (options, *word);
}

/* Valgrind trusts only a file that is the user's alone. */
static void
add_file (GStrvBuilder *options, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, ".valgrindrc", NULL);
  g_autofree char *text = NULL;
  struct stat status;

  if (folder != NULL && stat (path, &status) == 0 && S_ISREG (status.st_mode) &&
      status.st_uid == geteuid () && !(status.st_mode & S_IWOTH) &&
      g_file_get_contents (path, &text, NULL, NULL))
    add_words (options, text);
}

GStrv
moraine_valgrind_options_list_defaults (GStrv environment, const char *folder)
{
  g_autoptr (GStrvBuilder) options = g_strv_builder_new ();

  add_file (options, g_environ_getenv (environment, "HOME"));
  add_words (options, g_environ_getenv (environment, "VALGRIND_OPTS"));
  add_file (options, folder != NULL ? folder : ".");
  return g_strv_builder_end (options);
}

/* Those of other tools would stop Massif, so only the ones that its help lists are passed on; and
 * of those, none that sends the log elsewhere or waits for a debugger. */
static void
add_defaults (GStrvBuilder *all, GStrv environment, const char *folder)
{
  g_auto (GStrv) defaults = moraine_valgrind_options_list_defaults (environment, folder);
  g_autofree char *help = NULL;

  if (*defaults == NULL || !g_spawn_sync (NULL,
                                          (char *[]){ "valgrind", "--command-line-only=yes",
                                                      "--tool=massif", "--help-debug", NULL },
                                          NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                                          NULL, NULL, &help, NULL, NULL, NULL))
    return;
  for (char **option = defaults; *option != NULL; option++)
    {
      g_autofree char *name = g_strndup (*option, strcspn (*option, "=") + 1);
      g_autofree char *listed = g_strconcat ("  ", name, NULL);

      if (g_str_has_prefix (name, "--massif:") ||
          (strstr (help, listed) != NULL &&
           !g_regex_match_simple ("^--(xml|log-|vgdb|tool|gen-supp|help|version)", name, 0, 0)))
        g_strv_builder_add (all, *option);
    }
}

static gboolean
is_privileged (const char *path)
{
  struct stat status;

  return stat (path, &status) == 0 && S_ISREG (status.st_mode) &&
         ((status.st_mode & (S_ISUID | S_ISGID)) ||
          getxattr (path, "security.capability", NULL, 0) >= 0);
}

/* Valgrind refuses to start a setuid program that it is to follow. */
static char *
list_skipped (const MoraineRecordRequest *request, GStrv environment)
{
  g_autofree char *search =
      g_strjoin (":", SYSTEM_FOLDERS, g_environ_getenv (environment, "PATH"), NULL);
  g_auto (GStrv) folders = g_strsplit (search, ":", -1);
  GString *list = g_string_new ("--trace-children-skip=");

  for (char **folder = folders; *folder != NULL; folder++)
    {
      char **first = folders;
      g_autoptr (GDir) programs = NULL;

      while (!g_str_equal (*first, *folder))
        first++;
      programs = first == folder && **folder == '/' ? g_dir_open (*folder, 0, NULL) : NULL;
      for (const char *name; programs != NULL && (name = g_dir_read_name (programs)) != NULL;)
        {
          g_autofree char *path = g_build_filename (*folder, name, NULL);

          if (is_privileged (path))
            g_string_append_printf (list, "%s,", path);
        }
    }
  for (char **glob = request->skipped; glob != NULL && *glob != NULL; glob++)
    g_string_append_printf (list, "%s,*/%s,", *glob, *glob);
  return g_string_free (list, FALSE);
}

char *
moraine_valgrind_options_get_mark (const MoraineWorkFolder *folder)
{
  return g_strconcat ("--massif-out-file=", folder->inner_as_seen, "/out.%p", NULL);
}

/* Takes @option. */
static void
add (GStrvBuilder *all, char *option)
{
  g_strv_builder_add (all, option);
  g_free (option);
}

/* Of two options that contradict each other the later counts, so the user's come in the middle. */
GStrv
moraine_valgrind_options_make (const MoraineRecordRequest *request, GStrv environment,
                               const MoraineWorkFolder *folder)
{
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();

  g_strv_builder_add_many (all, "valgrind", "--command-line-only=yes", NULL);
  add_defaults (all, environment, request->folder);
  g_strv_builder_add_many (
      all, "--quiet", "--tool=massif", "--detailed-freq=1",
      "--threshold=" G_STRINGIFY (MORAINE_RECORDERS_THRESHOLD), "--depth=60", "--max-snapshots=200",
      "--fullpath-after=", "--vgdb=yes", "--vgdb-poll=100", "--sigill-diagnostics=yes",
      request->no_children ? "--trace-children=no" : "--trace-children=yes", NULL);
  add (all, g_strdup_printf ("--log-fd=%d", moraine_work_folder_get_log_number ()));
  if (!request->no_children)
    add (all, list_skipped (request, environment));
  if (request->time_unit != MORAINE_TIME_INSTRUCTIONS)
    add (all, g_strconcat ("--time-unit=", moraine_time_unit_name (request->time_unit), NULL));
  if (request->pages_as_heap)
    g_strv_builder_add (all, "--pages-as-heap=yes");
  if (request->stacks)
    g_strv_builder_add (all, "--stacks=yes");
  if (request->massif_options != NULL)
    g_strv_builder_addv (all, (const char **) request->massif_options);
  add (all, moraine_valgrind_options_get_mark (folder));
  add (all,
       g_strconcat ("--vgdb-prefix=", folder->inner_as_seen, "/" MORAINE_WORK_FOLDER_PIPES, NULL));
  g_strv_builder_add_many (all, "--vgdb-stop-at=startup", "--", NULL);
  g_strv_builder_addv (all, (const char **) request->command);
  return g_strv_builder_end (all);
}
