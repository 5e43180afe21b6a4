#include "writer/growth.h"

#include "cli/command.h"

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (GArray) growth = NULL;

  if (!moraine_invocation_parse (invocation, NULL, error) ||
      (analysis = moraine_invocation_analyse (invocation, invocation->files[0], error)) == NULL)
    return FALSE;
  growth = moraine_growth_find (analysis);
  moraine_write_growth (&invocation->document, growth);
  moraine_document_list (
      &invocation->document, "advice", _ ("Advice"),
      (const char *[]){ moraine_growth_is_uncertain (analysis, growth)
                            ? moraine_growth_explain_uncertainty (&analysis->profile->run)
                            : NULL,
                        NULL });
  return TRUE;
}

const MoraineCommand moraine_growth_command = {
  "growth",
  N_ ("Show whether each owner is growing"),
  "massif.out.4711",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_MARKDOWN | MORAINE_TAKES_OWNERS,
  run,
};
