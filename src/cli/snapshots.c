#include "cli/command.h"
#include "writer/tables.h"

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autoptr (MoraineProfile) profile = NULL;

  if (!moraine_invocation_parse (invocation, NULL, error) ||
      (profile = moraine_invocation_open (invocation, invocation->files[0], error)) == NULL)
    return FALSE;
  moraine_tables_write_snapshots (&invocation->document, profile->timeline);
  return TRUE;
}

const MoraineCommand moraine_snapshots_command = {
  "snapshots",
  N_ ("List every snapshot’s time and totals"),
  "--format=csv massif.out.4711",
  MORAINE_TAKES_FORMAT,
  run,
};
