#include "app/views/scope-chips.h"

#include "analysis/findings/headline.h"
#include "analysis/owners/name.h"
#include "app/state/display.h"
#include "app/widgets/chip.h"

#define NAME_ROOM 36

static void
show_split (GtkWidget *chip)
{
  const MoraineAnalysis *analysis = moraine_state_get_query (moraine_state_of (chip))->analysis;
  const MoraineSplit *split = analysis != NULL ? moraine_analysis_get_split (analysis) : NULL;
  g_autofree char *text = split != NULL ? moraine_headline_split (split) : NULL;
  g_autofree char *steps = split != NULL ? moraine_headline_scope (analysis) : NULL;

  moraine_chip_set (chip, text, steps, TRUE);
}

static char *
describe_hidden (const MoraineQuery *query)
{
  GStrv names = query->hidden != NULL ? query->hidden : query->only;
  guint n = g_strv_length (names);
  g_autofree char *name = moraine_name_display_briefly (*names, NAME_ROOM);

  if (n > 1)
    return g_strdup_printf (query->hidden != NULL
                                ? ngettext ("%u band is hidden", "%u bands are hidden", n)
                                : ngettext ("Only %u band", "Only %u bands", n),
                            n);
  /* Translators: %s is a band of the chart */
  return g_strdup_printf (query->hidden != NULL ? _ ("Without %s") : _ ("Only %s"), name);
}

/* The verdict has a cross of its own. */
static void
show_hiding (GtkWidget *chip)
{
  MoraineState *state = moraine_state_of (chip);
  const MoraineQuery *query = moraine_state_get_query (state);
  gboolean applies = query->hidden != NULL ||
                     (query->only != NULL && !moraine_display_shows_verdict_alone (state));
  g_autofree char *text = applies ? describe_hidden (query) : NULL;

  moraine_chip_set (chip, text, _ ("Show All"), TRUE);
}

static void
show_runtime (GtkWidget *chip)
{
  guint64 bytes =
      moraine_query_get_hidden_runtime (moraine_state_get_query (moraine_state_of (chip)));
  g_autofree char *text = bytes > 0 ? moraine_headline_runtime (bytes) : NULL;

  moraine_chip_set (chip, text, _ ("Show shared libraries, thread stacks and the like"), TRUE);
}

static GtkWidget *
create (MoraineState *state, const char *action, void (*update) (GtkWidget *chip))
{
  GtkWidget *chip = moraine_chip_new (NULL);

  gtk_actionable_set_action_name (GTK_ACTIONABLE (chip), action);
  moraine_state_watch (state, MORAINE_CHANGED_BANDS | MORAINE_CHANGED_FINDINGS, G_CALLBACK (update),
                       chip);
  return chip;
}

GtkWidget *
moraine_scope_chips_new_split (MoraineState *state)
{
  return create (state, "win.unsplit", show_split);
}

GtkWidget *
moraine_scope_chips_new_hiding (MoraineState *state)
{
  return create (state, "win.show-all-bands", show_hiding);
}

GtkWidget *
moraine_scope_chips_new_runtime (MoraineState *state)
{
  return create (state, "win.show-runtime", show_runtime);
}
