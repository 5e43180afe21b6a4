#include "analysis/findings/delta.h"

#include "analysis/findings/outcome-words.h"

/* Shares of the earlier run's peak. Massif's own peak may be 1% off in each run. */
#define KEPT 0.001
#define NOTICED 0.01
#define NOTICED_OF_PEAK 0.025
#define MUCH 0.05

/* And of an owner, whose largest size may lie between two snapshots. */
#define NOTICED_OF_OWN 0.05

#define MAX_NAMED 2
#define NAME_ROOM 32

static const MoraineTurn *
find_turn (const MoraineOutcome *outcome, const char *name)
{
  for (const MoraineTurn *turn = (MoraineTurn *) outcome->turns->data;
       turn < (MoraineTurn *) outcome->turns->data + outcome->turns->len; turn++)
    if ((turn->kind == MORAINE_TURN_BEGAN || turn->kind == MORAINE_TURN_STOPPED) &&
        g_str_equal (turn->name, name))
      return turn;
  return NULL;
}

static char *
describe_owner (const MoraineOwnerPair *pair, const MoraineTurn *turn)
{
  g_autofree char *name = moraine_name_display_briefly (pair->name, NAME_ROOM);
  g_autofree char *change =
      moraine_format_change (MORAINE_MEASURE_BYTES, moraine_owner_pair_get_change (pair));

  if (turn == NULL)
    return g_strconcat (name, " ", change, NULL);
  return g_strdup_printf (turn->kind == MORAINE_TURN_BEGAN
                              /* Translators: a function, and a change in size */
                              ? _ ("%s %s, and it began to grow")
                              /* Translators: a function, and a change in size */
                              : _ ("%s %s, and it stopped growing"),
                          name, change);
}

static char *
describe (const MoraineDelta *self, const MoraineOutcome *outcome, double peak)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; i < outcome->owners->len; i++)
    {
      const MoraineOwnerPair *pair = &g_array_index (outcome->owners, MoraineOwnerPair, i);
      const MoraineTurn *turn = find_turn (outcome, pair->name);

      if (turn != NULL || (parts->len < MAX_NAMED &&
                           (double) ABS (pair->sure) >
                               MAX (NOTICED * peak, NOTICED_OF_OWN * (double) pair->before)))
        g_ptr_array_add (parts, describe_owner (pair, turn));
    }
  if ((double) ABS (self->peak_change) > NOTICED_OF_PEAK * peak)
    g_ptr_array_add (parts, g_strdup_printf (
                                /* Translators: a sign, and a percentage */
                                _ ("peak %s%.0f%%"), self->peak_change > 0 ? "+" : "−",
                                100 * (double) ABS (self->peak_change) / MAX (peak, 1)));
  if (parts->len == 0 || outcome->lead == MORAINE_LEAD_LEFT ||
      outcome->lead == MORAINE_LEAD_ALLOCATIONS)
    g_ptr_array_add (parts, moraine_outcome_words_for_lead (outcome));
  if (outcome->hitch != MORAINE_HITCH_NONE)
    g_ptr_array_add (parts, g_strdup (moraine_outcome_words_for_hitch (outcome)));
  return g_strjoinv (", ", (GStrv) parts->pdata);
}

/* One owner's rise counts, whatever the others have saved. */
static int
weigh (const MoraineOutcome *outcome, double peak, gint64 peak_change)
{
  int weight = moraine_outcome_weigh (outcome);

  if (outcome->hitch != MORAINE_HITCH_NONE)
    return weight;
  for (guint i = 0; i < outcome->owners->len; i++)
    if ((double) g_array_index (outcome->owners, MoraineOwnerPair, i).sure > MUCH * peak)
      return -1;
  return weight == 0 && (double) peak_change < -MUCH * peak ? 1 : weight;
}

MoraineDelta *
moraine_delta_new (MoraineAnalysis *baseline, MoraineAnalysis *analysis)
{
  MoraineDelta *self = g_atomic_rc_box_new0 (MoraineDelta);
  g_autoptr (MoraineOutcome) outcome =
      moraine_outcome_new (baseline != NULL ? baseline : analysis, analysis);
  guint64 before;
  guint64 after;

  moraine_outcome_get_figures (outcome, MORAINE_LEAD_PEAK, &before, &after);
  *self = (MoraineDelta){ baseline != NULL,
                          (gint64) (after - before),
                          g_array_new (FALSE, FALSE, sizeof (MoraineOwnerPair)),
                          g_array_new (FALSE, FALSE, sizeof (MoraineTurn)),
                          .weight = weigh (outcome, (double) before, (gint64) (after - before)),
                          g_string_chunk_new (256) };
  self->words = baseline != NULL ? describe (self, outcome, (double) before) : g_strdup ("");
  for (guint i = 0; i < outcome->owners->len; i++)
    {
      MoraineOwnerPair pair = g_array_index (outcome->owners, MoraineOwnerPair, i);

      if ((double) MAX (pair.before, pair.after) < KEPT * (double) before)
        continue;
      pair.lasting_name = NULL;
      pair.name = g_string_chunk_insert (self->names, pair.name);
      g_array_append_val (self->owners, pair);
    }
  for (guint i = 0; baseline != NULL && i < outcome->turns->len; i++)
    {
      const MoraineTurn *turn = &g_array_index (outcome->turns, MoraineTurn, i);
      MoraineTurn kept = { turn->kind, g_string_chunk_insert (self->names, turn->name) };

      g_array_append_val (self->turns, kept);
    }
  return self;
}

static void
clear (gpointer data)
{
  MoraineDelta *self = data;

  g_array_unref (self->owners);
  g_array_unref (self->turns);
  g_free (self->words);
  g_string_chunk_free (self->names);
}

MORAINE_DEFINE_REFERENCES (MoraineDelta, moraine_delta, clear)
