#include "model/run.h"

#include <string.h>

#include "model/text.h"

void
moraine_run_copy (MoraineRun *copy, const MoraineRun *run)
{
  *copy = *run;
  copy->command = g_strdup (run->command != NULL ? run->command : "");
  copy->options = g_strdup (run->options != NULL ? run->options : "");
  copy->ignored = g_strdup (run->ignored);
  copy->known_leaks = g_strdupv (run->known_leaks);
  moraine_layout_ref (run->layout);
}

void
moraine_run_clear (MoraineRun *run)
{
  g_clear_pointer (&run->command, g_free);
  g_clear_pointer (&run->options, g_free);
  g_clear_pointer (&run->ignored, g_free);
  g_clear_pointer (&run->known_leaks, g_strfreev);
  g_clear_pointer (&run->layout, moraine_layout_unref);
}

gboolean
moraine_run_has_command (const MoraineRun *run, const char *command)
{
  g_autofree char *own = moraine_text_one_line (run->command);

  return g_str_equal (own, command);
}

const char *
moraine_run_skip_folders (const char *command)
{
  const char *slash = memrchr (command, '/', strcspn (command, " \n"));

  return slash != NULL ? slash + 1 : command;
}

char *
moraine_run_get_program (const char *command)
{
  const char *start = moraine_run_skip_folders (command);

  return g_strndup (start, strcspn (start, " \n"));
}
