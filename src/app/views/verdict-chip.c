#include "app/views/verdict-chip.h"

#include "analysis/findings/growth-words.h"
#include "analysis/findings/headline.h"
#include "analysis/findings/outcome-words.h"
#include "analysis/findings/resident.h"
#include "analysis/owners/name.h"
#include "app/state/display.h"
#include "app/state/navigation.h"
#include "app/widgets/chip.h"

#define NAME_ROOM 36
#define MOST_NAMED 20

/* Only of a whole run, once its growth is known. */
static MoraineResident
find_resident (const MoraineQuery *query, const GArray *growths)
{
  return growths != NULL && query->analysis != NULL && query->baseline.profile == NULL &&
                 !moraine_query_is_zoomed (query) &&
                 moraine_query_get_measure (query) == MORAINE_MEASURE_BYTES
             ? moraine_resident_find (query->analysis->profile)
             : (MoraineResident){ 0 };
}

static void
on_clicked (GtkWidget *chip)
{
  MoraineState *state = moraine_state_of (chip);
  const MoraineQuery *query = moraine_state_get_query (state);
  const GArray *growth = moraine_state_get_result (state, MORAINE_RESULT_GROWTH)->value;
  g_auto (GStrv) names = moraine_display_list_verdict_owners (state);

  gtk_widget_activate_action (chip, "win.focus-chart", NULL);
  if (find_resident (query, growth).trend != MORAINE_RESIDENT_FOLLOWS &&
      !moraine_growth_is_kept (growth))
    {
      g_autofree char *text = moraine_resident_explain (find_resident (query, growth));
      GtkWidget *dialog =
          adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (chip)), _ ("Resident"), text);

      adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
      gtk_window_present (GTK_WINDOW (dialog));
      return;
    }
  if (*names == NULL)
    {
      gtk_widget_activate_action (chip, "win.page", "s",
                                  (query->baseline.profile != NULL && query->other_run == NULL) ||
                                          moraine_query_get_measure (query) != MORAINE_MEASURE_BYTES
                                      ? "tree"
                                      : "growth");
      return;
    }
  moraine_choices_show_only (state->choices, moraine_display_shows_verdict_alone (state)
                                                 ? NULL
                                                 : (const char *const *) names);
  if (query->only != NULL && query->other_run == NULL)
    moraine_navigation_show_growth (state, moraine_growth_look_up (growth, *names));
  else
    moraine_choices_select_owner (state->choices, query->only != NULL ? *names : NULL);
  moraine_state_commit (state);
}

static char *
describe_growth (const GArray *growths, char **detail)
{
  guint n = MIN (moraine_growth_count (growths, MORAINE_TREND_GROWING), MOST_NAMED);
  GString *lines = g_string_new (_ ("Still growing near the end"));

  for (guint i = 0; i < n; i++)
    {
      const MoraineGrowth *growth = &g_array_index (growths, MoraineGrowth, i);
      g_autofree char *name = moraine_name_display_briefly (growth->name, NAME_ROOM);
      g_autofree char *from = moraine_format_size (growth->from_bytes);
      g_autofree char *to = moraine_format_size (growth->to_bytes);

      g_string_append_printf (lines, "\n%s: %s → %s", name, from, to);
    }
  *detail = g_string_free (lines, FALSE);
  return moraine_growth_words_in_brief (growths);
}

static char *
describe_outcome (const MoraineOutcome *outcome, char **detail)
{
  g_autofree char *totals = moraine_outcome_words_for_totals (outcome);
  GString *lines = g_string_new (NULL);

  for (guint i = 0; i < MIN (outcome->turns->len, MOST_NAMED); i++)
    {
      g_autofree char *line = moraine_outcome_words_for_turn (
          &g_array_index (outcome->turns, MoraineTurn, i), moraine_outcome_get_measure (outcome));

      g_string_append_printf (lines, "%s\n", line);
    }
  g_string_append_printf (lines, "%s\n%s", totals, moraine_outcome_words_for_rest (outcome));
  *detail = g_strchomp (g_string_free (lines, FALSE));
  return moraine_outcome_words_in_brief (outcome);
}

static char *
format_difference (MoraineMeasure measure, guint64 amount)
{
  return moraine_format_change (measure, (gint64) amount);
}

/* The tree accounts for the heap alone, so the detail tells what else has changed. */
static char *
describe_change (const MoraineMoment *baseline, MoraineMoment moment, char **detail)
{
  const MoraineSnapshot *before = moraine_moment_get_snapshot (baseline);
  const MoraineSnapshot *after = moraine_moment_get_snapshot (&moment);
  MoraineSnapshot difference = { .heap = after->heap - before->heap,
                                 .extra = after->extra - before->extra,
                                 .stacks = after->stacks - before->stacks };
  g_autofree char *change = moraine_headline_change (baseline, &moment);
  g_autofree char *parts = moraine_headline_parts (&difference, format_difference);
  g_autofree char *size =
      format_difference (moment.profile->timeline->measure, moraine_snapshot_total (&difference));
  g_autofree char *number = moraine_format_number (before->number);

  *detail = g_strjoin ("\n", change, moment.profile->run.has_overhead ? parts : NULL, NULL);
  /* Translators: a change in size, and a snapshot's number */
  return g_strdup_printf (_ ("%s since snapshot %s"), size, number);
}

static void
update (GtkWidget *chip)
{
  MoraineState *state = moraine_state_of (chip);
  const MoraineQuery *query = moraine_state_get_query (state);
  const MoraineOutcome *outcome = moraine_state_get_result (state, MORAINE_RESULT_OUTCOME)->value;
  g_autofree char *detail = NULL;
  g_autofree char *text = NULL;
  const char *tone = "growing";
  const char *rank = NULL;

  if (outcome != NULL)
    {
      text = describe_outcome (outcome, &detail);
      tone = (const char *[]){ "growing", "neutral", "fixed" }[1 + moraine_outcome_weigh (outcome)];
    }
  else if (query->analysis != NULL && query->other_run == NULL &&
           moraine_query_get_baseline (query) != NULL)
    {
      text = describe_change (&query->baseline, moraine_query_get_moment (query), &detail);
      tone = "neutral";
    }
  else
    {
      const GArray *growths = moraine_state_get_result (state, MORAINE_RESULT_GROWTH)->value;
      MoraineResident resident = find_resident (query, growths);
      gboolean is_freed = growths == NULL || !moraine_growth_is_kept (growths);

      text = growths != NULL ? describe_growth (growths, &detail) : NULL;
      if (is_freed && resident.trend != MORAINE_RESIDENT_FOLLOWS)
        {
          g_free (text);
          g_free (detail);
          text = moraine_resident_describe (resident);
          detail = moraine_resident_explain (resident);
          is_freed = FALSE;
          rank = "whole"; /* or its figure would be cut */
        }
      tone = is_freed ? "neutral" : tone;
      rank = (is_freed || moraine_query_is_zoomed (query)) && query->only == NULL ? "spare" : rank;
    }
  gtk_widget_set_css_classes (chip, (const char *[]){ "chip", tone, rank, NULL });
  moraine_chip_set (chip, text, detail, moraine_display_shows_verdict_alone (state));
}

GtkWidget *
moraine_verdict_chip_new (MoraineState *state)
{
  GtkWidget *chip = moraine_chip_new (NULL);

  g_signal_connect (chip, "clicked", G_CALLBACK (on_clicked), NULL);
  moraine_state_watch (state,
                       MORAINE_CHANGED_FINDINGS | MORAINE_CHANGED_BANDS | MORAINE_CHANGED_SNAPSHOT |
                           MORAINE_CHANGED_BASELINE,
                       G_CALLBACK (update), chip);
  return chip;
}
