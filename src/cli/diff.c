#include "writer/diff.h"

#include "cli/arguments.h"
#include "cli/command.h"

/* Two runs are analysed whole, to tell what grows in each. */
static gboolean
open_runs (MoraineInvocation *invocation, MoraineOutcome **outcome, GError **error)
{
  g_autoptr (MoraineAnalysis) old_run = NULL;
  g_autoptr (MoraineAnalysis) new_run = NULL;

  if ((old_run = moraine_invocation_analyse (invocation, invocation->files[0], error)) == NULL ||
      (new_run = moraine_invocation_analyse (
           invocation, invocation->files[invocation->files[1] != NULL], error)) == NULL)
    return FALSE;
  *outcome = moraine_outcome_new (old_run, new_run);
  return TRUE;
}

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autofree char *old_snapshot = NULL;
  g_autofree char *new_snapshot = NULL;
  g_autofree char *at = NULL;
  const GOptionEntry entries[] = {
    { "at", 0, 0, G_OPTION_ARG_FILENAME, &at,
      N_ ("Compare both runs at their peaks, or before they clean up"), "peak|end" },
    { "old", 0, 0, G_OPTION_ARG_FILENAME, &old_snapshot,
      N_ ("Where to start (default: peak, or with one file, first)"), "SNAPSHOT" },
    { "new", 0, 0, G_OPTION_ARG_FILENAME, &new_snapshot,
      N_ ("Where to end (default: peak, or with one file, last)"), "SNAPSHOT" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (MoraineProfile) only_run = NULL;
  g_autoptr (MoraineOutcome) outcome = NULL;
  g_autoptr (MoraineTree) owners = NULL;
  MoraineDiff diff = { 0 };
  const char *both;
  guint unused;

  if (!moraine_invocation_parse (invocation, entries, error) ||
      !moraine_arguments_read_choice ("--at", at, (const char *[]){ "peak", "end", NULL }, &unused,
                                      error))
    return FALSE;
  for (guint i = 0; invocation->files[1] != NULL && i < 2; i++)
    moraine_invocation_choose_process (&invocation->files[i]);
  if (invocation->files[1] != NULL || invocation->nths[1] > 0
          ? !open_runs (invocation, &outcome, error)
          : (only_run = moraine_invocation_open (invocation, invocation->files[0], error)) == NULL)
    return FALSE;

  both = at == NULL && outcome != NULL ? "peak" : at;
  diff.outcome = outcome;
  diff.baseline.profile = outcome != NULL ? outcome->baseline->profile : only_run;
  diff.moment.profile = outcome != NULL ? outcome->analysis->profile : only_run;
  if (!moraine_arguments_read_snapshot (old_snapshot, outcome != NULL ? both : "first", TRUE,
                                        &diff.baseline, error) ||
      !moraine_arguments_read_snapshot (new_snapshot, both != NULL ? both : "last", TRUE,
                                        &diff.moment, error))
    return FALSE;

  diff.owners = owners = moraine_derived_tree_new (
      &(MoraineTreeSpec){ .rules = invocation->rules, .owners_only = TRUE }, &diff.moment,
      &diff.baseline, NULL, error);
  if (owners == NULL)
    return FALSE;
  diff.n_shown = invocation->n_bands;
  moraine_invocation_warn_of_caveats (diff.baseline.profile, diff.moment.profile);
  moraine_diff_write (&invocation->document, &diff);
  return TRUE;
}

const MoraineCommand moraine_diff_command = {
  "diff",
  N_ ("Show what changed between two runs, or two snapshots of one"),
  "before.out after.out",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_MARKDOWN | MORAINE_TAKES_OWNERS | MORAINE_CROPS |
      MORAINE_TAKES_TWO_FILES | MORAINE_TAKES_MEASURE,
  run,
};
