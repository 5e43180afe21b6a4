#include "cli/audit.h"

#include <math.h>

#include "analysis/findings/growth-words.h"
#include "analysis/findings/left.h"
#include "analysis/findings/regression.h"
#include "analysis/findings/resident.h"
#include "cli/arguments.h"
#include "model/error.h"
#include "reader/open/siblings.h"

void
moraine_audit_init (MoraineAudit *self)
{
  *self = (MoraineAudit){
    .baselines = g_ptr_array_new_with_free_func ((GDestroyNotify) moraine_profile_unref),
    .patterns = g_array_new (FALSE, FALSE, sizeof (MorainePatternSize)),
    .profiles = g_ptr_array_new_with_free_func ((GDestroyNotify) moraine_profile_unref),
    .end_budgets = g_array_new (FALSE, FALSE, sizeof (MoraineEndBudget)),
    .checks = g_array_new (FALSE, FALSE, sizeof (MoraineBudget)),
    .warnings = g_strv_builder_new ()
  };
}

void
moraine_audit_clear (MoraineAudit *self)
{
  for (guint i = 0; i < MORAINE_N_LIMITS; i++)
    g_free (self->texts[i]);
  g_array_unref (self->patterns);
  g_array_unref (self->end_budgets);
  g_free (self->baseline_path);
  g_ptr_array_unref (self->profiles);
  g_ptr_array_unref (self->baselines);
  g_clear_pointer (&self->growth, g_array_unref);
  g_clear_pointer (&self->analysis, moraine_analysis_unref);
  for (guint i = 0; i < self->checks->len; i++)
    moraine_budget_clear (&g_array_index (self->checks, MoraineBudget, i));
  g_array_unref (self->checks);
  g_strv_builder_unref (self->warnings);
}

/* The process at hand. */
typedef struct
{
  MoraineAudit *audit;
  MoraineInvocation *invocation;
  MoraineProfile *profile;
  MoraineSight sight;
  MoraineProfile *baseline; /* or NULL */
} Process;

/* Takes the budget's name. Of several processes, the one that does worst counts. Returns whether
 * that is this one. */
static gboolean
add_check (const Process *self, MoraineBudget budget, MoraineBudgetKind kind)
{
  GArray *checks = self->audit->checks;
  const char *doubt = moraine_sight_find_doubt (self->sight, kind);

  budget.profile = self->profile;
  budget.baseline = self->baseline;
  budget.doubt = doubt != NULL ? doubt : budget.doubt;
  for (guint i = 0; i < checks->len; i++)
    {
      MoraineBudget *other = &g_array_index (checks, MoraineBudget, i);
      int order = (int) moraine_budget_judge (&budget) - (int) moraine_budget_judge (other);
      gboolean is_worse = order != 0 ? order > 0 : budget.actual > other->actual;

      if (other->profile == self->profile || other->limit != budget.limit ||
          !g_str_equal (other->name, budget.name))
        continue;
      moraine_budget_clear (is_worse ? other : &budget);
      if (is_worse)
        *other = budget;
      return is_worse;
    }
  g_array_append_val (checks, budget);
  return TRUE;
}

static void
add_limit (const Process *self, MoraineLimit limit, guint64 actual, guint index, const char *doubt)
{
  static const char *const names[] = { "max-peak", "max-heap", "max-stacks", "max-resident" };
  const MoraineAudit *audit = self->audit;

  if (audit->texts[limit] != NULL)
    add_check (self,
               (MoraineBudget){ g_strdup (names[limit]), (gint64) audit->limits[limit],
                                (gint64) actual, index, doubt },
               MORAINE_BUDGET_OF_SIZE);
}

/* Takes @text. */
static void
warn (const Process *self, char *text)
{
  moraine_invocation_warn (self->profile->name, 0, text);
  g_strv_builder_add (self->audit->warnings, text);
  g_free (text);
}

static gboolean
measure_sizes (const Process *self, MoraineProfile *profile, MoraineRules *rules, GArray *sizes,
               GError **error)
{
  return moraine_pattern_size_measure (profile, rules, (MorainePatternSize *) sizes->data,
                                       sizes->len, &self->invocation->read, error);
}

/* So that any name that Moraine prints can be budgeted, an owner is sought under both ways of
 * charging, unless one was chosen. */
static GArray *
measure_both_ways (const Process *self, MoraineProfile *profile, GError **error)
{
  g_autoptr (MoraineRules) other_rules = moraine_rules_new_recharged (self->invocation->rules);
  g_autoptr (GArray) sizes = g_array_copy (self->audit->patterns);
  g_autoptr (GArray) others = g_array_copy (self->audit->patterns);
  gboolean has_owners = FALSE;

  for (guint i = 0; i < sizes->len; i++)
    has_owners |= !g_array_index (sizes, MorainePatternSize, i).is_inclusive &&
                  !self->invocation->has_charging;
  if (!measure_sizes (self, profile, self->invocation->rules, sizes, error) ||
      (has_owners && !measure_sizes (self, profile, other_rules, others, error)))
    return NULL;
  for (guint i = 0; i < sizes->len; i++)
    if (g_array_index (others, MorainePatternSize, i).largest >
        g_array_index (sizes, MorainePatternSize, i).largest)
      g_array_index (sizes, MorainePatternSize, i) = g_array_index (others, MorainePatternSize, i);
  return g_steal_pointer (&sizes);
}

/* @known is the same pattern's size in the whole run. */
static const char *
find_pattern_doubt (const Process *self, const MorainePatternSize *size,
                    const MorainePatternSize *known)
{
  const MoraineTimeline *timeline = self->profile->timeline;

  if (size->spots != 0)
    return moraine_sight_find_doubt ((MoraineSight){ size->spots }, MORAINE_BUDGET_OF_PATTERN);
  if (known->largest == 0 && !size->is_inclusive)
    return _ ("The pattern matches only frames that own nothing, such as callers or allocators. "
              "--max-function measures those.");
  if (self->profile->run.has_every_stack && self->profile->path == NULL &&
      timeline->totals[timeline->peak] > size->limit)
    return _ ("A pipe cannot be read again for the events between the snapshots. Give the file by "
              "its name.");
  return NULL;
}

/* A function may be idle in a range, so the whole run tells whether a pattern names one. */
static gboolean
measure_patterns (const Process *self, GError **error)
{
  g_autoptr (GArray) sizes = measure_both_ways (self, self->profile, error);
  g_autoptr (GArray) in_whole = NULL;

  if (sizes == NULL)
    return FALSE;
  in_whole = self->profile->whole != NULL ? measure_both_ways (self, self->profile->whole, error)
                                          : g_array_ref (sizes);
  for (guint i = 0; in_whole != NULL && i < sizes->len; i++)
    {
      const MorainePatternSize *size = &g_array_index (sizes, MorainePatternSize, i);
      const MorainePatternSize *known = &g_array_index (in_whole, MorainePatternSize, i);
      MorainePatternSize *of_all = &g_array_index (self->audit->patterns, MorainePatternSize, i);

      of_all->spots |= size->spots & MORAINE_BLIND_CUT_PATHS;
      of_all->matches_a_frame |= known->matches_a_frame;
      if (!known->matches_a_frame && (size->spots & MORAINE_BLIND_CUT_PATHS) == 0)
        continue;
      if (size->misses_inlined)
        warn (self, g_strdup_printf (_ ("inlined methods have no class in a profile, so “%s” may "
                                        "miss some; name them alone, or as *@FILE"),
                                     size->pattern));
      self->audit->sight.spots |= size->largest <= size->limit ? size->spots : 0;
      add_check (self,
                 (MoraineBudget){ g_strconcat (size->is_inclusive ? "max-function " : "max-owner ",
                                               size->pattern, NULL),
                                  (gint64) size->limit, (gint64) size->largest, size->index,
                                  find_pattern_doubt (self, size, known) },
                 MORAINE_BUDGET_OF_PATTERN);
    }
  return in_whole != NULL;
}

static gboolean
refuse_pattern (const MoraineProfile *profile, const char *pattern, GError **error)
{
  moraine_arguments_refuse (
      error, _ ("“%s” matches no frame in any tree, so it cannot be measured"), pattern);
  moraine_error_locate (error, profile->name, 0);
  return FALSE;
}

/* A pattern need not match in every process, and may lie on paths that are cut. */
static gboolean
check_matches (const MoraineAudit *self, GError **error)
{
  for (guint i = 0; i < self->patterns->len; i++)
    {
      const MorainePatternSize *size = &g_array_index (self->patterns, MorainePatternSize, i);

      if (!size->matches_a_frame && size->spots == 0)
        return refuse_pattern (self->profiles->pdata[0], size->pattern, error);
    }
  return TRUE;
}

static gboolean
count_through (const Process *self, MoraineProfile *of, MoraineMeasure measure,
               MorainePatternSize *size, GError **error)
{
  g_autoptr (MoraineProfile) profile = moraine_profile_measure (of, measure);

  *size = (MorainePatternSize){ size->pattern, size->limit, .is_inclusive = TRUE };
  return moraine_pattern_size_measure (profile, self->invocation->rules, size, 1,
                                       &self->invocation->read, error);
}

static const char *
explain_missing_exit (MoraineRunEnd end)
{
  return end == MORAINE_END_CROPPED ? _ ("The range ends before the exit. Leave out --to.")
                                    : _ ("The exit was not recorded, so what it leaves is not "
                                         "known. Let the program end by itself.");
}

/* A function that makes no temporaries, or leaves nothing, is still known by its allocations. */
static gboolean
measure_end (const Process *self, const MoraineEndBudget *budget, GError **error)
{
  MorainePatternSize size = { budget->pattern, budget->limit };
  MoraineProfile *whole = self->profile->whole != NULL ? self->profile->whole : self->profile;
  gboolean is_of_left = budget->measure == MORAINE_MEASURE_BYTES;
  gboolean lacks_exit = is_of_left && self->profile->run.end != MORAINE_END_EXIT;
  g_autoptr (MoraineLeft) left = NULL;

  if (!moraine_invocation_need_counts (self->profile, budget->option, error))
    return FALSE;
  size.largest = moraine_profile_get_total (self->profile, budget->measure);
  if (size.pattern != NULL &&
      (!count_through (self, whole, MORAINE_MEASURE_ALLOCATIONS, &size, error) ||
       (!size.matches_a_frame && !refuse_pattern (self->profile, size.pattern, error)) ||
       ((budget->measure != MORAINE_MEASURE_ALLOCATIONS || whole != self->profile) &&
        !count_through (self, self->profile, budget->measure, &size, error))))
    return FALSE;
  if (is_of_left)
    left = moraine_left_measure (self->profile, self->invocation->rules, size.pattern);

  add_check (self,
             (MoraineBudget){ g_strjoin (" ", budget->option + strlen ("--"), size.pattern, NULL),
                              (gint64) budget->limit,
                              lacks_exit ? 0 : (gint64) (is_of_left ? left->bytes : size.largest),
                              self->profile->timeline->n_snapshots - 1,
                              lacks_exit ? explain_missing_exit (self->profile->run.end)
                                         : moraine_sight_find_doubt ((MoraineSight){ size.spots },
                                                                     MORAINE_BUDGET_OF_PATTERN),
                              budget->measure },
             MORAINE_BUDGET_OF_SIZE);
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

/* Among several processes, the growth of a tiny one is not judged. */
static gboolean
is_tiny (const Process *self)
{
  const MoraineTimeline *timeline = self->profile->timeline;

  return self->audit->profiles->len > 1 &&
         (double) timeline->totals[timeline->peak] < 4 * MORAINE_LEAST_GAIN;
}

/* The ways of charging divide the bytes differently, and noise may hide a leak in one of them. So
 * both are asked, unless one was chosen. */
static gboolean
measure_growth (const Process *self, GError **error)
{
  MoraineInvocation *invocation = self->invocation;
  g_autoptr (MoraineRules) other_rules = moraine_rules_new_recharged (invocation->rules);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (MoraineAnalysis) analysis = NULL;
  g_autoptr (GArray) growth = NULL;
  g_auto (GStrv) advice = NULL;
  gboolean is_uncertain = FALSE;

  for (guint way = 0;
       way == 0 || (way == 1 && !invocation->has_charging && add_up_growth (growth) == 0); way++)
    {
      g_clear_pointer (&growth, g_array_unref);
      g_clear_pointer (&analysis, moraine_analysis_unref);
      if ((analysis =
               moraine_analysis_new (self->profile, way == 0 ? invocation->rules : other_rules,
                                     invocation->n_bands, NULL, &invocation->read, error)) == NULL)
        return FALSE;
      growth = moraine_growth_find (analysis);
      g_array_set_size (growth, is_tiny (self) ? 0 : growth->len);
      is_uncertain |= way == 0 && moraine_growth_is_uncertain (growth);
    }

  moraine_growth_words_advise (analysis, growth, builder);
  advice = g_strv_builder_end (builder);
  for (char **text = advice; *text != NULL; text++)
    warn (self, g_strdup (*text));
  if (add_check (
          self,
          (MoraineBudget){ g_strdup ("no-growth"), 0, add_up_growth (growth), MORAINE_NONE,
                           is_uncertain ? moraine_growth_words_for_doubt (self->profile) : NULL },
          MORAINE_BUDGET_OF_GROWTH))
    {
      g_clear_pointer (&self->audit->growth, g_array_unref);
      moraine_analysis_unref (self->audit->analysis);
      self->audit->analysis = g_steal_pointer (&analysis);
      self->audit->growth = g_steal_pointer (&growth);
    }
  return TRUE;
}

static guint64
get_peak (MoraineProfile *profile, MoraineMeasure measure)
{
  g_autoptr (MoraineProfile) measured = moraine_profile_measure (profile, measure);

  return measured->timeline->totals[measured->timeline->peak];
}

/* A percentage is of the baseline's largest process. */
static gint64
get_limit (const MoraineAudit *audit, MoraineLimit limit, MoraineMeasure measure)
{
  double peak = 0;

  for (guint i = 0; i < audit->baselines->len; i++)
    peak = fmax (peak, (double) get_peak (audit->baselines->pdata[i], measure));
  return (gint64) audit->limits[limit] +
         (gint64) fmin (peak * audit->percents[limit] / 100, 0x1p62);
}

/* The named files go together. Any other process has the largest with its command, or else with its
 * program; or NULL. */
static MoraineProfile *
find_baseline (const Process *self)
{
  const GPtrArray *all = self->audit->baselines;
  g_autofree char *program = moraine_run_get_program (self->profile->run.command);
  MoraineProfile *best = NULL;
  int best_fit = 0;

  if (self->profile == self->audit->profiles->pdata[0])
    return all->pdata[0];
  for (guint i = 0; i < all->len; i++)
    {
      MoraineProfile *other = all->pdata[i];
      g_autofree char *its = moraine_run_get_program (other->run.command);
      int fit =
          g_str_equal (its, program) + g_str_equal (other->run.command, self->profile->run.command);

      if (fit > best_fit ||
          (best != NULL && fit == best_fit &&
           get_peak (other, MORAINE_MEASURE_BYTES) > get_peak (best, MORAINE_MEASURE_BYTES)))
        {
          best = other;
          best_fit = fit;
        }
    }
  return best;
}

/* What the baseline has not seen may hide an excess, or feign one. */
static void
add_comparison (const Process *self, MoraineProfile *baseline, MoraineBudget budget,
                MoraineBudgetKind kind)
{
  const char *doubt = moraine_sight_find_doubt (
      moraine_sight_find (baseline, self->invocation->rules, self->audit->baselines->len == 1),
      kind);
  const char *unlike =
      baseline->run.has_pages != self->profile->run.has_pages
          ? _ ("One run measured the heap and the other mapped pages. Record both in the same way.")
          : NULL;
  g_autofree char *text = doubt != NULL ? g_strconcat (_ ("Baseline"), ": ", doubt, NULL) : NULL;

  if (doubt != NULL || unlike != NULL)
    {
      budget.actual = MIN (budget.actual, budget.limit);
      budget.doubt = unlike != NULL ? unlike : g_intern_string (text);
    }
  add_check (self, budget, kind);
}

static gboolean
measure_regression (const Process *self, MoraineProfile *baseline, GError **error)
{
  const MoraineInvocation *invocation = self->invocation;
  g_autoptr (MoraineAnalysis) before = moraine_analysis_new (
      baseline, invocation->rules, invocation->n_bands, NULL, &invocation->read, error);
  g_autoptr (MoraineAnalysis) after =
      before != NULL ? moraine_analysis_new (self->profile, invocation->rules, invocation->n_bands,
                                             NULL, &invocation->read, error)
                     : NULL;
  g_autoptr (MoraineOutcome) outcome = after != NULL ? moraine_outcome_new (before, after) : NULL;

  if (outcome != NULL && self->audit->texts[MORAINE_LIMIT_OWNER_INCREASE] != NULL)
    add_comparison (
        self, baseline,
        moraine_regression_of_owners (
            outcome, get_limit (self->audit, MORAINE_LIMIT_OWNER_INCREASE, MORAINE_MEASURE_BYTES)),
        MORAINE_BUDGET_OF_SIZE);
  if (outcome != NULL && self->audit->no_new_growth &&
      (!is_tiny (self) || baseline == self->audit->baselines->pdata[0]))
    add_comparison (self, baseline, moraine_regression_of_growth (outcome),
                    MORAINE_BUDGET_OF_GROWTH);
  return outcome != NULL;
}

static gboolean
measure_against_baseline (const Process *self, GError **error)
{
  const MoraineAudit *audit = self->audit;
  MoraineMeasure measure = audit->increase_measure;
  MoraineProfile *baseline = self->baseline;

  if (baseline == NULL && !is_tiny (self))
    add_check (self,
               (MoraineBudget){ g_strdup ("baseline"), .index = MORAINE_NONE,
                                _ ("The baseline has no process of this program. Keep all of its "
                                   "files, or check this one by itself.") },
               MORAINE_BUDGET_OF_SIZE);
  if (baseline == NULL)
    return TRUE;
  if (measure != MORAINE_MEASURE_BYTES &&
      (!moraine_invocation_need_counts (self->profile, "--measure", error) ||
       !moraine_invocation_need_counts (baseline, "--measure", error)))
    return FALSE;
  if (audit->texts[MORAINE_LIMIT_INCREASE] != NULL)
    add_comparison (
        self, baseline,
        (MoraineBudget){
            g_strdup ("max-increase"), get_limit (audit, MORAINE_LIMIT_INCREASE, measure),
            (gint64) (get_peak (self->profile, measure) - get_peak (baseline, measure)),
            moraine_measure_accumulates (measure) ? self->profile->timeline->n_snapshots - 1
                                                  : self->profile->timeline->largest_tree,
            NULL, measure },
        MORAINE_BUDGET_OF_SIZE);
  if (baseline == audit->baselines->pdata[0])
    moraine_invocation_warn_of_caveats (baseline, self->profile);
  return (audit->texts[MORAINE_LIMIT_OWNER_INCREASE] == NULL && !audit->no_new_growth) ||
         measure_regression (self, baseline, error);
}

/* An excess that heaptrack's own tables could explain is no fault of the program's. */
static gboolean
measure_resident (const Process *self, GError **error)
{
  guint64 limit = self->audit->limits[MORAINE_LIMIT_RESIDENT];
  guint64 resident = moraine_timeline_measure_parts (self->profile->timeline).resident;

  if (!moraine_invocation_need_counts (self->profile, "--max-resident", error))
    return FALSE;
  if (resident > limit && moraine_resident_find (self->profile).largest <= limit)
    add_limit (self, MORAINE_LIMIT_RESIDENT, limit, MORAINE_NONE,
               _ ("The resident size is over the budget only with heaptrack’s own tables. Measure "
                  "it without the profiler."));
  else
    add_limit (self, MORAINE_LIMIT_RESIDENT, resident, MORAINE_NONE,
               moraine_resident_may_hide (self->profile, limit)
                   ? _ ("The resident size was not read while the heap was over this budget. "
                        "heaptrack reads it every 10 ms.")
                   : NULL);
  return TRUE;
}

static gboolean
measure_process (const Process *self, GError **error)
{
  MoraineAudit *audit = self->audit;
  const MoraineTimeline *timeline = self->profile->timeline;
  MoraineLargestParts largest = moraine_timeline_measure_parts (timeline);

  audit->sight.spots |= self->sight.spots;
  if (self->sight.allocator != NULL)
    audit->sight.allocator = self->sight.allocator;
  add_limit (self, MORAINE_LIMIT_PEAK, timeline->totals[timeline->peak], timeline->largest_tree,
             NULL);
  add_limit (self, MORAINE_LIMIT_HEAP, largest.heap, timeline->largest_tree, NULL);
  add_limit (
      self, MORAINE_LIMIT_STACKS, largest.stacks, MORAINE_NONE,
      largest.stacks == 0
          ? _ ("The stacks were not measured. Record with --stacks, or with Massif’s --stacks=yes.")
          : NULL);
  if (audit->texts[MORAINE_LIMIT_RESIDENT] != NULL && !measure_resident (self, error))
    return FALSE;
  if (audit->patterns->len > 0 && !measure_patterns (self, error))
    return FALSE;
  for (guint i = 0; i < audit->end_budgets->len; i++)
    if (!measure_end (self, &g_array_index (audit->end_budgets, MoraineEndBudget, i), error))
      return FALSE;
  return (audit->baselines->len == 0 || measure_against_baseline (self, error)) &&
         (!audit->no_growth || measure_growth (self, error));
}

static gboolean
open_process (GPtrArray *profiles, MoraineInvocation *invocation, const char *path, GError **error)
{
  MoraineProfile *profile = moraine_invocation_open (invocation, path, error);

  if (profile != NULL)
    g_ptr_array_add (profiles, profile);
  return profile != NULL;
}

/* Only the recorder marks which files are of one run. A range is of each process's own times, and
 * one that has no snapshot in it is passed over. */
static gboolean
open_siblings (GPtrArray *profiles, MoraineInvocation *invocation, const char *path, GError **error)
{
  const MoraineProfile *first = profiles->len > 0 ? profiles->pdata[0] : NULL;
  g_auto (GStrv) siblings = first != NULL && first->run.was_recorded
                                ? moraine_siblings_find (first, path, NULL)
                                : g_new0 (char *, 1);

  for (char **sibling = siblings; *sibling != NULL; sibling++)
    {
      if (open_process (profiles, invocation, *sibling, error))
        continue;
      if (first->whole == NULL || !g_error_matches (*error, MORAINE_ERROR, MORAINE_ERROR_USAGE))
        return FALSE;
      moraine_invocation_warn (NULL, 0, (*error)->message);
      g_clear_error (error);
    }
  return TRUE;
}

gboolean
moraine_audit_measure (MoraineAudit *self, MoraineInvocation *invocation, GError **error)
{
  if (!open_process (self->profiles, invocation, invocation->files[0], error) ||
      (self->baseline_path != NULL &&
       !open_process (self->baselines, invocation, self->baseline_path, error)) ||
      !open_siblings (self->profiles, invocation, invocation->files[0], error) ||
      !open_siblings (self->baselines, invocation, self->baseline_path, error))
    return FALSE;

  for (guint i = 0; i < self->profiles->len; i++)
    {
      MoraineProfile *profile = self->profiles->pdata[i];
      Process process = { self, invocation, profile,
                          moraine_sight_find (profile, invocation->rules,
                                              self->profiles->len == 1) };

      process.baseline = self->baselines->len > 0 ? find_baseline (&process) : NULL;
      if (!measure_process (&process, error))
        return FALSE;
    }
  return check_matches (self, error);
}
