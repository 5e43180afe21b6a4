#include "model/run.h"

#include <stdlib.h>
#include <string.h>

#include "model/text.h"

#define DEFAULT_DEPTH 30
#define PAGE_ROOT "(page allocation syscalls)"

void
moraine_run_copy (MoraineRun *copy, const MoraineRun *run)
{
  *copy = *run;
  copy->command = g_strdup (run->command != NULL ? run->command : "");
  copy->options = g_strdup (run->options != NULL ? run->options : "");
  if (run->layout != NULL)
    moraine_layout_ref (run->layout);
}

void
moraine_run_clear (MoraineRun *run)
{
  g_clear_pointer (&run->command, g_free);
  g_clear_pointer (&run->options, g_free);
  g_clear_pointer (&run->layout, moraine_layout_unref);
}

gboolean
moraine_run_has_command (const MoraineRun *run, const char *command)
{
  g_autofree char *own = moraine_text_one_line (run->command);

  return g_str_equal (own, command);
}

/* As on Valgrind's command line, the last mention of an option counts. */
static const char *
find_value (const MoraineRun *run, const char *option)
{
  const char *mention = run->options != NULL ? g_strrstr (run->options, option) : NULL;

  return mention != NULL ? mention + strlen (option) : NULL;
}

const char *
moraine_command_skip_folders (const char *command)
{
  const char *slash = memrchr (command, '/', strcspn (command, " \n"));

  return slash != NULL ? slash + 1 : command;
}

char *
moraine_command_get_program (const char *command)
{
  const char *start = moraine_command_skip_folders (command);

  return g_strndup (start, strcspn (start, " \n"));
}

void
moraine_run_note_root (MoraineRun *run, const char *text, gsize length)
{
  run->has_page_root |= memmem (text, length, PAGE_ROOT, strlen (PAGE_ROOT)) != NULL;
}

gboolean
moraine_run_is_pages_as_heap (const MoraineRun *run)
{
  const char *value = find_value (run, "--pages-as-heap=");

  return run->has_page_root || (value != NULL && g_str_has_prefix (value, "yes"));
}

gboolean
moraine_run_is_xtree (const MoraineRun *run)
{
  return run->options != NULL && g_str_has_prefix (run->options, "xtree");
}

double
moraine_run_get_threshold (const MoraineRun *run)
{
  const char *value = find_value (run, "--threshold=");
  double massif = value != NULL ? g_ascii_strtod (value, NULL) : MORAINE_DEFAULT_THRESHOLD;

  return MAX (massif, run->report_threshold);
}

guint
moraine_run_get_depth (const MoraineRun *run)
{
  const char *value = find_value (run, "--depth=");

  return value != NULL ? g_ascii_strtoull (value, NULL, 10) : DEFAULT_DEPTH;
}

gboolean
moraine_run_has_every_tree (const MoraineRun *run)
{
  const char *value = find_value (run, "--detailed-freq=");

  return value != NULL && g_ascii_strtoull (value, NULL, 10) == 1;
}

gboolean
moraine_run_ignores_heap (const MoraineRun *run)
{
  const char *value = find_value (run, "--heap=");

  return value != NULL && g_str_has_prefix (value, "no");
}

gboolean
moraine_run_is_heaptracks (const MoraineRun *run)
{
  return run->time_unit == MORAINE_TIME_SECONDS || g_str_has_prefix (run->options, "heaptrack");
}

gboolean
moraine_run_was_recorded (const MoraineRun *run)
{
  return strstr (run->options, MORAINE_RECORDING_MARK) != NULL;
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

char *
moraine_run_list_ignored (const MoraineRun *run)
{
  g_auto (GStrv) parts = g_strsplit (run->options, "--ignore-fn=", -1);
  GStrv names = parts + (*parts != NULL);

  for (char **name = names; *name != NULL; name++)
    {
      char *next = strstr (*name, " --");

      if (next != NULL)
        *next = '\0';
      g_strchomp (*name);
    }
  qsort (names, g_strv_length (names), sizeof *names, compare_texts);
  return g_strjoinv (", ", names);
}
