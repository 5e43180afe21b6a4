#include <math.h>

#include "analysis/findings/comparison.h"
#include "analysis/findings/headline.h"
#include "analysis/findings/pattern-size.h"
#include "cli/arguments.h"
#include "cli/command.h"
#include "model/error.h"
#include "model/text.h"
#include "reader/open/siblings.h"
#include "writer/checks.h"
#include "writer/diff.h"
#include "writer/growth.h"

#define EXIT_OVER_BUDGET 1

typedef struct
{
  char *max_peak;
  GStrv max_owners;
  GStrv max_functions;
  gboolean no_growth;
  char *baseline_path;
  char *max_increase;

  guint64 peak_limit;
  guint64 increase_limit;
  double increase_percent;   /* negative if the limit is a size */
  GArray *budgets;           /* of owners and functions */
  MoraineAnalysis *analysis; /* only for --no-growth */
  GArray *growth;
  GStrvBuilder *warnings;
  MoraineProfile *profile;
  MoraineProfile *baseline;
  GArray *checks;
} Audit;

static void
audit_clear (Audit *audit)
{
  g_free (audit->max_peak);
  g_strfreev (audit->max_owners);
  g_free (audit->baseline_path);
  g_free (audit->max_increase);
  g_clear_pointer (&audit->profile, moraine_profile_unref);
  g_clear_pointer (&audit->baseline, moraine_profile_unref);
  for (guint i = 0; i < audit->checks->len; i++)
    g_free (g_array_index (audit->checks, MoraineCheck, i).name);
  g_array_unref (audit->checks);
  g_strfreev (audit->max_functions);
  g_array_unref (audit->budgets);
  g_clear_pointer (&audit->growth, g_array_unref);
  g_clear_pointer (&audit->analysis, moraine_analysis_unref);
  g_strv_builder_unref (audit->warnings);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Audit, audit_clear)

/* Leaves just the pattern in each of @texts. A pattern may hold "operator=" itself. */
static gboolean
read_limits (Audit *audit, GStrv texts, gboolean is_inclusive, GError **error)
{
  const char *option = is_inclusive ? "--max-function" : "--max-owner";

  for (char **text = texts; text != NULL && *text != NULL; text++)
    {
      MorainePatternSize budget = { *text, .is_inclusive = is_inclusive };
      char *sign = strrchr (*text, '=');

      if (sign == NULL || sign == *text || !moraine_text_is_clean (*text, strlen (*text)))
        return moraine_refuse (error,
                               /* Translators: an option, and what was typed */
                               _ ("%s cannot be “%s”; it is like “cache_*=2M”"), option, *text);
      if (!moraine_read_size (option, sign + 1, &budget.limit, error))
        return FALSE;
      *sign = '\0';
      g_array_append_val (audit->budgets, budget);
    }
  return TRUE;
}

static gboolean
read_budgets (Audit *audit, GError **error)
{
  if ((audit->baseline_path == NULL) != (audit->max_increase == NULL))
    return moraine_refuse (error, _ ("--baseline and --max-increase go together"));
  if (audit->max_peak == NULL && audit->max_owners == NULL && audit->max_functions == NULL &&
      audit->max_increase == NULL && !audit->no_growth)
    return moraine_refuse (error,
                           _ ("no budget is given; add --max-peak, --max-owner, --max-function, "
                              "--no-growth, or --baseline with --max-increase"));

  if (!moraine_read_size ("--max-peak", audit->max_peak, &audit->peak_limit, error) ||
      !read_limits (audit, audit->max_owners, FALSE, error) ||
      !read_limits (audit, audit->max_functions, TRUE, error))
    return FALSE;
  if (audit->max_increase != NULL && g_str_has_suffix (audit->max_increase, "%"))
    return moraine_read_percent ("--max-increase", audit->max_increase, G_MAXINT,
                                 &audit->increase_percent, error);
  return moraine_read_size ("--max-increase", audit->max_increase, &audit->increase_limit, error);
}

static void
add_check (Audit *audit, char *name, guint64 limit, gint64 actual, guint index)
{
  MoraineCheck check = { name, (gint64) limit, actual, index };

  g_array_append_val (audit->checks, check);
}

/* Takes @text. */
static void
warn (Audit *audit, char *text)
{
  moraine_invocation_warn (audit->profile->name, 0, text);
  g_strv_builder_add (audit->warnings, text);
  g_free (text);
}

static gboolean
measure_patterns (Audit *audit, MoraineInvocation *invocation, GError **error)
{
  MorainePatternSize *budgets = (MorainePatternSize *) audit->budgets->data;
  guint n = audit->budgets->len;

  if (n > 0 && !moraine_pattern_size_measure (audit->profile, invocation->rules, budgets, n,
                                              &invocation->read, error))
    return FALSE;

  for (guint i = 0; i < n; i++)
    {
      const MorainePatternSize *budget = &budgets[i];

      if (!budget->matches_a_frame)
        {
          moraine_refuse (error, _ ("“%s” matches no frame in any tree, so it cannot be measured"),
                          budget->pattern);
          moraine_error_locate (error, audit->profile->name, 0);
          return FALSE;
        }
      if (budget->largest == 0 && !budget->is_inclusive)
        warn (audit,
              g_strdup_printf (_ ("“%s” matches only frames that own nothing, such as callers "
                                  "or allocators; --max-function measures those"),
                               budget->pattern));
      if (budget->misses_inlined)
        warn (audit, g_strdup_printf (_ ("inlined methods have no class in a profile, so “%s” may "
                                         "miss some; name them alone, or as *@FILE"),
                                      budget->pattern));
      add_check (audit,
                 g_strconcat (budget->is_inclusive ? "max-function " : "max-owner ",
                              budget->pattern, NULL),
                 budget->limit, (gint64) budget->largest, budget->index);
      g_array_index (audit->checks, MoraineCheck, audit->checks->len - 1).measures_nothing =
          budget->largest == 0 && !budget->is_inclusive;
    }
  return TRUE;
}

/* What it measures is the rise of all growing owners together. */
static void
measure_growth (Audit *audit)
{
  gint64 rise = 0;

  audit->growth = moraine_growth_find (audit->analysis);
  for (guint i = 0; i < moraine_growth_count (audit->growth, MORAINE_TREND_GROWING); i++)
    rise += MAX ((gint64) (g_array_index (audit->growth, MoraineGrowth, i).to_bytes -
                           g_array_index (audit->growth, MoraineGrowth, i).from_bytes),
                 1);
  if (moraine_growth_is_uncertain (audit->analysis, audit->growth))
    warn (audit, g_strdup (moraine_growth_explain_uncertainty (&audit->profile->run)));
  add_check (audit, g_strdup ("no-growth"), 0, rise, MORAINE_NONE);
}

static gboolean
measure (Audit *audit, MoraineInvocation *invocation, GError **error)
{
  const MoraineTimeline *timeline = audit->profile->timeline;
  guint64 peak = timeline->totals[timeline->peak];

  if (audit->max_peak != NULL)
    add_check (audit, g_strdup ("max-peak"), audit->peak_limit, (gint64) peak,
               timeline->largest_tree);
  if (!measure_patterns (audit, invocation, error))
    return FALSE;

  if (audit->baseline != NULL)
    {
      guint64 before = audit->baseline->timeline->totals[audit->baseline->timeline->peak];

      if (audit->increase_percent >= 0)
        audit->increase_limit =
            (guint64) fmin ((double) before * audit->increase_percent / 100, 0x1p62);
      add_check (audit, g_strdup ("max-increase"), audit->increase_limit, (gint64) (peak - before),
                 timeline->largest_tree);
    }
  if (audit->no_growth)
    measure_growth (audit);
  return TRUE;
}

static const MoraineCheck *
find_failure (const Audit *audit)
{
  for (guint i = 0; i < audit->checks->len; i++)
    if (!moraine_check_passed (&g_array_index (audit->checks, MoraineCheck, i)))
      return &g_array_index (audit->checks, MoraineCheck, i);
  return NULL;
}

/* Compares the snapshot that broke a budget with the baseline's peak, or else with the start. */
static gboolean
compare_failure (const Audit *audit, const MoraineCheck *failure, MoraineRules *rules,
                 MoraineDiff *diff, MoraineTree **owners, GError **error)
{
  MoraineProfile *earlier = audit->baseline != NULL ? audit->baseline : audit->profile;

  diff->moment = (MoraineMoment){ audit->profile, failure->index };
  diff->baseline =
      (MoraineMoment){ earlier, audit->baseline != NULL ? earlier->timeline->largest_tree : 0 };
  if (failure->index == MORAINE_NONE || diff->baseline.index == MORAINE_NONE)
    return TRUE;
  diff->owners = *owners = moraine_derived_tree_new (
      &(MoraineTreeSpec){ .rules = rules, .owners_only = TRUE }, &diff->moment,
      audit->baseline != NULL ? &diff->baseline : NULL, NULL, error);
  return *owners != NULL;
}

static gboolean
report (const Audit *audit, MoraineInvocation *invocation, GError **error)
{
  MoraineDocument *document = &invocation->document;
  const MoraineCheck *failure = find_failure (audit);
  g_auto (GStrv) of_files = moraine_comparison_list_warnings (audit->baseline, audit->profile);
  g_auto (GStrv) warnings = NULL;
  MoraineDiff diff = { .n_shown = invocation->n_bands };
  g_autoptr (MoraineTree) owners = NULL;

  if (failure != NULL &&
      !compare_failure (audit, failure, invocation->rules, &diff, &owners, error))
    return FALSE;

  invocation->exit_status = failure != NULL ? EXIT_OVER_BUDGET : 0;
  moraine_document_field (document, "passed", moraine_json_flag (failure == NULL));
  moraine_write_checks (document, audit->checks);
  if (owners != NULL)
    {
      g_autofree char *moment =
          moraine_headline_snapshot (audit->profile->timeline, failure->index);
      g_autofree char *heading =
          g_strconcat (audit->baseline != NULL ? _ ("What grew since the baseline’s peak")
                                               : _ ("What grew since the start"),
                       " · ", moment, NULL);

      moraine_document_heading (document, heading);
      moraine_write_diff_growth (document, &diff, "grew");
    }
  if (audit->growth != NULL)
    moraine_write_growing (document, audit->growth);
  g_strv_builder_addv (audit->warnings, (const char **) of_files);
  warnings = g_strv_builder_end (audit->warnings);
  moraine_document_list (document, "warnings", _ ("Warnings"), (const char *const *) warnings);
  return TRUE;
}

static void
warn_of_siblings (Audit *audit, const char *path)
{
  g_auto (GStrv) siblings = moraine_siblings_find (audit->profile, path, NULL);
  guint n = g_strv_length (siblings);

  if (n > 0 && audit->profile->run.was_recorded)
    warn (audit, g_strdup_printf (ngettext ("only this process is checked, and not the %u other of "
                                            "its run; see “moraine-cli list”",
                                            "only this process is checked, and not the %u others "
                                            "of its run; see “moraine-cli list”",
                                            n),
                                  n));
}

static gboolean
open_profile (Audit *audit, MoraineInvocation *invocation, GError **error)
{
  if (!audit->no_growth)
    audit->profile = moraine_invocation_open (invocation, invocation->files[0], error);
  else if ((audit->analysis =
                moraine_invocation_analyse (invocation, invocation->files[0], error)) != NULL)
    audit->profile = moraine_profile_ref (audit->analysis->profile);
  return audit->profile != NULL;
}

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_auto (Audit) audit = { .increase_percent = -1,
                           .budgets = g_array_new (FALSE, FALSE, sizeof (MorainePatternSize)),
                           .warnings = g_strv_builder_new (),
                           .checks = g_array_new (FALSE, FALSE, sizeof (MoraineCheck)) };
  const GOptionEntry entries[] = {
    { "max-peak", 0, 0, G_OPTION_ARG_FILENAME, &audit.max_peak,
      N_ ("The most that the largest total may be"), "SIZE" },
    { "max-owner", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &audit.max_owners,
      N_ ("The most that these owners may hold in any tree; repeatable"), "GLOB=SIZE" },
    { "max-function", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &audit.max_functions,
      N_ ("The most that may pass through these functions in any tree; repeatable"), "GLOB=SIZE" },
    { "no-growth", 0, 0, G_OPTION_ARG_NONE, &audit.no_growth, N_ ("No owner may be growing"),
      NULL },
    { "baseline", 0, 0, G_OPTION_ARG_FILENAME, &audit.baseline_path,
      N_ ("An earlier run to compare with"), "FILE" },
    { "max-increase", 0, 0, G_OPTION_ARG_FILENAME, &audit.max_increase,
      N_ ("How far the peak may be above the baseline’s"), "SIZE|N%" },
    G_OPTION_ENTRY_NULL,
  };

  if (!moraine_invocation_parse (invocation, entries, error) || !read_budgets (&audit, error) ||
      !open_profile (&audit, invocation, error) ||
      (audit.baseline_path != NULL && (audit.baseline = moraine_invocation_open (
                                           invocation, audit.baseline_path, error)) == NULL) ||
      !measure (&audit, invocation, error))
    return FALSE;
  if (audit.baseline != NULL)
    moraine_invocation_warn_of_caveats (audit.baseline, audit.profile);
  warn_of_siblings (&audit, invocation->files[0]);
  return report (&audit, invocation, error);
}

const MoraineCommand moraine_check_command = {
  "check",
  N_ ("Exit with 1 if a memory budget is exceeded"),
  "massif.out.4711 --max-peak=200M --max-owner='cache_*=32M'",
  MORAINE_TAKES_FORMAT | MORAINE_TAKES_MARKDOWN | MORAINE_TAKES_OWNERS | MORAINE_CHECKS_ALL |
      MORAINE_REFUSES_DAMAGE,
  run,
};
