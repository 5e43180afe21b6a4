#include "app/views/left-chip.h"

#include "analysis/findings/left.h"
#include "analysis/findings/outcome.h"
#include "app/state/navigation.h"
#include "app/widgets/chip.h"

#define MOST_LINES 8 /* of each kind */

static void
on_clicked (GtkWidget *chip)
{
  MoraineState *state = moraine_state_of (chip);
  const MoraineLeft *left = moraine_state_get_result (state, MORAINE_RESULT_LEFT)->value;

  moraine_navigation_show_end (state,
                               left->piles->len > 0 ? (MoraineLeak *) left->piles->data : NULL);
  moraine_state_commit (state);
  gtk_widget_activate_action (chip, "win.go-to-page", "s", "tree");
}

static char *
describe (const MoraineLeft *left)
{
  g_autofree char *all = moraine_left_describe (left, MORAINE_END_EXIT);
  g_auto (GStrv) known = moraine_left_describe_known (left);
  GString *text = g_string_new (all);

  for (guint i = 0; i < MIN (left->piles->len, MOST_LINES); i++)
    {
      g_autofree char *pile =
          moraine_left_describe_pile (&g_array_index (left->piles, MoraineLeak, i));
      g_autofree char *size =
          moraine_format_size (g_array_index (left->piles, MoraineLeak, i).bytes);

      g_string_append_printf (text, "\n%s: %s", pile, size);
    }
  for (guint i = 0; known[i] != NULL; i++)
    if (i < MOST_LINES || g_array_index (left->known, MoraineLeak, i).count > 0)
      g_string_append_printf (text, "\n%s", known[i]);
  return g_string_free (text, FALSE);
}

/* @outcome is NULL unless the two runs' figures are wanted. */
static char *
make_text (const MoraineLeft *left, const MoraineOutcome *outcome)
{
  g_autofree char *size = moraine_format_size (left->bytes);
  g_autofree char *known = moraine_format_size (left->suppressed);
  g_autofree char *before = outcome != NULL ? moraine_format_size (outcome->baseline_left) : NULL;
  g_autofree char *sizes =
      outcome != NULL ? g_strjoin (" → ", before, size, NULL) : g_strdup (size);
  g_autofree char *pile = outcome == NULL && left->piles->len > 0
                              ? moraine_left_describe_pile ((MoraineLeak *) left->piles->data)
                              : NULL;
  GString *text = g_string_new (pile);

  g_string_append (text, pile != NULL ? " · " : "");
  /* Translators: %s is a size */
  g_string_append_printf (text, _ ("%s left at exit"), sizes);
  if (left->suppressed > 0)
    /* Translators: %s is a size */
    g_string_append_printf (g_string_append (text, " · "), _ ("%s of known leaks"), known);
  return g_string_free (text, FALSE);
}

static void
update (GtkWidget *chip)
{
  MoraineState *state = moraine_state_of (chip);
  const MoraineQuery *query = moraine_state_get_query (state);
  const MoraineLeft *left = moraine_state_get_result (state, MORAINE_RESULT_LEFT)->value;
  const MoraineOutcome *outcome = moraine_state_get_result (state, MORAINE_RESULT_OUTCOME)->value;
  gboolean compares = outcome != NULL && outcome->has_left && outcome->lead != MORAINE_LEAD_LEFT &&
                      outcome->left + outcome->baseline_left > 0;
  gboolean applies =
      left != NULL &&
      (compares || (left->bytes + left->suppressed > 0 && query->baseline.profile == NULL)) &&
      !moraine_query_is_zoomed (query) &&
      moraine_query_get_measure (query) == MORAINE_MEASURE_BYTES;
  gboolean is_leak = applies && !compares && left->piles->len > 0;
  g_autofree char *text = applies ? make_text (left, compares ? outcome : NULL) : NULL;
  g_autofree char *detail = applies ? describe (left) : NULL;

  gtk_widget_set_css_classes (chip, (const char *[]){ "chip", is_leak ? "growing" : "neutral",
                                                      compares ? "spare" : NULL, NULL });
  moraine_chip_set (chip, text, detail, FALSE);
}

GtkWidget *
moraine_left_chip_new (MoraineState *state)
{
  GtkWidget *chip = moraine_chip_new (NULL);

  g_signal_connect (chip, "clicked", G_CALLBACK (on_clicked), NULL);
  moraine_state_watch (state,
                       MORAINE_CHANGED_FINDINGS | MORAINE_CHANGED_RANGE | MORAINE_CHANGED_BASELINE,
                       G_CALLBACK (update), chip);
  return chip;
}
