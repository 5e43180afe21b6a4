#include "app/views/notices.h"

#include <glib/gi18n.h>

#include "analysis/findings/headline.h"
#include "app/state/display.h"

struct _MoraineNotices
{
  GtkBox parent_instance;
  MoraineState *state;
  const MoraineQuery *query;

  GtkWidget *stale_bar;
  GtkLabel *warning;
  GtkWidget *comparison_bar;
  GtkLabel *outcome;
  GtkLabel *comparison;
  GtkWidget *pairing_switch;
  GtkWidget *baseline_buttons;
};

G_DEFINE_FINAL_TYPE (MoraineNotices, moraine_notices, GTK_TYPE_BOX)

/* Shows the label with the box that holds it, or hides that if @text is NULL. */
static void
set_bar (GtkLabel *label, const char *text)
{
  g_object_set (label, "label", text, "tooltip-text", text, NULL);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (label)), text != NULL);
}

static void
show_warnings (MoraineNotices *self)
{
  g_auto (GStrv) warnings = moraine_display_list_warnings (self->state);
  guint n = g_strv_length (warnings);
  g_autofree char *text = NULL;

  if (n > 1)
    /* Translators: how many warnings there are, and the first of them */
    text = g_strdup_printf (ngettext ("%u warning. %s", "%u warnings. %s", n), n, warnings[0]);
  set_bar (self->warning, n > 1 ? text : warnings[0]);
}

static char *
format_difference (guint64 bytes)
{
  return moraine_format_change ((gint64) bytes);
}

/* The tree accounts for the heap alone, so the tooltip tells what else has changed. */
static void
show_change (MoraineNotices *self, const MoraineMoment *baseline, const MoraineMoment *moment)
{
  const MoraineSnapshot *before = moraine_moment_get_snapshot (baseline);
  const MoraineSnapshot *after = moraine_moment_get_snapshot (moment);
  MoraineSnapshot difference = { .heap = after->heap - before->heap,
                                 .extra = after->extra - before->extra,
                                 .stacks = after->stacks - before->stacks };
  g_autofree char *change = moraine_headline_change (baseline, moment);
  g_autofree char *parts = moraine_headline_parts (&difference, format_difference);
  const MoraineOutcome *outcome =
      moraine_state_get_result (self->state, MORAINE_RESULT_OUTCOME)->value;
  g_autofree char *totals = outcome != NULL ? moraine_outcome_describe_totals (outcome) : NULL;
  g_autofree char *tooltip = g_strjoin ("\n", change, parts, totals, NULL);
  gboolean is_landmark = self->query->pairing <= MORAINE_PAIR_ENDS;

  set_bar (self->comparison, totals != NULL && is_landmark ? totals : change);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->comparison), tooltip);
}

static void
show_comparison (MoraineNotices *self)
{
  const MoraineQuery *query = self->query;
  const MoraineMoment *baseline = moraine_query_get_baseline (query);
  MoraineMoment moment = moraine_query_get_moment (query);
  const MoraineOutcome *outcome =
      moraine_state_get_result (self->state, MORAINE_RESULT_OUTCOME)->value;
  g_autofree char *growth =
      outcome != NULL && baseline != NULL ? moraine_outcome_describe_growth (outcome) : NULL;

  g_object_set (self->outcome, "label", growth, "tooltip-text", growth, "visible", growth != NULL,
                NULL);
  gtk_widget_set_visible (self->comparison_bar, query->baseline.profile != NULL);
  gtk_widget_set_visible (self->pairing_switch, query->other_run != NULL && baseline != NULL);
  gtk_widget_set_visible (self->baseline_buttons, query->other_run == NULL);
  if (baseline == NULL)
    set_bar (self->comparison,
             query->baseline.profile != NULL
                 ? _ ("One of the runs has no tree, so only their totals can be compared.")
                 : NULL);
  else if (baseline->profile == moment.profile && baseline->index == moment.index)
    set_bar (self->comparison,
             _ ("This is the baseline. Select another snapshot to see what changed."));
  else
    show_change (self, baseline, &moment);
}

static void
update (MoraineNotices *self)
{
  gtk_widget_set_visible (self->stale_bar, moraine_state_is_stale (self->state));
  if (self->query->analysis != NULL)
    {
      show_warnings (self);
      show_comparison (self);
    }
}

static void
moraine_notices_class_init (MoraineNoticesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/moraine/Moraine/notices.ui");
  gtk_widget_class_bind_template_child (widget_class, MoraineNotices, stale_bar);
  gtk_widget_class_bind_template_child (widget_class, MoraineNotices, warning);
  gtk_widget_class_bind_template_child (widget_class, MoraineNotices, comparison);
  gtk_widget_class_bind_template_child (widget_class, MoraineNotices, comparison_bar);
  gtk_widget_class_bind_template_child (widget_class, MoraineNotices, outcome);
  gtk_widget_class_bind_template_child (widget_class, MoraineNotices, pairing_switch);
  gtk_widget_class_bind_template_child (widget_class, MoraineNotices, baseline_buttons);
}

static void
moraine_notices_init (MoraineNotices *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
moraine_notices_new (MoraineState *state)
{
  MoraineNotices *self = g_object_new (moraine_notices_get_type (), NULL);

  self->state = state;
  self->query = moraine_state_get_query (state);
  moraine_state_watch (state,
                       MORAINE_CHANGED_INPUTS | MORAINE_CHANGED_SERIES | MORAINE_CHANGED_FINDINGS |
                           MORAINE_CHANGED_SNAPSHOT | MORAINE_CHANGED_BASELINE |
                           MORAINE_CHANGED_PAGE,
                       G_CALLBACK (update), self);
  return GTK_WIDGET (self);
}
