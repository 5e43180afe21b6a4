#include "model/run.h"

#include <string.h>

#include "model/text.h"

#define DEFAULT_DEPTH 30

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
  const char *mention = g_strrstr (run->options, option);

  return mention != NULL ? mention + strlen (option) : NULL;
}

gboolean
moraine_run_is_pages_as_heap (const MoraineRun *run)
{
  const char *value = find_value (run, "--pages-as-heap=");

  return value != NULL && g_str_has_prefix (value, "yes");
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
