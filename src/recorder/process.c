#include "recorder/process.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/pidfd.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/text.h"
#include "recorder/descriptor.h"
#include "recorder/valgrind-options.h"

/* Once its first thread has ended, only another one tells of a process. */
static char *
get_path (GPid id, const char *name)
{
  g_autofree char *folder = g_strdup_printf ("/proc/%d/cwd", id);
  g_autofree char *tasks = g_strdup_printf ("/proc/%d/task", id);
  g_autoptr (GDir) threads =
      access (folder, F_OK) != 0 && errno == ENOENT ? g_dir_open (tasks, 0, NULL) : NULL;

  for (const char *thread; threads != NULL && (thread = g_dir_read_name (threads)) != NULL;)
    if (g_ascii_strtoll (thread, NULL, 10) != id)
      return g_build_filename (tasks, thread, name, NULL);
  return g_strdup_printf ("/proc/%d/%s", id, name);
}

/* Reads a file of texts that each end in a NUL. It has none if the process is gone. */
static GStrv
read_list (GPid id, const char *name)
{
  g_autofree char *path = get_path (id, name);
  g_autoptr (GStrvBuilder) list = g_strv_builder_new ();
  g_autofree char *text = NULL;
  gsize length = 0;

  g_file_get_contents (path, &text, &length, NULL);
  for (gsize i = 0; i < length; i += strlen (text + i) + 1)
    g_strv_builder_add (list, text + i);
  return g_strv_builder_end (list);
}

static char *
read_text (GPid id, const char *name)
{
  g_auto (GStrv) texts = read_list (id, name);

  return g_strdup (*texts != NULL ? *texts : "");
}

/* The words after @key, which starts a line of the file. There is always one, which may be empty.
 */
static GStrv
read_field (GPid id, const char *name, const char *key)
{
  g_autofree char *text = read_text (id, name);
  g_autofree char *start = g_strconcat ("\n", key, NULL);
  char *value = strstr (text, start);

  if (value == NULL)
    return g_strdupv ((char *[]){ "", NULL });
  value += strlen (start);
  value[strcspn (value, "\n")] = '\0';
  return g_strsplit_set (g_strstrip (value), " \t", -1);
}

static int
to_number (const char *word)
{
  return (int) g_ascii_strtoll (word, NULL, 10);
}

static GPid
get_own_id (void)
{
  g_autofree char *id = g_file_read_link ("/proc/self", NULL);

  return id != NULL ? to_number (id) : getpid ();
}

/* NSpid has a process's numbers, from the namespace of /proc inward. */
MoraineProcess
moraine_process_open (GPid pid)
{
  int fd = pidfd_open (pid, 0);
  g_autofree char *name = g_strdup_printf ("fdinfo/%d", fd);
  g_auto (GStrv) numbers = read_field (get_own_id (), name, "NSpid:");
  gboolean is_known = to_number (*numbers) > 0;

  return (MoraineProcess){ fd, pid, is_known ? to_number (*numbers) : pid,
                           is_known ? to_number (numbers[g_strv_length (numbers) - 1]) : pid };
}

void
moraine_process_close (MoraineProcess *self)
{
  moraine_descriptor_close (&self->fd);
}

gboolean
moraine_process_has_ended (const MoraineProcess *self)
{
  return self->fd < 0 || poll (&(struct pollfd){ self->fd, POLLIN }, 1, 0) > 0;
}

void
moraine_process_signal (const MoraineProcess *self, int number)
{
  pidfd_send_signal (self->fd, number, NULL, 0);
}

static GArray *
list_ids (void)
{
  g_autoptr (GDir) folder = g_dir_open ("/proc", 0, NULL);
  GArray *ids = g_array_new (TRUE, FALSE, sizeof (GPid));

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    if (to_number (name) > 0)
      g_array_append_vals (ids, &(GPid){ to_number (name) }, 1);
  return ids;
}

static gboolean
is_of_this_user (GPid id)
{
  g_auto (GStrv) users = read_field (id, "status", "Uid:");

  return users[1] != NULL && (uid_t) to_number (users[1]) == geteuid ();
}

static gboolean
has_argument (GPid id, const char *argument)
{
  g_auto (GStrv) arguments = read_list (id, "cmdline");

  return g_strv_contains ((const char *const *) arguments, argument);
}

gboolean
moraine_process_lacks_argument (GPid id, const char *argument)
{
  g_auto (GStrv) arguments = read_list (id, "cmdline");

  return *arguments != NULL && !g_strv_contains ((const char *const *) arguments, argument);
}

/* A process can hide its descriptors, as ssh-agent does. Then its command line must do. */
static gboolean
is_heir (GPid id, const struct stat *file, int inherited_fd, const char *argument)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/fd/%d", id, inherited_fd);
  struct stat status;

  if (stat (path, &status) != 0)
    return errno == EACCES && has_argument (id, argument) &&
           (geteuid () == 0 || is_of_this_user (id));
  return status.st_dev == file->st_dev && status.st_ino == file->st_ino &&
         has_argument (id, argument);
}

/* The process that has this number in /proc now, if the recorder's namespace has it. */
static MoraineProcess
open_by_id (GPid id)
{
  g_auto (GStrv) own = read_field (get_own_id (), "status", "NSpid:");
  g_auto (GStrv) numbers = read_field (id, "status", "NSpid:");
  guint depth = g_strv_length (own) - 1;

  return depth < g_strv_length (numbers) ? moraine_process_open (to_number (numbers[depth]))
                                         : MORAINE_NO_PROCESS;
}

/* Each is examined again once it is held, as its number may have passed to another meanwhile. */
GArray *
moraine_process_find_heirs (int fd, int inherited_fd, const char *argument,
                            gboolean (*is_known) (gconstpointer data, GPid id), gconstpointer data)
{
  g_autoptr (GArray) ids = list_ids ();
  GArray *heirs = g_array_new (FALSE, FALSE, sizeof (MoraineProcess));
  struct stat file = { 0 };

  fstat (fd, &file);
  for (const GPid *id = (GPid *) ids->data; *id != 0; id++)
    if (!is_known (data, *id) && is_heir (*id, &file, inherited_fd, argument))
      {
        MoraineProcess process = open_by_id (*id);

        if (process.id == *id && is_heir (*id, &file, inherited_fd, argument) &&
            !moraine_process_has_ended (&process))
          g_array_append_val (heirs, process);
        else
          moraine_process_close (&process);
      }
  return heirs;
}

GArray *
moraine_process_list (void)
{
  GArray *ids = list_ids ();

  for (guint i = ids->len; i-- > 0;)
    if (!moraine_process_runs_under_massif (g_array_index (ids, GPid, i)) ||
        !is_of_this_user (g_array_index (ids, GPid, i)))
      g_array_remove_index (ids, i);
  return ids;
}

gboolean
moraine_process_runs_under_massif (GPid id)
{
  g_autofree char *link = get_path (id, "exe");
  g_autofree char *program = g_file_read_link (link, NULL);

  return program != NULL && g_pattern_match_simple ("*/massif-*-linux", program);
}

gboolean
moraine_process_is_valgrind (GPid id)
{
  g_auto (GStrv) arguments = read_list (id, "cmdline");

  return *arguments != NULL &&
         (strstr (arguments[0], "valgrind") != NULL ||
          (arguments[1] != NULL && g_str_has_suffix (arguments[1], "valgrind")));
}

GPid
moraine_process_get_parent (GPid id)
{
  g_auto (GStrv) parent = read_field (id, "status", "PPid:");

  return to_number (*parent);
}

static char
get_state (GPid id)
{
  g_auto (GStrv) state = read_field (id, "status", "State:");

  return g_ascii_toupper (**state);
}

gboolean
moraine_process_is_suspended (GPid id)
{
  return get_state (id) == 'T';
}

gboolean
moraine_process_is_asleep (GPid id)
{
  return get_state (id) == 'S';
}

/* The link leads nowhere until the namespace has a process. */
gboolean
moraine_process_has_empty_namespace (GPid id)
{
  g_autofree char *path = get_path (id, "ns/pid_for_children");

  return g_file_test (path, G_FILE_TEST_IS_SYMLINK) && access (path, F_OK) != 0 && errno == ENOENT;
}

guint64
moraine_process_get_file_limit (GPid id)
{
  g_auto (GStrv) limits = read_field (id, "limits", "Max file size");

  return g_ascii_isdigit (**limits) ? g_ascii_strtoull (*limits, NULL, 10) : G_MAXUINT64;
}

gboolean
moraine_process_has_child (GPid id, const char *name)
{
  g_autofree char *list = g_strdup_printf ("task/%d/children", id);
  g_autofree char *text = read_text (id, list);
  g_auto (GStrv) children = g_strsplit (text, " ", -1);

  for (char **child = children; *child != NULL; child++)
    {
      g_autofree char *command = read_text (to_number (*child), "comm");

      if (g_str_has_prefix (command, name))
        return TRUE;
    }
  return FALSE;
}

/* It is the ninth field after the name, which is in brackets. */
guint64
moraine_process_count_child_faults (GPid id)
{
  g_autofree char *text = read_text (id, "stat");
  const char *field = strrchr (text, ')');

  for (int i = 0; i < 9 && field != NULL; i++)
    field = strchr (field + 1, ' ');
  return field != NULL ? g_ascii_strtoull (field, NULL, 10) : 0;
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
moraine_process_describe (GPid id)
{
  g_auto (GStrv) arguments = read_list (id, "cmdline");
  g_autofree char *command = g_strjoinv (" ", skip_valgrind (arguments));

  return moraine_text_clean (command, strlen (command));
}

/* The folder in which it was started, as its shell has noted it; and the one that it is in. */
static GStrv
list_folders (GPid id)
{
  g_auto (GStrv) environment = read_list (id, "environ");
  g_autofree char *link = get_path (id, "cwd");
  g_autofree char *now = g_file_read_link (link, NULL);
  const char *first = g_environ_getenv (environment, "PWD");
  char *last = now != NULL && g_path_is_absolute (now) ? now : link;

  return g_strdupv ((char *[]){ first != NULL && g_path_is_absolute (first) ? (char *) first : last,
                                last, NULL });
}

char *
moraine_process_get_option (GPid id, const char *start, const char *usual)
{
  g_auto (GStrv) arguments = read_list (id, "cmdline");
  g_auto (GStrv) environment = read_list (id, "environ");
  g_auto (GStrv) folders = list_folders (id);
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
moraine_process_get_vgdb_prefix (GPid id)
{
  g_auto (GStrv) environment = read_list (id, "environ");
  g_auto (GStrv) folders = list_folders (id);
  const char *folder = g_environ_getenv (environment, "TMPDIR");
  g_autofree char *usual =
      g_build_filename (folder != NULL && *folder != '\0' ? folder : "/tmp", "vgdb-pipe", NULL);
  g_autofree char *prefix = moraine_process_get_option (id, "--vgdb-prefix=", usual);

  return g_canonicalize_filename (prefix, folders[1]);
}

/* Valgrind's %n counts the files that a process has named, of which this is mostly the first. */
static gboolean
expand (const GMatchInfo *match, GString *path, gpointer data)
{
  const MoraineProcess *self = data;
  g_autofree char *sign = g_match_info_fetch (match, 0);
  g_autofree char *name = g_match_info_fetch (match, 1);
  g_auto (GStrv) environment = read_list (self->id, "environ");

  if (sign[1] == 'p' || sign[1] == 'n')
    g_string_append_printf (path, "%d", sign[1] == 'p' ? self->number : 1);
  else if (sign[1] == '%')
    g_string_append_c (path, '%');
  else if (g_environ_getenv (environment, name) != NULL)
    g_string_append (path, g_environ_getenv (environment, name));
  return FALSE;
}

GStrv
moraine_process_guess_massif_files (const MoraineProcess *self)
{
  g_autoptr (GRegex) signs = g_regex_new ("%(?:[pn%]|q\\{([^}]*)\\})", G_REGEX_RAW, 0, NULL);
  g_autofree char *pattern =
      moraine_process_get_option (self->id, "--massif-out-file=", "massif.out.%p");
  g_autofree char *name =
      g_regex_replace_eval (signs, pattern, -1, 0, 0, expand, (gpointer) self, NULL);
  GStrv paths = list_folders (self->id);

  for (char **path = paths; *path != NULL; path++)
    {
      g_autofree char *folder = *path;

      *path = g_canonicalize_filename (name, folder);
    }
  return paths;
}
