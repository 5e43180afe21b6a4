#include "analysis/findings/caveats.h"
#include "analysis/findings/headline.h"
#include "cli/arguments.h"
#include "cli/audit.h"
#include "cli/command.h"
#include "model/error.h"
#include "model/text.h"
#include "writer/budget-table.h"
#include "writer/diff.h"
#include "writer/growth-table.h"
#include "writer/leaks.h"

#define EXIT_OVER_BUDGET 1
#define EXIT_NOT_CHECKED 2

/* Leaves just the pattern in each of @texts. A pattern may hold "operator=" itself. */
static gboolean
read_patterns (MoraineAudit *audit, GStrv texts, gboolean is_inclusive, GError **error)
{
  const char *option = is_inclusive ? "--max-function" : "--max-owner";

  for (char **text = texts; text != NULL && *text != NULL; text++)
    {
      MorainePatternSize budget = { *text, .is_inclusive = is_inclusive };
      char *sign = strrchr (*text, '=');

      if (sign == NULL || sign == *text || !moraine_text_is_clean (*text, strlen (*text)))
        return moraine_arguments_refuse (error,
                                         /* Translators: an option, and what was typed */
                                         _ ("%s cannot be “%s”; it is like “cache_*=2M”"), option,
                                         *text);
      if (!moraine_arguments_read_amount (option, sign + 1, MORAINE_MEASURE_BYTES, &budget.limit,
                                          error))
        return FALSE;
      *sign = '\0';
      g_array_append_val (audit->patterns, budget);
    }
  return TRUE;
}

/* The same for texts whose pattern may be missing. */
static gboolean
read_end_budgets (MoraineAudit *audit, const char *option, GStrv texts, MoraineMeasure measure,
                  GError **error)
{
  for (char **text = texts; text != NULL && *text != NULL; text++)
    {
      char *sign = strrchr (*text, '=');
      MoraineEndBudget budget = { measure, option, sign != NULL ? *text : NULL };

      if (!moraine_arguments_read_amount (option, sign != NULL ? sign + 1 : *text, measure,
                                          &budget.limit, error))
        return FALSE;
      if (sign != NULL)
        *sign = '\0';
      if (!moraine_arguments_check_patterns (option, (char *[]){ (char *) budget.pattern, NULL },
                                             error))
        return FALSE;
      g_array_append_val (audit->end_budgets, budget);
    }
  return TRUE;
}

static gboolean
read_limits (MoraineAudit *audit, const char *measure, GError **error)
{
  static const char *const options[] = {
    "--max-peak",     "--max-heap",     "--max-stacks",
    "--max-resident", "--max-increase", "--max-owner-increase"
  };
  gboolean has_budget = audit->patterns->len > 0 || audit->end_budgets->len > 0 ||
                        audit->no_growth || audit->no_new_growth;
  gboolean compares = audit->texts[MORAINE_LIMIT_INCREASE] != NULL ||
                      audit->texts[MORAINE_LIMIT_OWNER_INCREASE] != NULL || audit->no_new_growth;

  if ((audit->baseline_path != NULL) != compares)
    return moraine_arguments_refuse (
        error,
        _ ("--baseline and --max-increase, --max-owner-increase or --no-new-growth go together"));
  if (measure != NULL && audit->texts[MORAINE_LIMIT_INCREASE] == NULL)
    return moraine_arguments_refuse (
        error, _ ("--measure is for --max-increase; the other budgets have their own"));
  if (!moraine_arguments_read_choice ("--measure", measure, moraine_measure_names,
                                      &audit->increase_measure, error))
    return FALSE;
  for (MoraineLimit limit = 0; limit < MORAINE_N_LIMITS; limit++)
    {
      const char *text = audit->texts[limit];

      if (limit >= MORAINE_LIMIT_INCREASE && text != NULL && g_str_has_suffix (text, "%")
              ? !moraine_arguments_read_percent (options[limit], text, G_MAXINT,
                                                 &audit->percents[limit], error)
              : !moraine_arguments_read_amount (options[limit], text,
                                                limit == MORAINE_LIMIT_INCREASE
                                                    ? audit->increase_measure
                                                    : MORAINE_MEASURE_BYTES,
                                                &audit->limits[limit], error))
        return FALSE;
      has_budget |= text != NULL;
    }
  return has_budget ||
         moraine_arguments_refuse (
             error, _ ("no budget is given; add --max-peak, --max-owner, "
                       "--max-function, --no-growth, or --baseline with --max-increase"));
}

static const MoraineBudget *
find_failure (const MoraineAudit *audit)
{
  for (guint i = 0; i < audit->checks->len; i++)
    if (moraine_budget_judge (&g_array_index (audit->checks, MoraineBudget, i)) ==
        MORAINE_BUDGET_EXCEEDED)
      return &g_array_index (audit->checks, MoraineBudget, i);
  return NULL;
}

/* Compares the snapshot that broke a budget with the baseline's peak, or else with the start. */
static gboolean
write_failure (const MoraineBudget *failure, MoraineInvocation *invocation, GError **error)
{
  g_autoptr (MoraineProfile) profile = moraine_profile_measure (failure->profile, failure->measure);
  g_autoptr (MoraineProfile) earlier = moraine_profile_measure (
      failure->baseline != NULL ? failure->baseline : profile, failure->measure);
  gboolean compares = failure->baseline != NULL && earlier->timeline->measure == failure->measure;
  MoraineDiff diff = { { earlier, compares ? earlier->timeline->largest_tree : 0 },
                       { profile, failure->index },
                       .n_shown = invocation->n_bands };
  g_autoptr (MoraineTree) owners = NULL;
  g_autofree char *moment = NULL;
  g_autofree char *heading = NULL;

  if (failure->index == MORAINE_NONE || diff.baseline.index == MORAINE_NONE)
    return TRUE;
  diff.owners = owners = moraine_derived_tree_new (
      &(MoraineTreeSpec){ .rules = invocation->rules, .owners_only = TRUE }, &diff.moment,
      compares ? &diff.baseline : NULL, NULL, error);
  if (owners == NULL)
    return FALSE;

  moment = moraine_headline_snapshot (profile->timeline, failure->index);
  heading = g_strconcat (compares ? _ ("What grew since the baseline’s peak")
                                  : _ ("What grew since the start"),
                         " · ", moment, NULL);
  moraine_document_heading (&invocation->document, heading);
  invocation->document.measure = failure->measure;
  moraine_diff_write_growth (&invocation->document, &diff, "grew");
  invocation->document.measure = MORAINE_MEASURE_BYTES;
  return TRUE;
}

static gboolean
report (const MoraineAudit *audit, MoraineInvocation *invocation, gboolean is_strict,
        GError **error)
{
  MoraineDocument *document = &invocation->document;
  const MoraineBudget *failure = find_failure (audit);
  const MoraineProfile *profile = audit->profiles->pdata[0];
  g_auto (GStrv) of_files =
      moraine_caveats_list_warnings (moraine_audit_get_baseline (audit), profile);
  g_autoptr (GStrvBuilder) causes = g_strv_builder_new ();
  g_auto (GStrv) told = NULL;
  g_autoptr (MoraineLeft) left = NULL;
  g_auto (GStrv) warnings = NULL;
  MoraineLargestParts largest = moraine_timeline_measure_parts (profile->timeline);

  for (guint i = 0; i < audit->checks->len; i++)
    if (moraine_budget_judge (&g_array_index (audit->checks, MoraineBudget, i)) ==
        MORAINE_BUDGET_NOT_CHECKED)
      {
        invocation->exit_status = is_strict ? EXIT_NOT_CHECKED : 0;
        g_strv_builder_add (causes, g_array_index (audit->checks, MoraineBudget, i).doubt);
      }
  if (failure != NULL)
    invocation->exit_status = EXIT_OVER_BUDGET;
  moraine_document_field (document, "passed",
                          moraine_document_make_flag (invocation->exit_status == 0));
  moraine_document_field (document, "peak_heap_bytes", moraine_document_make_number (largest.heap));
  moraine_document_field (document, "peak_stacks_bytes",
                          moraine_document_make_number (largest.stacks));
  moraine_budget_table_write (document, audit->checks, is_strict, audit->profiles->len > 1);
  if (failure != NULL && !write_failure (failure, invocation, error))
    return FALSE;
  if (audit->growth != NULL)
    moraine_growth_table_write_growing (document, audit->growth, profile->run.time_unit);
  if (profile->run.has_counts &&
      (audit->end_budgets->len > 0 || *moraine_rules_get_known_leaks (invocation->rules) != NULL))
    left = moraine_left_measure (audit->profiles->pdata[0], invocation->rules, NULL);
  moraine_leaks_write (document, left,
                       failure != NULL && g_str_has_prefix (failure->name, "max-left"));
  told = g_strv_builder_end (causes);
  moraine_budget_table_write_sight (document, audit->sight, (const char *const *) told);
  for (char **cause = told; !moraine_document_is_for_people (document) && *cause != NULL; cause++)
    {
      moraine_invocation_warn (NULL, 0, *cause);
      g_strv_builder_add (audit->warnings, *cause);
    }
  g_strv_builder_addv (audit->warnings, (const char **) of_files);
  warnings = g_strv_builder_end (audit->warnings);
  moraine_document_list (document, "warnings", _ ("Warnings"), (const char *const *) warnings);
  return TRUE;
}

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_auto (MoraineAudit) audit = { 0 };
  g_auto (GStrv) max_owners = NULL;
  g_auto (GStrv) max_functions = NULL;
  g_auto (GStrv) max_allocations = NULL;
  g_auto (GStrv) max_temporary = NULL;
  g_auto (GStrv) max_left = NULL;
  g_autofree char *measure = NULL;
  gboolean is_strict = TRUE;
  const GOptionEntry entries[] = {
    { "max-peak", 0, 0, G_OPTION_ARG_FILENAME, &audit.texts[MORAINE_LIMIT_PEAK],
      N_ ("The most that the largest total may be"), "SIZE" },
    { "max-heap", 0, 0, G_OPTION_ARG_FILENAME, &audit.texts[MORAINE_LIMIT_HEAP],
      N_ ("The most that the heap alone may be"), "SIZE" },
    { "max-stacks", 0, 0, G_OPTION_ARG_FILENAME, &audit.texts[MORAINE_LIMIT_STACKS],
      N_ ("The most that the stacks alone may be"), "SIZE" },
    { "max-resident", 0, 0, G_OPTION_ARG_FILENAME, &audit.texts[MORAINE_LIMIT_RESIDENT],
      N_ ("The most that the resident size may be, in a file of heaptrack"), "SIZE" },
    { "max-owner", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &max_owners,
      N_ ("The most that these owners may hold in any tree; repeatable"), "GLOB=SIZE" },
    { "max-function", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &max_functions,
      N_ ("The most that may pass through these functions in any tree; repeatable"), "GLOB=SIZE" },
    { "max-allocations", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &max_allocations,
      N_ ("The most allocations, in all or through these functions; repeatable"), "[GLOB=]N" },
    { "max-temporary", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &max_temporary,
      N_ ("The same for those that are freed at once; repeatable"), "[GLOB=]N" },
    { "max-left", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &max_left,
      N_ ("The most that may be left at exit, apart from the runtime’s own; repeatable"),
      "[GLOB=]SIZE" },
    { "no-growth", 0, 0, G_OPTION_ARG_NONE, &audit.no_growth, N_ ("Nothing may be growing"), NULL },
    { "baseline", 0, 0, G_OPTION_ARG_FILENAME, &audit.baseline_path,
      N_ ("An earlier run to compare with"), "FILE" },
    { "max-increase", 0, 0, G_OPTION_ARG_FILENAME, &audit.texts[MORAINE_LIMIT_INCREASE],
      N_ ("How far the peak may be above the baseline’s"), "SIZE|N%" },
    { "max-owner-increase", 0, 0, G_OPTION_ARG_FILENAME, &audit.texts[MORAINE_LIMIT_OWNER_INCREASE],
      N_ ("How far any owner’s own largest size may be above the baseline’s"), "SIZE|N%" },
    { "no-new-growth", 0, 0, G_OPTION_ARG_NONE, &audit.no_new_growth,
      N_ ("Nothing may have begun to grow since the baseline"), NULL },
    { "measure", 0, 0, G_OPTION_ARG_FILENAME, &measure,
      N_ ("What --max-increase compares, in files of heaptrack (default: bytes)"),
      "bytes|allocations|temporary|allocated|blocks" },
    { "strict", 0, 0, G_OPTION_ARG_NONE, &is_strict,
      N_ ("Exit with 2 if a budget could not be checked; this is the default"), NULL },
    { "no-strict", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &is_strict,
      N_ ("Let such a budget pass"), NULL },
    G_OPTION_ENTRY_NULL,
  };

  moraine_audit_init (&audit);
  return moraine_invocation_parse (invocation, entries, error) &&
         read_patterns (&audit, max_owners, FALSE, error) &&
         read_patterns (&audit, max_functions, TRUE, error) &&
         read_end_budgets (&audit, "--max-allocations", max_allocations,
                           MORAINE_MEASURE_ALLOCATIONS, error) &&
         read_end_budgets (&audit, "--max-temporary", max_temporary, MORAINE_MEASURE_TEMPORARY,
                           error) &&
         read_end_budgets (&audit, "--max-left", max_left, MORAINE_MEASURE_BYTES, error) &&
         read_limits (&audit, measure, error) &&
         moraine_audit_measure (&audit, invocation, error) &&
         report (&audit, invocation, is_strict, error);
}

const MoraineCommand moraine_check_command = {
  "check",
  N_ ("Exit with 1 if a memory budget is exceeded"),
  "massif.out.4711 --max-peak=200M --max-owner='cache_*=32M'",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_MARKDOWN | MORAINE_TAKES_OWNERS | MORAINE_CROPS |
      MORAINE_CHECKS_ALL | MORAINE_REFUSES_DAMAGE | MORAINE_TAKES_SUPPRESSIONS,
  run,
};
