#include "analysis/findings/outcome.h"

#include "analysis/findings/comparison.h"
#include "analysis/owners/name.h"
#include "analysis/owners/sites.h"
#include "model/maths.h"

/* An owner has not stopped if it still rises, at the end, by this share of its earlier gain. */
#define STILL_RISING 0.02

/* Its growth has moved if what else grows has gained this share of it. */
#define MOVED 0.25

/* An owner allocates more or less from these shares of its own count, and of the whole. */
#define CHANGE_OF_OWN 0.1
#define CHANGE_OF_ALL 0.01

#define TOO_SHORT 0.1 /* of the earlier run's length */

/* Among several lines of one function, one that grows is taken for the same line. So is any growth
 * without a name for any other. */
static MoraineGrowth
find_same (MoraineSites *across_runs, const GArray *growths, const MoraineGrowth *growth)
{
  const MoraineGrowth *same = moraine_growth_look_up (growths, growth->name);
  guint32 lasting = moraine_sites_find_name (across_runs, growth->name);

  for (guint i = 0; same == NULL && i < growths->len; i++)
    {
      const MoraineGrowth *other = &g_array_index (growths, MoraineGrowth, i);

      if (growth->kind != MORAINE_GROWTH_OF_OWNER
              ? other->kind != MORAINE_GROWTH_OF_OWNER
              : moraine_sites_find_name (across_runs, other->name) == lasting)
        same = other;
    }
  return same != NULL ? *same : (MoraineGrowth){ growth->name, growth->kind };
}

static int
compare_kinds (gconstpointer a, gconstpointer b)
{
  return MORAINE_COMPARE (((const MoraineTurn *) a)->kind, ((const MoraineTurn *) b)->kind);
}

static guint64
get_end (const MoraineTimeline *timeline)
{
  return timeline->totals[timeline->n_trees > 0 ? moraine_growth_find_end (timeline)
                                                : timeline->n_snapshots - 1];
}

static double
get_length_ratio (const MoraineOutcome *self)
{
  return moraine_comparison_get_length_ratio (self->baseline->profile->timeline,
                                              self->analysis->profile->timeline);
}

/* The most that the new run's threshold can hide in one place, at its end. */
static double
get_unseen (const MoraineOutcome *self)
{
  const MoraineProfile *profile = self->analysis->profile;
  guint tree = moraine_timeline_count_trees_before (profile->timeline,
                                                    moraine_growth_find_end (profile->timeline));

  return MIN (profile->run.threshold / 100 * (double) self->end,
              (double) self->analysis->owner_table->rows[tree].below_threshold);
}

/* What the new run has gained beyond the earlier one, in all that has this trend. */
static double
add_up_new_gains (const MoraineOutcome *self, const GArray *growth, MoraineSites *across_runs,
                  MoraineTrend trend)
{
  double sum = 0;

  for (guint i = 0; i < growth->len; i++)
    {
      const MoraineGrowth *after = &g_array_index (growth, MoraineGrowth, i);
      MoraineGrowth before;

      if (after->trend != trend)
        continue;
      before = find_same (across_runs, self->baseline_growth, after);
      sum += MAX (moraine_growth_get_gain (after) -
                      moraine_growth_get_gain (&before) * MAX (get_length_ratio (self), 1),
                  0);
    }
  return sum;
}

/* To find no growth is proof only if the new run would have shown it, there or elsewhere. */
static MoraineTurnKind
judge_ended (const MoraineOutcome *self, const MoraineTurn *turn, double begun, double in_doubt)
{
  const MoraineTimeline *timeline = self->analysis->profile->timeline;
  double ratio = get_length_ratio (self);
  double expected = moraine_growth_get_gain (&turn->before) * MIN (ratio, 1);

  if (ratio < TOO_SHORT)
    return MORAINE_TURN_UNKNOWN;
  /* A program that no longer allocates has few snapshots to judge, but its peak settles it. */
  if ((double) timeline->totals[timeline->peak] < STILL_RISING * expected)
    return MORAINE_TURN_STOPPED;
  if (turn->after.trend != MORAINE_TREND_LEVEL ||
      (turn->after.is_slight && moraine_growth_get_gain (&turn->after) >= STILL_RISING * expected))
    return MORAINE_TURN_UNKNOWN;
  if (begun >= MOVED * expected)
    return MORAINE_TURN_MOVED;
  return timeline->n_trees > 3 && expected > get_unseen (self) && in_doubt < MOVED * expected
             ? MORAINE_TURN_STOPPED
             : MORAINE_TURN_UNKNOWN;
}

/* In a small program growth is measured against the peak, so a fix that lowers the peak brings
 * small growth to light. */
static MoraineTurnKind
judge_growing (const MoraineOutcome *self, const MoraineTurn *turn)
{
  if (turn->before.trend != MORAINE_TREND_LEVEL)
    return MORAINE_TURN_GOES_ON;
  return moraine_growth_get_gain (&turn->after) <
                 moraine_growth_get_least_gain (self->baseline->profile->timeline)
             ? MORAINE_TURN_SLIGHT
             : MORAINE_TURN_BEGAN;
}

/* A rebuilt program may have another name, but not other functions as well. */
static gboolean
are_different_programs (const MoraineOutcome *self)
{
  g_autofree char *before = moraine_run_get_program (self->baseline->profile->run.command);
  g_autofree char *after = moraine_run_get_program (self->analysis->profile->run.command);

  if (*before == '\0' || *after == '\0' || g_str_equal (before, after))
    return FALSE;
  for (guint i = 0; i < self->analysis->ranking->len; i++)
    {
      const char *name = moraine_analysis_get_ranked (self->analysis, i);

      if (!g_str_equal (name, "main") && !moraine_name_is_group (name) &&
          moraine_analysis_has_owner (self->baseline, name))
        return FALSE;
    }
  return TRUE;
}

static void
add_turn (MoraineOutcome *self, MoraineTurn turn)
{
  turn.name = turn.after.name;
  turn.old_amount = turn.before.to_bytes;
  turn.new_amount = turn.after.to_bytes;
  g_array_append_val (self->turns, turn);
}

static void
find_turns (MoraineOutcome *self, const GArray *growth, MoraineSites *sites)
{
  double begun = add_up_new_gains (self, growth, sites, MORAINE_TREND_GROWING);
  double in_doubt = add_up_new_gains (self, growth, sites, MORAINE_TREND_UNKNOWN);

  for (guint i = 0; i < moraine_growth_count (growth, MORAINE_TREND_GROWING); i++)
    {
      const MoraineGrowth *after = &g_array_index (growth, MoraineGrowth, i);
      MoraineTurn turn = { .before = find_same (sites, self->baseline_growth, after),
                           .after = *after };

      turn.kind = judge_growing (self, &turn);
      add_turn (self, turn);
    }
  for (guint i = 0; i < moraine_growth_count (self->baseline_growth, MORAINE_TREND_GROWING); i++)
    {
      const MoraineGrowth *before = &g_array_index (self->baseline_growth, MoraineGrowth, i);
      MoraineTurn turn = { .before = *before, .after = find_same (sites, growth, before) };

      turn.kind = judge_ended (self, &turn, begun, in_doubt);
      if (turn.after.trend != MORAINE_TREND_GROWING)
        add_turn (self, turn);
    }
  g_array_sort (self->turns, compare_kinds);
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  const MoraineTurn *first = a;
  const MoraineTurn *second = b;

  return first->kind != second->kind
             ? compare_kinds (a, b)
             : MORAINE_COMPARE (ABS ((gint64) (second->new_amount - second->old_amount)),
                                ABS ((gint64) (first->new_amount - first->old_amount)));
}

/* Adds what each owner has come to in the end, under its name across runs. */
static void
add_totals (GArray *turns, const MoraineAnalysis *analysis, gboolean is_new, MoraineSites *sites)
{
  const MoraineOwnerTable *table = analysis->owner_table;
  const MoraineOwnerTableRow *last = &table->rows[table->n_rows - 1];

  for (const MoraineOwnerBytes *at = last->entries; at < last->entries + last->n_entries; at++)
    {
      const char *name = moraine_strings_get (table->owners, at->owner);
      guint32 lasting = moraine_sites_find_name (sites, name);
      MoraineTurn *turn = &g_array_index (g_array_set_size (turns, MAX (turns->len, lasting + 1)),
                                          MoraineTurn, lasting);

      turn->name = name;
      *(is_new ? &turn->new_amount : &turn->old_amount) += at->bytes;
    }
}

static void
find_changes (MoraineOutcome *self, MoraineSites *across_runs)
{
  g_autoptr (GArray) all = g_array_new (FALSE, TRUE, sizeof (MoraineTurn));
  double least = MAX (CHANGE_OF_ALL * (double) MAX (self->baseline_end, self->end), 1);

  add_totals (all, self->baseline, FALSE, across_runs);
  add_totals (all, self->analysis, TRUE, across_runs);
  for (guint i = 0; i < all->len; i++)
    {
      MoraineTurn *turn = &g_array_index (all, MoraineTurn, i);
      double high = (double) MAX (turn->old_amount, turn->new_amount);

      turn->kind = turn->new_amount > turn->old_amount ? MORAINE_TURN_MORE : MORAINE_TURN_LESS;
      if (high - (double) MIN (turn->old_amount, turn->new_amount) >=
          MAX (least, CHANGE_OF_OWN * high))
        g_array_append_val (self->turns, *turn);
    }
  g_array_sort (self->turns, compare_changes);
}

MoraineOutcome *
moraine_outcome_new (MoraineAnalysis *baseline, MoraineAnalysis *analysis)
{
  MoraineOutcome *self = g_atomic_rc_box_new0 (MoraineOutcome);
  gboolean is_in_use = analysis->profile->timeline->measure == MORAINE_MEASURE_BYTES;
  g_autoptr (GArray) growth = moraine_growth_find (analysis);
  g_auto (MoraineSites) sites = { 0 };

  self->baseline = moraine_analysis_ref (baseline);
  self->analysis = moraine_analysis_ref (analysis);
  self->baseline_growth = moraine_growth_find (baseline);
  self->turns = g_array_new (FALSE, FALSE, sizeof (MoraineTurn));
  self->is_uncertain = moraine_growth_is_uncertain (baseline, self->baseline_growth) ||
                       moraine_growth_is_uncertain (analysis, growth);
  self->baseline_end = get_end (baseline->profile->timeline);
  self->end = get_end (analysis->profile->timeline);
  self->are_different_programs = are_different_programs (self);
  moraine_sites_init (
      &sites,
      &(MoraineSiteOptions){ analysis->rules, &analysis->profile->run, .across_runs = TRUE }, NULL);
  if (!self->are_different_programs && is_in_use)
    find_turns (self, growth, &sites);
  else if (!self->are_different_programs)
    find_changes (self, &sites);
  return self;
}

MoraineOutcome *
moraine_outcome_new_for_ranges (MoraineAnalysis *baseline, MoraineRange range_before,
                                MoraineAnalysis *analysis, MoraineRange range)
{
  g_autoptr (MoraineAnalysis) before = moraine_analysis_crop (baseline, range_before);
  g_autoptr (MoraineAnalysis) after = moraine_analysis_crop (analysis, range);

  return moraine_outcome_new (before, after);
}

gboolean
moraine_outcome_is_fixed (const MoraineOutcome *self)
{
  for (guint i = 0; i < self->turns->len; i++)
    if (g_array_index (self->turns, MoraineTurn, i).kind !=
        (moraine_outcome_get_measure (self) == MORAINE_MEASURE_BYTES ? MORAINE_TURN_STOPPED
                                                                     : MORAINE_TURN_LESS))
      return FALSE;
  return self->turns->len > 0;
}

static void
clear (gpointer data)
{
  MoraineOutcome *self = data;

  g_array_unref (self->turns);
  g_array_unref (self->baseline_growth);
  moraine_analysis_unref (self->analysis);
  moraine_analysis_unref (self->baseline);
}

MORAINE_DEFINE_REFERENCES (MoraineOutcome, moraine_outcome, clear)
