#include "writer/summary.h"

#include "analysis/advice.h"
#include "cli/command.h"

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_auto (GStrv) advice = NULL;

  if (!moraine_invocation_parse (invocation, NULL, error) ||
      (analysis = moraine_invocation_analyse (invocation, error)) == NULL ||
      (advice = moraine_advice_find (analysis, NULL, error)) == NULL)
    return FALSE;
  moraine_write_summary (&invocation->document, analysis, (const char *const *) advice);
  return TRUE;
}

const MoraineCommand moraine_summary_command = {
  "summary",
  N_ ("Show the peak, who owns it, and what keeps growing"),
  "massif.out.4711",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_MARKDOWN | MORAINE_TAKES_OWNERS,
  run,
};
