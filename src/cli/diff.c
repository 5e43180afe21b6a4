#include "writer/diff.h"

#include "cli/arguments.h"
#include "cli/command.h"

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autofree char *old_snapshot = NULL;
  g_autofree char *new_snapshot = NULL;
  const GOptionEntry entries[] = {
    { "old", 0, 0, G_OPTION_ARG_FILENAME, &old_snapshot,
      N_ ("Where to start (default: peak, or with one file, first)"), "SNAPSHOT" },
    { "new", 0, 0, G_OPTION_ARG_FILENAME, &new_snapshot,
      N_ ("Where to end (default: peak, or with one file, last)"), "SNAPSHOT" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (MoraineProfile) old_profile = NULL;
  g_autoptr (MoraineProfile) new_profile = NULL;
  g_autoptr (MoraineTree) owners = NULL;
  MoraineDiff diff = { 0 };
  gboolean two_runs;

  if (!moraine_invocation_parse (invocation, entries, error) ||
      (old_profile = moraine_invocation_open (invocation, invocation->files[0], error)) == NULL)
    return FALSE;
  two_runs = invocation->files[1] != NULL;
  new_profile = two_runs ? moraine_invocation_open (invocation, invocation->files[1], error)
                         : moraine_profile_ref (old_profile);

  diff.baseline.profile = old_profile;
  diff.moment.profile = new_profile;
  if (new_profile == NULL ||
      !moraine_read_snapshot (old_snapshot, two_runs ? "peak" : "first", TRUE, &diff.baseline,
                              error) ||
      !moraine_read_snapshot (new_snapshot, two_runs ? "peak" : "last", TRUE, &diff.moment, error))
    return FALSE;

  diff.owners = owners = moraine_tree_spec_build (&(MoraineTreeSpec){ .rules = invocation->rules },
                                                  &diff.moment, &diff.baseline, NULL, error);
  if (owners == NULL)
    return FALSE;
  diff.n_shown = invocation->n_bands;
  moraine_invocation_warn_of_caveats (old_profile, new_profile);
  moraine_write_diff (&invocation->document, &diff);
  return TRUE;
}

const MoraineCommand moraine_diff_command = {
  "diff",
  N_ ("Show what changed between two runs, or two snapshots of one"),
  "before.out after.out",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_MARKDOWN | MORAINE_TAKES_OWNERS | MORAINE_TAKES_TWO_FILES,
  run,
};
