#include "writer/growth-table.h"

#include "analysis/findings/growth-words.h"
#include "cli/command.h"

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (GArray) growth = NULL;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) advice = NULL;

  if (!moraine_invocation_parse (invocation, NULL, error) ||
      (analysis = moraine_invocation_analyse (invocation, invocation->files[0], error)) == NULL)
    return FALSE;
  growth = moraine_growth_find (analysis);
  moraine_growth_table_write (&invocation->document, growth, analysis->profile->run.time_unit);
  moraine_growth_words_advise (analysis, growth, builder);
  if (moraine_growth_is_uncertain (growth))
    g_strv_builder_add (builder, moraine_growth_words_for_doubt (analysis->profile));
  advice = g_strv_builder_end (builder);
  moraine_document_list (&invocation->document, "advice", _ ("Advice"),
                         (const char *const *) advice);
  return TRUE;
}

const MoraineCommand moraine_growth_command = {
  "growth",
  N_ ("Show whether each owner is growing"),
  "massif.out.4711",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_MARKDOWN | MORAINE_TAKES_OWNERS | MORAINE_CROPS,
  run,
};
