#include "writer/summary.h"

#include "analysis/findings/advice.h"
#include "analysis/trees/derived-tree.h"
#include "cli/command.h"
#include "reader/open/siblings.h"

/* The owners as the other way of charging has them. */
static gboolean
read_recharged (const MoraineAnalysis *analysis, MoraineTree **tree, GError **error)
{
  MoraineMoment largest = { analysis->profile, analysis->profile->timeline->largest_tree };
  g_autoptr (MoraineRules) rules = moraine_rules_new_recharged (analysis->rules);

  if (largest.index == MORAINE_NONE)
    return TRUE;
  *tree = moraine_derived_tree_new (&(MoraineTreeSpec){ .rules = rules, .owners_only = TRUE },
                                    &largest, NULL, NULL, error);
  return *tree != NULL;
}

static void
write_siblings (MoraineDocument *document, GStrv paths)
{
  guint n = g_strv_length (paths);
  g_autofree char *text = g_strdup_printf (
      ngettext (
          "%u other process of this run has a profile beside this one; see “moraine-cli list”.",
          "%u other processes of this run have a profile beside this one; see “moraine-cli list”.",
          n),
      n);

  moraine_document_field (document, "sibling_count", moraine_document_make_number (n));
  if (n == 0)
    return;
  moraine_document_heading (document, _ ("Processes"));
  moraine_document_say (document, text);
}

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (MoraineTree) recharged = NULL;
  g_autoptr (MoraineLeft) left = NULL;
  g_auto (GStrv) advice = NULL;
  g_auto (GStrv) siblings = NULL;

  if (!moraine_invocation_parse (invocation, NULL, error) ||
      (analysis = moraine_invocation_analyse (invocation, invocation->files[0], error)) == NULL ||
      (*moraine_rules_get_known_leaks (invocation->rules) != NULL &&
       !moraine_invocation_need_counts (analysis->profile, "--suppressions", error)) ||
      (advice = moraine_advice_find (analysis, NULL, error)) == NULL ||
      !read_recharged (analysis, &recharged, error))
    return FALSE;
  if (analysis->profile->run.has_counts)
    left = moraine_left_measure (analysis->profile, analysis->rules, NULL);
  moraine_summary_write (&invocation->document, analysis, recharged, left,
                         (const char *const *) advice);
  siblings = moraine_siblings_find (analysis->profile, invocation->files[0], NULL);
  write_siblings (&invocation->document, siblings);
  return TRUE;
}

const MoraineCommand moraine_summary_command = {
  "summary",
  N_ ("Show the peak, who owns it, and what keeps growing"),
  "massif.out.4711",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_MARKDOWN | MORAINE_TAKES_OWNERS | MORAINE_CROPS |
      MORAINE_TAKES_MEASURE | MORAINE_TAKES_SUPPRESSIONS,
  run,
};
