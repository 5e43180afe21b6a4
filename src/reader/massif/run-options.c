#include "reader/massif/run-options.h"

#include <stdlib.h>
#include <string.h>

#define PAGE_ROOT "(page allocation syscalls)"

gboolean
moraine_run_options_is_page_root (const char *text, gsize length)
{
  return memmem (text, length, PAGE_ROOT, strlen (PAGE_ROOT)) != NULL;
}

/* As on Valgrind's command line, the last mention of an option counts. */
static const char *
find_value (const char *options, const char *option, const char *usual)
{
  const char *mention = g_strrstr (options, option);

  return mention != NULL ? mention + strlen (option) : usual;
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

static char *
list_ignored (const char *options)
{
  g_auto (GStrv) parts = g_strsplit (options, "--ignore-fn=", -1);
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

void
moraine_run_options_apply (MoraineRun *run, MoraineRunHints hints)
{
  const char *options = run->options != NULL ? run->options : "";

  if (run->options != NULL)
    run->blind_spots |= moraine_blind_spots_take_marks (run->options);
  run->is_one_moment = g_str_has_prefix (options, "xtree");
  run->is_converted = !run->is_one_moment && (g_str_has_prefix (options, "heaptrack") ||
                                              run->time_unit == MORAINE_TIME_SECONDS);
  run->engine = run->is_converted ? MORAINE_ENGINE_HEAPTRACK : MORAINE_ENGINE_MASSIF;
  run->has_overhead = TRUE;

  hints.has_page_root |= g_str_has_prefix (find_value (options, "--pages-as-heap=", "no"), "yes");
  run->has_pages = hints.has_page_root;
  run->threshold = g_ascii_strtod (find_value (options, "--threshold=", "1"), NULL);
  run->threshold = MAX (run->threshold, hints.report_threshold);
  run->depth = g_ascii_strtoull (find_value (options, "--depth=", "30"), NULL, 10);
  if (run->options != NULL && !run->is_converted)
    run->table_size = g_ascii_strtoull (find_value (options, "--max-snapshots=", "100"), NULL, 10);
  run->has_every_tree =
      g_ascii_strtoull (find_value (options, "--detailed-freq=", "10"), NULL, 10) == 1;
  run->ignores_heap = g_str_has_prefix (find_value (options, "--heap=", "yes"), "no");
  run->was_recorded = strstr (options, MORAINE_RECORDING_MARK) != NULL;
  g_free (run->ignored);
  run->ignored = list_ignored (options);
}
