#include "analysis/findings/outcome.h"

#include "analysis/findings/comparison.h"
#include "analysis/findings/left.h"
#include "analysis/owners/name.h"
#include "model/maths.h"

/* After as much work, a run holds far less if it lacks this share of what the other has gained. */
#define FAR_LESS 0.5

/* An owner that may still be rising has stopped only if it gains less than this share of that. */
#define STILL_RISING 0.05

/* A peak, a count or what is left has surely changed by this share. */
#define SURE_CHANGE 0.05

/* A run is shorter with less than this share of the other's work. It is then hardly lower with more
 * than this share of what the other had by then. */
#define NEARLY 0.8

/* Its growth has moved if what else grows has gained this share of it. */
#define MOVED 0.25

/* An owner allocates more or less from these shares of its own count, and of the whole. */
#define CHANGE_OF_OWN 0.1
#define CHANGE_OF_ALL 0.01

const char *const moraine_turn_names[] = { "began",  "stopped", "goes-on", "unknown",
                                           "slight", "moved",   "more",    "less" };

/* Among several lines of one function, one that grows is taken for the same line. So is any growth
 * without a name for any other. A total that does not grow has no row, but is known at the run's
 * @end. */
static MoraineGrowth
find_same (MorainePairs *pairs, const GArray *growths, guint64 end, const MoraineGrowth *growth)
{
  const MoraineGrowth *same = moraine_growth_look_up (growths, growth->name);
  guint32 lasting = moraine_pairs_identify (pairs, growth->name);

  for (guint i = 0; same == NULL && i < growths->len; i++)
    {
      const MoraineGrowth *other = &g_array_index (growths, MoraineGrowth, i);

      if (growth->kind != MORAINE_GROWTH_OF_OWNER
              ? other->kind != MORAINE_GROWTH_OF_OWNER
              : moraine_pairs_identify (pairs, other->name) == lasting)
        same = other;
    }
  if (same != NULL)
    return *same;
  return (MoraineGrowth){ growth->name, growth->kind,
                          .to_bytes = growth->kind == MORAINE_GROWTH_OF_TOTAL ? end : 0 };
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

/* A fix may save allocations, and then only the time tells. */
double
moraine_outcome_get_length_ratio (const MoraineOutcome *self)
{
  const MoraineProfile *before = self->baseline->profile;
  const MoraineProfile *after = self->analysis->profile;
  double in_time = moraine_comparison_get_length_ratio (before->timeline, after->timeline);
  double in_allocations;

  if (!before->run.has_counts || !after->run.has_counts)
    return in_time;
  in_allocations =
      (double) moraine_profile_get_total (after, MORAINE_MEASURE_ALLOCATIONS) /
      (double) MAX (moraine_profile_get_total (before, MORAINE_MEASURE_ALLOCATIONS), 1);
  return in_allocations < FAR_LESS ? MAX (in_allocations, MIN (in_time, 1)) : in_allocations;
}

/* Whether @other, in a run of @ratio times the work, holds far less than @growing had by then. */
static gboolean
holds_far_less (const MoraineGrowth *other, const MoraineGrowth *growing, double ratio)
{
  double gain = moraine_growth_get_gain (growing) * MIN (ratio, 1);

  return (double) other->to_bytes <= (double) growing->from_bytes + (1 - FAR_LESS) * gain;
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
add_up_new_gains (const MoraineOutcome *self, const GArray *growth, MorainePairs *pairs,
                  MoraineTrend trend)
{
  double sum = 0;

  for (guint i = 0; i < growth->len; i++)
    {
      const MoraineGrowth *after = &g_array_index (growth, MoraineGrowth, i);
      MoraineGrowth before;

      if (after->trend != trend)
        continue;
      before = find_same (pairs, self->baseline_growth, self->baseline_end, after);
      sum += MAX (moraine_growth_get_gain (after) -
                      moraine_growth_get_gain (&before) *
                          MAX (moraine_outcome_get_length_ratio (self), 1),
                  0);
    }
  return sum;
}

/* To find no growth is proof only if the new run would have shown it, there or elsewhere. */
static MoraineTurnKind
judge_ended (const MoraineOutcome *self, const MoraineTurn *turn, double begun, double in_doubt)
{
  const MoraineTimeline *timeline = self->analysis->profile->timeline;
  double ratio = moraine_outcome_get_length_ratio (self);
  double expected = moraine_growth_get_gain (&turn->before) * MIN (ratio, 1);

  if (ratio < MORAINE_TOO_SHORT)
    return MORAINE_TURN_UNKNOWN;
  /* A program that no longer allocates has few snapshots to judge, but its peak settles it. */
  if ((double) timeline->totals[timeline->peak] < STILL_RISING * expected)
    return MORAINE_TURN_STOPPED;
  if (!holds_far_less (&turn->after, &turn->before, ratio))
    return turn->after.trend == MORAINE_TREND_LEVEL ? MORAINE_TURN_UNKNOWN : MORAINE_TURN_GOES_ON;
  if ((turn->after.trend != MORAINE_TREND_LEVEL || turn->after.is_slight) &&
      moraine_growth_get_gain (&turn->after) >= STILL_RISING * expected)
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
  double ratio = 1 / moraine_outcome_get_length_ratio (self);

  if (turn->before.trend == MORAINE_TREND_LEVEL &&
      moraine_growth_get_gain (&turn->after) <
          moraine_growth_get_least_gain (self->baseline->profile->timeline))
    return MORAINE_TURN_SLIGHT;
  return turn->before.trend != MORAINE_TREND_GROWING && ratio >= MORAINE_TOO_SHORT &&
                 holds_far_less (&turn->before, &turn->after, ratio)
             ? MORAINE_TURN_BEGAN
             : MORAINE_TURN_GOES_ON;
}

/* A rebuilt program may have another name, but not other functions as well. */
gboolean
moraine_outcome_are_different_programs (const MoraineAnalysis *baseline,
                                        const MoraineAnalysis *analysis)
{
  g_autofree char *before = moraine_run_get_program (baseline->profile->run.command);
  g_autofree char *after = moraine_run_get_program (analysis->profile->run.command);

  if (*before == '\0' || *after == '\0' || g_str_equal (before, after))
    return FALSE;
  for (guint i = 0; i < analysis->ranking->len; i++)
    {
      const char *name = moraine_analysis_get_ranked (analysis, i);

      if (!g_str_equal (name, "main") && !moraine_name_is_group (name) &&
          moraine_analysis_has_owner (baseline, name))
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
find_turns (MoraineOutcome *self, const GArray *growth, MorainePairs *pairs)
{
  double begun = add_up_new_gains (self, growth, pairs, MORAINE_TREND_GROWING);
  double in_doubt = add_up_new_gains (self, growth, pairs, MORAINE_TREND_UNKNOWN);

  for (guint i = 0; i < growth->len - moraine_growth_count (growth, MORAINE_TREND_LEVEL); i++)
    {
      const MoraineGrowth *after = &g_array_index (growth, MoraineGrowth, i);
      MoraineTurn turn = { .before =
                               find_same (pairs, self->baseline_growth, self->baseline_end, after),
                           .after = *after };

      turn.kind = judge_growing (self, &turn);
      if (after->trend == MORAINE_TREND_GROWING)
        add_turn (self, turn);
      else
        self->may_have_begun |=
            turn.kind == MORAINE_TURN_BEGAN || self->analysis->profile->timeline->n_trees <= 3;
    }
  for (guint i = 0; i < self->baseline_growth->len -
                            moraine_growth_count (self->baseline_growth, MORAINE_TREND_LEVEL);
       i++)
    {
      const MoraineGrowth *before = &g_array_index (self->baseline_growth, MoraineGrowth, i);
      MoraineTurn turn = { .before = *before,
                           .after = find_same (pairs, growth, self->end, before) };

      turn.kind = judge_ended (self, &turn, begun, in_doubt);
      /* A rise that was in doubt is settled if it has gone. */
      if (turn.after.trend != MORAINE_TREND_GROWING &&
          (before->trend == MORAINE_TREND_GROWING ||
           (turn.kind == MORAINE_TURN_STOPPED && before->kind == MORAINE_GROWTH_OF_OWNER &&
            (double) turn.after.to_bytes <
                MOVED * moraine_growth_get_gain (before) + (double) before->from_bytes)))
        add_turn (self, turn);
    }
  g_array_sort (self->turns, compare_kinds);
}

/* What is counted from the start is largest in the end. */
static void
find_changes (MoraineOutcome *self)
{
  guint64 before;
  guint64 after;

  moraine_outcome_get_figures (self, MORAINE_LEAD_PEAK, &before, &after);
  for (guint i = 0; i < self->owners->len; i++)
    {
      const MoraineOwnerPair *pair = &g_array_index (self->owners, MoraineOwnerPair, i);
      MoraineTurn turn = { pair->after > pair->before ? MORAINE_TURN_MORE : MORAINE_TURN_LESS,
                           pair->name, pair->before, pair->after };

      if ((double) ABS (moraine_owner_pair_get_change (pair)) >=
          MAX (CHANGE_OF_ALL * (double) MAX (before, after),
               CHANGE_OF_OWN * (double) MAX (pair->before, pair->after)))
        g_array_append_val (self->turns, turn);
    }
  g_array_sort (self->turns, compare_kinds);
}

void
moraine_outcome_get_figures (const MoraineOutcome *self, MoraineLead lead, guint64 *before,
                             guint64 *after)
{
  const MoraineProfile *profiles[] = { self->baseline->profile, self->analysis->profile };
  guint64 lefts[] = { self->baseline_left, self->left };
  guint64 *figures[] = { before, after };
  const MoraineOwnerPair *first = (const MoraineOwnerPair *) self->owners->data;

  for (guint i = 0; i < G_N_ELEMENTS (profiles); i++)
    if (lead == MORAINE_LEAD_OWNER)
      *figures[i] = i == 0 ? first->before : first->after;
    else if (lead == MORAINE_LEAD_LEFT)
      *figures[i] = lefts[i];
    else if (lead != MORAINE_LEAD_ALLOCATIONS)
      *figures[i] = profiles[i]->timeline->totals[profiles[i]->timeline->peak];
    else
      *figures[i] = profiles[0]->run.has_counts && profiles[1]->run.has_counts
                        ? moraine_profile_get_total (profiles[i], MORAINE_MEASURE_ALLOCATIONS)
                        : 0;
}

/* The share by which a figure has changed, if that is sure; or 0. Sets @amount. */
static double
measure_change (const MoraineOutcome *self, MoraineLead lead, double *amount)
{
  guint64 before;
  guint64 after;

  moraine_outcome_get_figures (self, lead, &before, &after);
  *amount = (double) (MAX (before, after) - MIN (before, after));
  return *amount > SURE_CHANGE * (double) MAX (before, after)
             ? *amount / (double) MAX (before, after)
             : 0;
}

/* Such a turn says no more than a change of the peak does. */
static gboolean
is_of_total (const MoraineTurn *turn)
{
  return g_str_equal (turn->name, MORAINE_NAME_TOTAL) && turn->kind == MORAINE_TURN_STOPPED;
}

static gboolean
is_change (MoraineTurnKind kind)
{
  return kind != MORAINE_TURN_GOES_ON && kind != MORAINE_TURN_UNKNOWN &&
         kind != MORAINE_TURN_SLIGHT;
}

/* Whether an owner's own largest size has changed by much, beside the peak. Between few trees, a
 * spike may be missed. */
static gboolean
has_sure_owner (const MoraineOutcome *self)
{
  const MoraineProfile *before = self->baseline->profile;
  const MoraineProfile *after = self->analysis->profile;
  gint64 change = g_array_index (self->owners, MoraineOwnerPair, 0).sure;
  const MoraineTimeline *lower = change > 0 ? before->timeline : after->timeline;

  return !self->are_different_programs && self->has_exact_owners &&
         !moraine_measure_accumulates (moraine_outcome_get_measure (self)) &&
         2 * lower->n_trees > lower->n_snapshots &&
         (double) ABS (change) >
             SURE_CHANGE * (double) before->timeline->totals[before->timeline->peak];
}

/* Growth leads unless the peak has moved by far more than it explains. */
static MoraineLead
choose_lead (const MoraineOutcome *self)
{
  MoraineLead lead = MORAINE_LEAD_NOTHING;
  double of_turns = 0;
  double most = 0;
  double amount;

  for (guint i = 0; i < self->turns->len; i++)
    {
      const MoraineTurn *turn = &g_array_index (self->turns, MoraineTurn, i);

      if (is_change (turn->kind) &&
          (!is_of_total (turn) || measure_change (self, MORAINE_LEAD_PEAK, &amount) == 0))
        of_turns += 1 + (double) (MAX (turn->old_amount, turn->new_amount) -
                                  MIN (turn->old_amount, turn->new_amount));
    }
  if (of_turns > 0 &&
      (measure_change (self, MORAINE_LEAD_PEAK, &amount) == 0 || 2 * of_turns >= amount ||
       moraine_measure_accumulates (moraine_outcome_get_measure (self))))
    return MORAINE_LEAD_TURNS;
  for (MoraineLead other = MORAINE_LEAD_PEAK; other <= MORAINE_LEAD_ALLOCATIONS; other++)
    {
      /* The peak is what most people ask about. */
      double share = measure_change (self, other, &amount) * (other == MORAINE_LEAD_PEAK ? 4 : 1);

      if (share > most &&
          (other != MORAINE_LEAD_LEFT ||
           amount >= moraine_growth_get_least_gain (self->baseline->profile->timeline)))
        {
          most = share;
          lead = other;
        }
      if (moraine_measure_accumulates (moraine_outcome_get_measure (self)))
        break;
    }
  return lead == MORAINE_LEAD_NOTHING && self->owners->len > 0 && has_sure_owner (self)
             ? MORAINE_LEAD_OWNER
             : lead;
}

static MoraineHitch
find_hitch (const MoraineOutcome *self)
{
  const MoraineProfile *runs[] = { self->baseline->profile, self->analysis->profile };
  double ratio = moraine_outcome_get_length_ratio (self);
  guint64 figures[2];
  const MoraineTimeline *other;
  MoraineRange part;
  guint lower;

  if (self->lead == MORAINE_LEAD_NOTHING || self->lead == MORAINE_LEAD_TURNS)
    return MORAINE_HITCH_NONE;
  moraine_outcome_get_figures (self, self->lead, &figures[0], &figures[1]);
  lower = figures[1] < figures[0];
  if (runs[lower]->run.blind_spots & MORAINE_BLIND_ABOUT_THE_END)
    return MORAINE_HITCH_NO_END;

  ratio = lower == 1 ? ratio : 1 / ratio;
  other = runs[1 - lower]->timeline;
  part = moraine_timeline_get_extent (other);
  part.to = part.from + ratio * (part.to - part.from);
  return self->lead == MORAINE_LEAD_PEAK && ratio < NEARLY &&
                 (double) figures[lower] >
                     NEARLY * (double) other->totals[moraine_timeline_find_highest (other, part)]
             ? MORAINE_HITCH_SHORTER
             : MORAINE_HITCH_NONE;
}

static void
measure_left (MoraineOutcome *self)
{
  MoraineAnalysis *runs[] = { self->baseline, self->analysis };
  guint64 *figures[] = { &self->baseline_left, &self->left };

  self->has_left = runs[0]->profile->run.end == MORAINE_END_EXIT &&
                   runs[1]->profile->run.end == MORAINE_END_EXIT;
  for (guint i = 0; self->has_left && i < G_N_ELEMENTS (runs); i++)
    {
      g_autoptr (MoraineLeft) left = moraine_left_measure (runs[i]->profile, runs[i]->rules, NULL);

      *figures[i] = left->bytes;
    }
}

int
moraine_outcome_weigh (const MoraineOutcome *self)
{
  guint64 before;
  guint64 after;

  for (guint i = 0; i < self->turns->len; i++)
    if (g_array_index (self->turns, MoraineTurn, i).kind == MORAINE_TURN_BEGAN ||
        g_array_index (self->turns, MoraineTurn, i).kind == MORAINE_TURN_MORE)
      return -1;
  if (self->lead == MORAINE_LEAD_NOTHING || self->lead == MORAINE_LEAD_TURNS)
    return moraine_outcome_is_fixed (self);
  moraine_outcome_get_figures (self, self->lead, &before, &after);
  return self->hitch == MORAINE_HITCH_NONE ? MORAINE_COMPARE (before, after) : 0;
}

static MoraineOutcome *
compare (MoraineAnalysis *baseline, MoraineAnalysis *analysis, gboolean with_events)
{
  MoraineOutcome *self = g_atomic_rc_box_new0 (MoraineOutcome);
  gboolean is_in_use = analysis->profile->timeline->measure == MORAINE_MEASURE_BYTES;
  g_autoptr (GArray) growth = moraine_growth_find (analysis);
  g_auto (MorainePairs) pairs = { 0 };

  self->baseline = moraine_analysis_ref (baseline);
  self->analysis = moraine_analysis_ref (analysis);
  self->baseline_growth = moraine_growth_find (baseline);
  self->turns = g_array_new (FALSE, FALSE, sizeof (MoraineTurn));
  self->is_uncertain =
      moraine_growth_is_uncertain (self->baseline_growth) || moraine_growth_is_uncertain (growth);
  self->baseline_end = get_end (baseline->profile->timeline);
  self->end = get_end (analysis->profile->timeline);
  self->are_different_programs = moraine_outcome_are_different_programs (baseline, analysis);
  moraine_pairs_init (&pairs, (const MoraineAnalysis *[]){ baseline, analysis },
                      (const GArray *[]){ self->baseline_growth, growth }, with_events);
  self->lasting_names = moraine_strings_ref (pairs.sites.strings);
  self->has_exact_owners = pairs.is_exact;
  self->owners = g_array_ref (pairs.owners);
  if (!self->are_different_programs && is_in_use)
    find_turns (self, growth, &pairs);
  else if (!self->are_different_programs)
    find_changes (self);
  measure_left (self);
  self->lead = choose_lead (self);
  self->hitch = find_hitch (self);
  for (guint i = self->turns->len; self->lead == MORAINE_LEAD_PEAK && i-- > 0;)
    if (is_of_total (&g_array_index (self->turns, MoraineTurn, i)))
      g_array_remove_index (self->turns, i);
  return self;
}

MoraineOutcome *
moraine_outcome_new (MoraineAnalysis *baseline, MoraineAnalysis *analysis)
{
  return compare (baseline, analysis, TRUE);
}

MoraineOutcome *
moraine_outcome_new_for_ranges (MoraineAnalysis *baseline, MoraineRange range_before,
                                MoraineAnalysis *analysis, MoraineRange range)
{
  g_autoptr (MoraineAnalysis) before = moraine_analysis_crop (baseline, range_before);
  g_autoptr (MoraineAnalysis) after = moraine_analysis_crop (analysis, range);

  return compare (before, after, FALSE);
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
  g_array_unref (self->owners);
  moraine_strings_unref (self->lasting_names);
  g_array_unref (self->baseline_growth);
  moraine_analysis_unref (self->analysis);
  moraine_analysis_unref (self->baseline);
}

MORAINE_DEFINE_REFERENCES (MoraineOutcome, moraine_outcome, clear)
