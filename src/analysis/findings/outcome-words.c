#include "analysis/findings/outcome-words.h"

#include <math.h>

#include "analysis/findings/comparison.h"
#include "analysis/owners/name.h"

#define NAME_ROOM 40
#define MAX_NAMED 3
#define SIMILAR_LENGTH 1.5
#define OTHER_PHASE 0.15 /* of the run */

static const MoraineTurnKind kinds[MORAINE_N_TURNS] = {
  MORAINE_TURN_BEGAN, MORAINE_TURN_MOVED,   MORAINE_TURN_STOPPED, MORAINE_TURN_MORE,
  MORAINE_TURN_LESS,  MORAINE_TURN_GOES_ON, MORAINE_TURN_UNKNOWN, MORAINE_TURN_SLIGHT,
};

const char *
moraine_outcome_words_for_kind (MoraineTurnKind kind)
{
  static const char *const words[] = { N_ ("Began to grow"),  N_ ("Stopped growing"),
                                       N_ ("Still growing"),  N_ ("May still be growing"),
                                       N_ ("Slight growth"),  N_ ("Moved elsewhere"),
                                       N_ ("Allocates more"), N_ ("Allocates less") };

  return _ (words[kind]);
}

static char *
describe_share (guint64 before, guint64 after)
{
  if (before == 0)
    /* Translators: in place of a percentage, as in "Peak up from nothing" */
    return g_strdup (after > 0 ? _ ("from nothing") : "0%");
  return g_strdup_printf ("%.0f%%", 100 * fabs ((double) after / (double) before - 1));
}

static char *
describe_floor (const MoraineGrowth *growth, gboolean is_in_doubt)
{
  g_autofree char *from = moraine_format_size (growth->from_bytes);
  g_autofree char *to = moraine_format_size (growth->to_bytes);

  if (growth->trend == MORAINE_TREND_GROWING)
    /* Translators: of a function's memory in one run; two sizes */
    return g_strdup_printf (_ ("grew from %s to %s"), from, to);
  if (is_in_doubt || growth->trend == MORAINE_TREND_UNKNOWN)
    /* Translators: of a function's memory in one run */
    return g_strdup_printf (_ ("ended at %s, and may be growing"), to);
  /* Translators: of a function's memory in one run */
  return g_strdup_printf (_ ("stayed at %s"), to);
}

char *
moraine_outcome_words_for_turn (const MoraineTurn *turn, MoraineMeasure measure)
{
  g_autofree char *name = moraine_name_display_briefly (turn->name, NAME_ROOM);
  gboolean is_total = turn->kind >= MORAINE_TURN_MORE;
  g_autofree char *before = is_total ? moraine_format_amount (measure, turn->old_amount)
                                     : describe_floor (&turn->before, FALSE);
  g_autofree char *after = is_total
                               ? moraine_format_amount (measure, turn->new_amount)
                               : describe_floor (&turn->after, turn->kind == MORAINE_TURN_UNKNOWN);

  if (is_total)
    return g_strdup_printf ("%s: %s → %s", name, before, after);
  /* Translators: a function, and twice something like "stayed at 2 MiB" */
  return g_strdup_printf (_ ("%s, at its low points. Before: %s. After: %s."), name, before, after);
}

/* Returns whether there are any, and all are named. */
static gboolean
append_turns (GString *text, const MoraineOutcome *self, MoraineTurnKind kind, gboolean with_sizes)
{
  const GArray *turns = self->turns;
  MoraineMeasure measure = moraine_outcome_get_measure (self);
  guint n = 0;

  for (guint i = 0; i < turns->len; i++)
    {
      const MoraineTurn *turn = &g_array_index (turns, MoraineTurn, i);
      g_autofree char *name = moraine_name_display_briefly (turn->name, NAME_ROOM);
      g_autofree char *before = moraine_format_amount (measure, turn->old_amount);
      g_autofree char *after = moraine_format_amount (measure, turn->new_amount);

      if (turn->kind != kind || n++ >= MAX_NAMED)
        continue;
      if (n == 1)
        g_string_append_printf (text, "%s: ", moraine_outcome_words_for_kind (kind));
      g_string_append_printf (text, "%s%s", n > 1 ? ", " : "", name);
      if (with_sizes)
        g_string_append_printf (text, " (%s → %s)", before, after);
    }
  if (n > MAX_NAMED)
    g_string_append (text, ", … ");
  return n > 0 && n <= MAX_NAMED;
}

/* "Peak down 37%: 32.1 MiB → 20.1 MiB"; NULL if the turns lead. */
static char *
describe_figures (const MoraineOutcome *self)
{
  static const char *const formats[][2] = {
    /* Translators: a percentage, and two sizes */
    [MORAINE_LEAD_PEAK] = { N_ ("Peak down %s: %s → %s"),
                            /* Translators: a percentage, and two sizes */
                            N_ ("Peak up %s: %s → %s") },
    /* Translators: a percentage, and two sizes */
    [MORAINE_LEAD_LEFT] = { N_ ("Left at exit down %s: %s → %s"),
                            /* Translators: a percentage, and two sizes */
                            N_ ("Left at exit up %s: %s → %s") },
    /* Translators: a percentage, and two counts */
    [MORAINE_LEAD_ALLOCATIONS] = { N_ ("Allocations down %s: %s → %s"),
                                   /* Translators: a percentage, and two counts */
                                   N_ ("Allocations up %s: %s → %s") },
  };
  MoraineMeasure measure = self->lead == MORAINE_LEAD_ALLOCATIONS
                               ? MORAINE_MEASURE_ALLOCATIONS
                               : moraine_outcome_get_measure (self);
  g_autofree char *share = NULL;
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;
  guint64 before;
  guint64 after;

  if (self->lead == MORAINE_LEAD_TURNS || self->are_different_programs)
    return NULL;
  if (self->lead == MORAINE_LEAD_NOTHING)
    return g_strdup (_ ("No large change"));
  moraine_outcome_get_figures (self, self->lead, &before, &after);
  share = describe_share (before, after);
  from = moraine_format_amount (measure, before);
  to = moraine_format_amount (measure, after);
  if (self->lead == MORAINE_LEAD_OWNER)
    {
      g_autofree char *name = moraine_name_display_briefly (
          g_array_index (self->owners, MoraineOwnerPair, 0).name, NAME_ROOM);

      /* Translators: a function, and two sizes */
      return g_strdup_printf (_ ("%s at its largest: %s → %s"), name, from, to);
    }
  return g_strdup_printf (
      _ (formats[moraine_measure_accumulates (measure) ? MORAINE_LEAD_ALLOCATIONS : self->lead]
                [after > before]),
      share, from, to);
}

const char *
moraine_outcome_words_for_hitch (const MoraineOutcome *self)
{
  guint64 before;
  guint64 after;

  if (self->hitch == MORAINE_HITCH_NONE)
    return NULL;
  moraine_outcome_get_figures (self, self->lead, &before, &after);
  if (self->hitch == MORAINE_HITCH_NO_END)
    /* Translators: follows a change such as "Peak down 60%", after a comma */
    return after < before ? _ ("but the new run lacks its end")
                          : _ ("but the earlier run lacks its end");
  /* Translators: follows a change such as "Peak down 60%", after a comma */
  return after < before ? _ ("but the new run is shorter") : _ ("but the new run is longer");
}

static char *
describe_lead (const MoraineOutcome *self)
{
  g_autofree char *figures = describe_figures (self);

  return figures != NULL ? g_strjoin (", ", figures, moraine_outcome_words_for_hitch (self), NULL)
                         : NULL;
}

char *
moraine_outcome_words_for_lead (const MoraineOutcome *self)
{
  return self->lead == MORAINE_LEAD_TURNS ? moraine_outcome_words_in_brief (self)
                                          : describe_figures (self);
}

/* What has changed comes first, and of that the bad news, as the end may be cut off. */
char *
moraine_outcome_words_in_brief (const MoraineOutcome *self)
{
  g_autofree char *lead = describe_lead (self);
  GString *text;

  if (self->are_different_programs)
    return g_strdup (_ ("Different programs"));
  text = g_string_new (lead);
  g_string_append (text, lead != NULL ? ". " : "");
  for (guint i = 0; i < MORAINE_N_TURNS; i++)
    if (append_turns (text, self, kinds[i], FALSE))
      g_string_append (text, ". ");
  return g_string_free (
      g_string_truncate (text, text->len - (g_str_has_suffix (text->str, ". ") ? 2 : 1)), FALSE);
}

const char *
moraine_outcome_words_for_rest (const MoraineOutcome *self)
{
  if (self->are_different_programs)
    return _ ("These are different programs, so their growth is not compared.");
  if (moraine_outcome_get_measure (self) != MORAINE_MEASURE_BYTES)
    return self->turns->len == 0 ? _ ("No one owner allocates much more or less.") : "";
  if (self->turns->len == 0 &&
      moraine_growth_count (self->baseline_growth, MORAINE_TREND_GROWING) == 0)
    return self->is_uncertain ? _ ("The recordings cannot rule out growth.")
                              : _ ("Nothing is growing in either run.");
  if (self->turns->len > 0 && !moraine_outcome_is_fixed (self))
    return "";
  return self->is_uncertain ? _ ("The recordings cannot rule out other growth.")
                            : _ ("Nothing is growing now.");
}

char *
moraine_outcome_words_for_growth (const MoraineOutcome *self)
{
  g_autofree char *lead = describe_lead (self);
  GString *text = g_string_new (lead);

  g_string_append (text, lead != NULL ? ". " : "");
  for (guint i = 0; i < MORAINE_N_TURNS; i++)
    if (append_turns (text, self, kinds[i], TRUE))
      g_string_append (text, ". ");
  return g_strchomp (
      g_string_free (g_string_append (text, moraine_outcome_words_for_rest (self)), FALSE));
}

static char *
describe_move (MoraineMeasure measure, guint64 before, guint64 after)
{
  g_autofree char *from = moraine_format_amount (measure, before);
  g_autofree char *to = moraine_format_amount (measure, after);
  g_autofree char *change = moraine_format_change (measure, (gint64) (after - before));
  g_autofree char *share = describe_share (before, after);

  return g_strdup_printf ("%s → %s (%s, %s)", from, to, change, share);
}

static double
find_peak_share (const MoraineTimeline *timeline)
{
  MoraineRange run = moraine_timeline_get_extent (timeline);

  return (timeline->positions[timeline->peak] - run.from) / (run.to - run.from);
}

/* The owners that differ at two peaks need not have changed, if those are different moments. */
static void
append_phase (GString *text, const MoraineOutcome *self)
{
  double before = find_peak_share (self->baseline->profile->timeline);
  double after = find_peak_share (self->analysis->profile->timeline);

  if (self->lead == MORAINE_LEAD_PEAK && fabs (after - before) > OTHER_PHASE)
    g_string_append_printf (g_string_append_c (text, ' '),
                            /* Translators: two percentages */
                            _ ("The peak has moved to another phase, from %.0f%% of the run to "
                               "%.0f%%. So a function may differ between the peaks only because it "
                               "holds its memory at another time."),
                            100 * before, 100 * after);
}

char *
moraine_outcome_words_for_totals (const MoraineOutcome *self)
{
  const MoraineTimeline *before = self->baseline->profile->timeline;
  const MoraineTimeline *after = self->analysis->profile->timeline;
  g_autofree char *peak =
      describe_move (after->measure, before->totals[before->peak], after->totals[after->peak]);
  g_autofree char *end = describe_move (after->measure, self->baseline_end, self->end);
  g_autofree char *left = describe_move (MORAINE_MEASURE_BYTES, self->baseline_left, self->left);
  double ratio = moraine_outcome_get_length_ratio (self);
  GString *text = g_string_new (NULL);

  if (moraine_measure_accumulates (after->measure))
    g_string_append_printf (text, "%s: %s.", moraine_measure_get_title (after->measure), end);
  else
    /* Translators: each is like "2 MiB → 3 MiB (+1 MiB, 50%)" */
    g_string_append_printf (text, _ ("Peak %s. At the end, before the clean-up: %s."), peak, end);
  if (self->has_left && after->measure == MORAINE_MEASURE_BYTES)
    /* Translators: %s is like "2 MiB → 3 MiB (+1 MiB, 50%)" */
    g_string_append_printf (g_string_append_c (text, ' '), _ ("Left at exit: %s."), left);
  if (after->measure == MORAINE_MEASURE_BYTES)
    append_phase (text, self);
  if (MAX (ratio, 1 / ratio) > SIMILAR_LENGTH && !self->are_different_programs)
    g_string_append_printf (g_string_append_c (text, ' '),
                            ratio > 1 ? _ ("The new run is %.1f times as long.")
                                      : _ ("The earlier run is %.1f times as long."),
                            MAX (ratio, 1 / ratio));
  return g_string_free (text, FALSE);
}
