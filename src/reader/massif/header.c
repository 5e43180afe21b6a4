#include "reader/massif/header.h"

#include <string.h>

#include "model/text.h"
#include "reader/massif/run-options.h"

#define DESC "desc: "
#define CMD "\ncmd: "
#define TIME_UNIT "\ntime_unit: "
#define FIRST_SNAPSHOT "\n#-----------\nsnapshot="

static char *
copy_between (const char *from, const char *to)
{
  return moraine_text_clean_lines (from, to - from);
}

gboolean
moraine_header_read (const char *text, MoraineRun *run, MorainePlace *start)
{
  const char *cmd;
  const char *time_unit;
  const char *end;

  if (!g_str_has_prefix (text, DESC))
    return FALSE;
  cmd = strchr (text, '\n');
  if (cmd == NULL || !g_str_has_prefix (cmd, CMD) || (time_unit = strstr (cmd, TIME_UNIT)) == NULL)
    return FALSE;
  end = strchr (time_unit + 1, '\n');
  if (end == NULL || !g_str_has_prefix (end, FIRST_SNAPSHOT) ||
      !moraine_time_unit_parse (time_unit + strlen (TIME_UNIT),
                                end - time_unit - strlen (TIME_UNIT), &run->time_unit))
    return FALSE;

  if (run->time_unit == MORAINE_TIME_SECONDS)
    return FALSE;

  run->options = copy_between (text + strlen (DESC), cmd);
  run->command = copy_between (cmd + strlen (CMD), time_unit);
  moraine_run_options_apply (
      run, (MoraineRunHints){ moraine_run_options_is_page_root (end, strlen (end)) });
  *start = (MorainePlace){ end + 1 - text, 1 };
  for (const char *p = text; p <= end; p++)
    start->line += *p == '\n';
  return !run->is_one_moment;
}
