#include "cli/arguments.h"
#include "cli/command.h"
#include "writer/tables.h"

static gboolean
is_empty (const MoraineSeries *series, const MoraineTimeline *timeline)
{
  for (guint tree = 0; tree < timeline->n_trees; tree++)
    if (moraine_series_get (series, timeline->trees[tree]) > 0)
      return FALSE;
  return TRUE;
}

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autofree char *function = NULL;
  const GOptionEntry entries[] = {
    { "function", 0, 0, G_OPTION_ARG_FILENAME, &function, N_ ("The functions to follow"), "GLOB" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (MoraineProfile) profile = NULL;
  g_autoptr (MoraineSeries) series = NULL;

  if (!moraine_invocation_parse (invocation, entries, error) ||
      !moraine_arguments_check_patterns ("--function", (char *[]){ function, NULL }, error))
    return FALSE;
  if (function == NULL)
    return moraine_arguments_refuse (error, _ ("no function is named; add --function=GLOB"));
  if ((profile = moraine_invocation_open (invocation, invocation->files[0], error)) == NULL ||
      (series = moraine_series_frames (profile, &(MoraineTreeSpec){ .rules = invocation->rules },
                                       &(MoraineFrameFilter){ .pattern = function },
                                       &invocation->read, error)) == NULL)
    return FALSE;

  if (is_empty (series, profile->timeline))
    moraine_invocation_warn (profile->name, 0, _ ("no bytes pass through these functions"));
  moraine_tables_write_history (&invocation->document, profile->timeline, series);
  return TRUE;
}

const MoraineCommand moraine_history_command = {
  "history",
  N_ ("List the bytes that pass through some functions, at every snapshot"),
  "--function='cache_*' massif.out.4711",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_MEASURE,
  run,
};
