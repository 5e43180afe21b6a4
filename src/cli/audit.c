#include "cli/audit.h"

#include <math.h>

#include "analysis/findings/growth-words.h"
#include "analysis/findings/left.h"
#include "analysis/findings/unseen-heap.h"
#include "cli/arguments.h"
#include "model/error.h"
#include "reader/open/siblings.h"

void
moraine_audit_init (MoraineAudit *self)
{
  *self = (MoraineAudit){ .increase_percent = -1,
                          .patterns = g_array_new (FALSE, FALSE, sizeof (MorainePatternSize)),
                          .end_budgets = g_array_new (FALSE, FALSE, sizeof (MoraineEndBudget)),
                          .checks = g_array_new (FALSE, FALSE, sizeof (MoraineCheck)),
                          .warnings = g_strv_builder_new () };
}

void
moraine_audit_clear (MoraineAudit *self)
{
  for (guint i = 0; i < MORAINE_N_LIMITS; i++)
    g_free (self->texts[i]);
  g_array_unref (self->patterns);
  g_array_unref (self->end_budgets);
  g_free (self->baseline_path);
  g_clear_pointer (&self->profile, moraine_profile_unref);
  g_clear_pointer (&self->baseline, moraine_profile_unref);
  g_clear_pointer (&self->growth, g_array_unref);
  g_clear_pointer (&self->analysis, moraine_analysis_unref);
  for (guint i = 0; i < self->checks->len; i++)
    g_free (g_array_index (self->checks, MoraineCheck, i).name);
  g_array_unref (self->checks);
  g_strv_builder_unref (self->warnings);
}

/* A budget that is exceeded has seen enough. */
static void
add_check (MoraineAudit *self, MoraineCheck check)
{
  check.measures_nothing &= moraine_budget_passed (&check);
  g_array_append_val (self->checks, check);
}

static void
add_limit (MoraineAudit *self, MoraineLimit limit, guint64 actual, guint index, gboolean is_unseen)
{
  static const char *const names[] = { "max-peak", "max-heap", "max-stacks", "max-increase" };

  if (self->texts[limit] != NULL)
    add_check (self, (MoraineCheck){ g_strdup (names[limit]), (gint64) self->limits[limit],
                                     (gint64) actual, index, is_unseen,
                                     limit == MORAINE_LIMIT_INCREASE ? self->increase_measure
                                                                     : MORAINE_MEASURE_BYTES });
}

/* Takes @text. */
static void
warn (MoraineAudit *self, char *text)
{
  moraine_invocation_warn (self->profile->name, 0, text);
  g_strv_builder_add (self->warnings, text);
  g_free (text);
}

static gboolean
check_match (const MoraineAudit *self, const MorainePatternSize *size, GError **error)
{
  if (size->matches_a_frame)
    return TRUE;
  moraine_arguments_refuse (
      error, _ ("“%s” matches no frame in any tree, so it cannot be measured"), size->pattern);
  moraine_error_locate (error, self->profile->name, 0);
  return FALSE;
}

static gboolean
measure_patterns (MoraineAudit *self, MoraineInvocation *invocation, gboolean is_unseen,
                  GError **error)
{
  MorainePatternSize *budgets = (MorainePatternSize *) self->patterns->data;
  guint n = self->patterns->len;

  if (n > 0 && !moraine_pattern_size_measure (self->profile, invocation->rules, budgets, n,
                                              &invocation->read, error))
    return FALSE;

  for (guint i = 0; i < n; i++)
    {
      const MorainePatternSize *budget = &budgets[i];

      if (!check_match (self, budget, error))
        return FALSE;
      if (budget->largest == 0 && !budget->is_inclusive)
        warn (self,
              g_strdup_printf (_ ("“%s” matches only frames that own nothing, such as callers "
                                  "or allocators; --max-function measures those"),
                               budget->pattern));
      if (budget->misses_inlined)
        warn (self, g_strdup_printf (_ ("inlined methods have no class in a profile, so “%s” may "
                                        "miss some; name them alone, or as *@FILE"),
                                     budget->pattern));
      add_check (self,
                 (MoraineCheck){ g_strconcat (budget->is_inclusive ? "max-function " : "max-owner ",
                                              budget->pattern, NULL),
                                 (gint64) budget->limit, (gint64) budget->largest, budget->index,
                                 is_unseen || (budget->largest == 0 && !budget->is_inclusive) });
    }
  return TRUE;
}

static gboolean
count_through (const MoraineAudit *self, MoraineInvocation *invocation, MoraineMeasure measure,
               MorainePatternSize *size, GError **error)
{
  g_autoptr (MoraineProfile) profile = moraine_profile_measure (self->profile, measure);

  *size = (MorainePatternSize){ size->pattern, .is_inclusive = TRUE };
  return moraine_pattern_size_measure (profile, invocation->rules, size, 1, &invocation->read,
                                       error);
}

/* A function that makes no temporaries, or leaves nothing, is still known by its allocations. */
static gboolean
measure_end (MoraineAudit *self, MoraineInvocation *invocation, const MoraineEndBudget *budget,
             gboolean is_unseen, GError **error)
{
  MorainePatternSize size = { budget->pattern };
  gboolean is_of_left = budget->measure == MORAINE_MEASURE_BYTES;
  gboolean lacks_exit = is_of_left && self->profile->run.end != MORAINE_END_EXIT;
  g_autofree MoraineLeft *left = NULL;

  if (!moraine_invocation_need_counts (self->profile, budget->option, error))
    return FALSE;
  size.largest = moraine_profile_get_total (self->profile, budget->measure);
  if (size.pattern != NULL &&
      (!count_through (self, invocation, MORAINE_MEASURE_ALLOCATIONS, &size, error) ||
       !check_match (self, &size, error) ||
       (budget->measure == MORAINE_MEASURE_TEMPORARY &&
        !count_through (self, invocation, budget->measure, &size, error))))
    return FALSE;
  if (is_of_left && (left = moraine_left_measure (self->profile, invocation->rules, size.pattern,
                                                  NULL, error)) == NULL)
    return FALSE;

  if (lacks_exit)
    warn (self, g_strdup (_ ("The exit was not recorded, so what it leaves is not known. Let the "
                             "program end by itself.")));
  add_check (self,
             (MoraineCheck){ g_strjoin (" ", budget->option + strlen ("--"), size.pattern, NULL),
                             (gint64) budget->limit,
                             lacks_exit ? 0 : (gint64) (is_of_left ? left->bytes : size.largest),
                             self->profile->timeline->n_snapshots - 1, is_unseen || lacks_exit,
                             budget->measure });
  return TRUE;
}

/* The rise of all that grows together. */
static gint64
add_up_growth (const GArray *growth)
{
  gint64 rise = 0;

  for (guint i = 0; i < moraine_growth_count (growth, MORAINE_TREND_GROWING); i++)
    rise += MAX ((gint64) moraine_growth_get_gain (&g_array_index (growth, MoraineGrowth, i)), 1);
  return rise;
}

/* The ways of charging divide the bytes differently, and noise may hide a leak in one of them. So
 * that the answer does not depend on the format, both are asked, unless one was chosen. */
static gboolean
measure_growth (MoraineAudit *self, MoraineInvocation *invocation, gboolean is_unseen,
                GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) advice = NULL;
  gboolean is_uncertain;

  self->growth = moraine_growth_find (self->analysis);
  is_uncertain = moraine_growth_is_uncertain (self->analysis, self->growth);
  if (add_up_growth (self->growth) == 0 && !invocation->has_charging)
    {
      g_autoptr (MoraineRules) rules = moraine_rules_new_recharged (self->analysis->rules);

      g_clear_pointer (&self->growth, g_array_unref);
      moraine_analysis_unref (self->analysis);
      self->analysis = moraine_analysis_new (self->profile, rules, invocation->n_bands, NULL,
                                             &invocation->read, error);
      if (self->analysis == NULL)
        return FALSE;
      self->growth = moraine_growth_find (self->analysis);
      is_uncertain |= moraine_growth_is_uncertain (self->analysis, self->growth);
    }

  moraine_growth_words_advise (self->analysis, self->growth, builder);
  if (is_uncertain && !is_unseen)
    g_strv_builder_add (builder, moraine_growth_words_for_doubt (&self->profile->run));
  advice = g_strv_builder_end (builder);
  for (char **text = advice; *text != NULL; text++)
    warn (self, g_strdup (*text));
  add_check (self, (MoraineCheck){ g_strdup ("no-growth"), 0, add_up_growth (self->growth),
                                   MORAINE_NONE, is_unseen || is_uncertain });
  return TRUE;
}

/* Returns whether the heap was not seen. */
static gboolean
warn_if_unseen (MoraineAudit *self, MoraineProfile *profile, MoraineRules *rules)
{
  const char *cause = moraine_unseen_heap_explain (profile, rules);

  if (cause != NULL)
    {
      moraine_invocation_warn (profile->name, 0, cause);
      g_strv_builder_add (self->warnings, cause);
    }
  return cause != NULL || profile->timeline->totals[profile->timeline->peak] == 0;
}

static gboolean
measure_increase (MoraineAudit *self, MoraineRules *rules, gboolean is_unseen, GError **error)
{
  g_autoptr (MoraineProfile) profile =
      moraine_profile_measure (self->profile, self->increase_measure);
  g_autoptr (MoraineProfile) baseline =
      moraine_profile_measure (self->baseline, self->increase_measure);
  const MoraineTimeline *timeline = profile->timeline;
  guint64 before = baseline->timeline->totals[baseline->timeline->peak];

  if (self->increase_measure != MORAINE_MEASURE_BYTES &&
      (!moraine_invocation_need_counts (profile, "--measure", error) ||
       !moraine_invocation_need_counts (baseline, "--measure", error)))
    return FALSE;
  if (self->increase_percent >= 0)
    self->limits[MORAINE_LIMIT_INCREASE] =
        (guint64) fmin ((double) before * self->increase_percent / 100, 0x1p62);
  add_limit (self, MORAINE_LIMIT_INCREASE, timeline->totals[timeline->peak] - before,
             timeline->largest_tree, is_unseen || warn_if_unseen (self, self->baseline, rules));
  moraine_invocation_warn_of_caveats (self->baseline, self->profile);
  return TRUE;
}

static void
warn_of_siblings (MoraineAudit *self, const char *path)
{
  g_auto (GStrv) siblings = moraine_siblings_find (self->profile, path, NULL);
  guint n = g_strv_length (siblings);

  if (n > 0 && self->profile->run.was_recorded)
    warn (self, g_strdup_printf (ngettext ("only this process is checked, and not the %u other of "
                                           "its run; see “moraine-cli list”",
                                           "only this process is checked, and not the %u others "
                                           "of its run; see “moraine-cli list”",
                                           n),
                                 n));
}

static gboolean
open_profiles (MoraineAudit *self, MoraineInvocation *invocation, GError **error)
{
  if (!self->no_growth)
    self->profile = moraine_invocation_open (invocation, invocation->files[0], error);
  else if ((self->analysis =
                moraine_invocation_analyse (invocation, invocation->files[0], error)) != NULL)
    self->profile = moraine_profile_ref (self->analysis->profile);
  return self->profile != NULL &&
         (self->baseline_path == NULL || (self->baseline = moraine_invocation_open (
                                              invocation, self->baseline_path, error)) != NULL);
}

gboolean
moraine_audit_measure (MoraineAudit *self, MoraineInvocation *invocation, GError **error)
{
  const MoraineTimeline *timeline;
  MoraineLargestParts largest;
  gboolean is_unseen;

  if (!open_profiles (self, invocation, error))
    return FALSE;
  timeline = self->profile->timeline;
  largest = moraine_timeline_measure_parts (timeline);
  is_unseen = warn_if_unseen (self, self->profile, invocation->rules);

  add_limit (self, MORAINE_LIMIT_PEAK, timeline->totals[timeline->peak], timeline->largest_tree,
             is_unseen);
  add_limit (self, MORAINE_LIMIT_HEAP, largest.heap, timeline->largest_tree, is_unseen);
  add_limit (self, MORAINE_LIMIT_STACKS, largest.stacks, MORAINE_NONE, largest.stacks == 0);
  if (self->texts[MORAINE_LIMIT_STACKS] != NULL && largest.stacks == 0)
    warn (self, g_strdup (_ ("The stacks were not measured. Record with --stacks, or with Massif’s "
                             "--stacks=yes.")));
  if (!measure_patterns (self, invocation, is_unseen, error))
    return FALSE;
  for (guint i = 0; i < self->end_budgets->len; i++)
    if (!measure_end (self, invocation, &g_array_index (self->end_budgets, MoraineEndBudget, i),
                      is_unseen, error))
      return FALSE;
  if (self->baseline != NULL && !measure_increase (self, invocation->rules, is_unseen, error))
    return FALSE;
  if (self->no_growth && !measure_growth (self, invocation, is_unseen, error))
    return FALSE;
  warn_of_siblings (self, invocation->files[0]);
  return TRUE;
}
