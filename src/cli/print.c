#include "cli/arguments.h"
#include "cli/command.h"
#include "model/text.h"
#include "writer/ms-print.h"

#define LEAST_SIDE 4
#define MOST_SIDE 1000

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autofree char *percent = NULL;
  int width = 72;
  int height = 20;
  const GOptionEntry entries[] = {
    { "threshold", 0, 0, G_OPTION_ARG_FILENAME, &percent,
      N_ ("Gather what has a smaller share (default: 1)"), "PERCENT" },
    { "x", 0, 0, G_OPTION_ARG_INT, &width, N_ ("The graph’s width in columns (default: 72)"), "N" },
    { "y", 0, 0, G_OPTION_ARG_INT, &height, N_ ("The graph’s height in rows (default: 20)"), "N" },
    G_OPTION_ENTRY_NULL,
  };
  g_autofree char *typed = g_strjoinv (" ", invocation->arguments + 1);
  g_autofree char *arguments = moraine_text_clean (typed, strlen (typed));
  g_autoptr (MoraineProfile) profile = NULL;
  double threshold = 1;

  if (!moraine_invocation_parse (invocation, entries, error) ||
      !moraine_arguments_read_percent ("--threshold", percent, 100, &threshold, error) ||
      !moraine_arguments_check_range ("--x", width, LEAST_SIDE, MOST_SIDE, error) ||
      !moraine_arguments_check_range ("--y", height, LEAST_SIDE, MOST_SIDE, error) ||
      (profile = moraine_invocation_open (invocation, invocation->files[0], error)) == NULL)
    return FALSE;
  return moraine_ms_print_write (&invocation->output, profile,
                                 &(MoraineMsPrintOptions){ arguments, threshold, width, height },
                                 error);
}

const MoraineCommand moraine_print_command = {
  "print",
  N_ ("Write the report that ms_print would"),
  "--threshold=5 massif.out.4711",
  MORAINE_IGNORES_LOCALE | MORAINE_CHECKS_ALL,
  run,
};
