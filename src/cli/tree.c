#include "analysis/owners/name.h"
#include "cli/arguments.h"
#include "cli/command.h"
#include "writer/outline.h"
#include "writer/tables.h"

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autofree char *snapshot = NULL;
  g_autofree char *kind = NULL;
  g_autofree char *percent = NULL;
  g_autofree char *search = NULL;
  const GOptionEntry entries[] = {
    { "snapshot", 0, 0, G_OPTION_ARG_FILENAME, &snapshot,
      N_ ("A number, or peak (the default), first or last"), "SNAPSHOT" },
    { "view", 0, 0, G_OPTION_ARG_FILENAME, &kind,
      N_ ("Which way to read the call paths (default: owners)"), "owners|recorded|top-down" },
    { "threshold", 0, 0, G_OPTION_ARG_FILENAME, &percent,
      N_ ("Leave out what has a smaller share (default: 1)"), "PERCENT" },
    { "search", 0, 0, G_OPTION_ARG_STRING, &search,
      N_ ("Count only paths with this text in a function, file or library"), "TEXT" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (MoraineProfile) profile = NULL;
  g_autoptr (MoraineTree) tree = NULL;
  guint view = MORAINE_TREE_OWNERS;
  double threshold = 1;
  MoraineMoment moment;

  if (!moraine_invocation_parse (invocation, entries, error) ||
      !moraine_arguments_read_choice ("--view", kind,
                                      (const char *[]){ "owners", "recorded", "top-down", NULL },
                                      &view, error) ||
      !moraine_arguments_read_percent ("--threshold", percent, 100, &threshold, error))
    return FALSE;

  moment.profile = profile = moraine_invocation_open (invocation, invocation->files[0], error);
  if (profile == NULL || !moraine_arguments_read_snapshot (snapshot, "peak", TRUE, &moment, error))
    return FALSE;
  tree = moraine_derived_tree_new (&(MoraineTreeSpec){ .kind = view,
                                                       .rules = invocation->rules,
                                                       .search = search,
                                                       .least_share = threshold / 100 },
                                   &moment, NULL, NULL, error);
  if (tree == NULL)
    return FALSE;

  moraine_tables_name_moment (&invocation->document, &moment);
  moraine_outline_write (&invocation->document, tree, 0, threshold, view == MORAINE_TREE_RECORDED,
                         MORAINE_LONG_NAME);
  return TRUE;
}

const MoraineCommand moraine_tree_command = {
  "tree",
  N_ ("Show one snapshot’s call tree"),
  "--snapshot=last --view=top-down massif.out.4711",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_OWNERS | MORAINE_TAKES_MEASURE,
  run,
};
