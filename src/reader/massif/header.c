#include "reader/massif/header.h"

#include <string.h>
#include <unistd.h>

#include "model/limits.h"
#include "model/text.h"
#include "reader/massif/run-options.h"
#include "reader/text/html.h"

/* A longer header is left to the importer. */
#define MAX_HEADER MORAINE_SCALED (256 << 10)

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
moraine_header_read (MoraineRun *run, MoraineBody *body)
{
  g_autofree char *text = g_malloc0 (MAX_HEADER + 1);
  const char *cmd;
  const char *time_unit;
  const char *end;

  if (pread (body->fd, text, MAX_HEADER, 0) < 0 || !g_str_has_prefix (text, DESC))
    return FALSE;
  cmd = strchr (text, '\n');
  if (cmd == NULL || !g_str_has_prefix (cmd, CMD) || (time_unit = strstr (cmd, TIME_UNIT)) == NULL)
    return FALSE;
  end = strchr (time_unit + 1, '\n');
  if (end == NULL || !g_str_has_prefix (end, FIRST_SNAPSHOT) ||
      !moraine_time_unit_parse (time_unit + strlen (TIME_UNIT),
                                end - time_unit - strlen (TIME_UNIT), &run->time_unit))
    return FALSE;

  if (run->time_unit == MORAINE_TIME_SECONDS || moraine_html_is_in (text, strlen (text)))
    return FALSE;

  run->options = copy_between (text + strlen (DESC), cmd);
  run->command = copy_between (cmd + strlen (CMD), time_unit);
  moraine_run_options_apply (
      run, (MoraineRunHints){ moraine_run_options_is_page_root (end, strlen (end)) });
  body->start.offset = end + 1 - text;
  body->start.line = 1;
  for (const char *p = text; p <= end; p++)
    body->start.line += *p == '\n';
  return TRUE;
}
