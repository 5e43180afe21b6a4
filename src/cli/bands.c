#include "cli/command.h"
#include "writer/tables.h"

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autoptr (MoraineAnalysis) analysis = NULL;

  if (!moraine_invocation_parse (invocation, NULL, error) ||
      (analysis = moraine_invocation_analyse (invocation, error)) == NULL)
    return FALSE;
  moraine_write_bands (&invocation->document, analysis->bands);
  return TRUE;
}

const MoraineCommand moraine_bands_command = {
  "bands",
  N_ ("List the chart’s bands, with their bytes at every snapshot"),
  "--bands=5 --format=json massif.out.4711",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_OWNERS,
  run,
};
