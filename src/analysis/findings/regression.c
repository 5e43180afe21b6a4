#include "analysis/findings/regression.h"

#include "analysis/findings/growth-words.h"
#include "analysis/findings/outcome-words.h"

/* The most that an owner without a name can have had. */
static gint64
measure_hidden (const MoraineAnalysis *analysis)
{
  const MoraineTimeline *timeline = analysis->profile->timeline;
  double most = 0;

  for (guint tree = 0; tree < timeline->n_trees; tree++)
    most = MAX (most, MIN ((double) analysis->owner_table->rows[tree].below_threshold,
                           analysis->profile->run.threshold / 100 *
                               (double) timeline->totals[timeline->trees[tree]]));
  return (gint64) most;
}

static const char *
find_doubt (const MoraineOutcome *outcome)
{
  if (outcome->are_different_programs)
    return moraine_outcome_words_for_rest (outcome);
  if (outcome->baseline->profile->timeline->n_trees == 0 ||
      outcome->analysis->profile->timeline->n_trees == 0)
    return _ ("One of the runs has no tree, so only their totals can be compared.");
  return NULL;
}

/* An owner that the baseline lacks may have been below its threshold. */
MoraineBudget
moraine_regression_of_owners (const MoraineOutcome *outcome, gint64 limit)
{
  MoraineBudget budget = { g_strdup ("max-owner-increase"), limit, 0, MORAINE_NONE,
                           find_doubt (outcome) };
  gint64 hidden = measure_hidden (outcome->baseline);
  gboolean is_open = measure_hidden (outcome->analysis) > limit;
  const char *owner = NULL;
  const char *spike = NULL;

  if (budget.doubt == NULL && !outcome->has_exact_owners)
    budget.doubt = _ ("A pipe cannot be read again for the events between the snapshots. Give the "
                      "file by its name.");
  for (guint i = 0; budget.doubt == NULL && i < outcome->owners->len; i++)
    {
      const MoraineOwnerPair *pair = &g_array_index (outcome->owners, MoraineOwnerPair, i);
      gint64 rise = moraine_owner_pair_get_change (pair);

      if (pair->before == 0 && rise > limit && rise - hidden <= limit)
        {
          is_open = TRUE;
        }
      else if (rise > limit && pair->sure <= limit)
        {
          spike = pair->name;
        }
      else if (rise > budget.actual)
        {
          budget.actual = rise;
          owner = pair->name;
        }
    }
  budget.owner = g_strdup (spike != NULL && budget.actual <= limit ? spike : owner);
  if (spike != NULL)
    budget.doubt = _ ("One snapshot has caught a spike that the baseline’s may have missed. Record "
                      "both with heaptrack, or raise the budget.");
  if (is_open && budget.doubt == NULL)
    budget.doubt = moraine_blind_spots_describe (MORAINE_BLIND_THRESHOLD);
  return budget;
}

MoraineBudget
moraine_regression_of_growth (const MoraineOutcome *outcome)
{
  MoraineBudget budget = { g_strdup ("no-new-growth"), 0, 0, MORAINE_NONE, find_doubt (outcome) };
  double ratio = moraine_outcome_get_length_ratio (outcome);

  for (guint i = 0; i < outcome->turns->len; i++)
    {
      const MoraineTurn *turn = &g_array_index (outcome->turns, MoraineTurn, i);

      if (turn->kind != MORAINE_TURN_BEGAN)
        continue;
      budget.actual += MAX ((gint64) moraine_growth_get_gain (&turn->after), 1);
      budget.owner = budget.owner != NULL ? budget.owner : g_strdup (turn->name);
    }
  if (budget.doubt == NULL && MIN (ratio, 1 / ratio) < MORAINE_TOO_SHORT)
    budget.doubt = _ ("One run has done ten times the work of the other. Give both the same.");
  if (budget.doubt == NULL && outcome->may_have_begun)
    budget.doubt = moraine_growth_words_for_doubt (outcome->analysis->profile);
  return budget;
}
