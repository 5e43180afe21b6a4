#include "app/views/summary-bar.h"

#include "analysis/findings/growth.h"
#include "analysis/findings/headline.h"
#include "analysis/findings/offer.h"
#include "analysis/owners/names.h"
#include "app/state/navigation.h"
#include "app/widgets/accessible.h"

#define NAME_ROOM 36
#define MOST_NAMED 20

struct _MoraineSummaryBar
{
  GtkBox parent_instance;
  MoraineState *state;
  const MoraineQuery *query;

  GtkLabel *peak;
  GtkWidget *status_box;
  GtkLabel *status;
  GtkWidget *stop_button;
  GtkWidget *resume_button;
  GtkWidget *zoom_buttons;
  GtkWidget *charging_switch;
  GtkWidget *processes_button;
  GtkWidget *offer_button;
  GtkLabel *offer;
  GtkWidget *growing_button;
  GtkLabel *growing;
  GtkWidget *advice_button;
  GtkLabel *advice;
  GtkLabel *all_advice;
};

G_DEFINE_FINAL_TYPE (MoraineSummaryBar, moraine_summary_bar, GTK_TYPE_BOX)

static guint
count_growing (MoraineSummaryBar *self)
{
  const GArray *all = moraine_state_get_result (self->state, MORAINE_RESULT_GROWTH)->value;

  return all != NULL ? moraine_growth_count (all, MORAINE_TREND_GROWING) : 0;
}

static const MoraineGrowth *
get_growth (MoraineSummaryBar *self, guint i)
{
  const GArray *all = moraine_state_get_result (self->state, MORAINE_RESULT_GROWTH)->value;

  return &g_array_index (all, MoraineGrowth, i);
}

/* Each click shows the next of the growing owners, alone in the chart. */
static void
on_growing_clicked (MoraineSummaryBar *self)
{
  guint n = count_growing (self);
  const MoraineGrowth *next = get_growth (self, 0);

  for (guint i = 0; i + 1 < n; i++)
    if (g_strcmp0 (get_growth (self, i)->name, self->query->selection.owner) == 0)
      next = get_growth (self, i + 1);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-chart", NULL);
  moraine_choices_show_only (self->state->choices,
                             moraine_name_is_sum (next->name) ? NULL : next->name);
  moraine_navigation_show_growth (self->state, next);
}

static void
show_growth (MoraineSummaryBar *self)
{
  guint n = MIN (count_growing (self), MOST_NAMED);
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GString) tooltip = g_string_new (_ ("Still growing near the end"));
  g_autofree char *text = NULL;

  for (guint i = 0; i < n; i++)
    {
      g_autofree char *name = moraine_name_display_briefly (get_growth (self, i)->name, NAME_ROOM);
      g_autofree char *from = moraine_format_size (get_growth (self, i)->from_bytes);
      g_autofree char *to = moraine_format_size (get_growth (self, i)->to_bytes);

      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", name);
      g_string_append_printf (tooltip, "\n%s: %s → %s", name, from, to);
    }
  /* Translators: %s is a list of functions */
  text = g_strdup_printf (_ ("Growing: %s"), names->str);
  gtk_label_set_text (self->growing, text);
  g_object_set (self->growing_button, "visible", n > 0, "tooltip-text", tooltip->str, NULL);
  moraine_accessible_set_name (self->growing_button, text);
}

static void
show_peak (MoraineSummaryBar *self, const MoraineTimeline *timeline)
{
  g_autofree char *size = moraine_format_size (timeline->totals[timeline->peak]);
  g_autofree char *peak = g_strdup_printf (
      timeline->coverage == MORAINE_TIMELINE_PARTIAL ? _ ("Largest so far %s") : _ ("Peak %s"),
      size);
  g_autofree char *where = moraine_headline_peak (timeline);
  g_autofree char *exact = moraine_format_bytes (timeline->totals[timeline->peak]);
  g_autofree char *mark = moraine_headline_mark (timeline);
  g_autofree char *tooltip = g_strjoin ("\n", where, exact, mark, NULL);

  g_object_set (self->peak, "label", peak, "tooltip-text", tooltip, NULL);
  gtk_widget_set_visible (self->charging_switch, timeline->n_trees > 0);
}

static const MoraineOffer *
get_offer (MoraineSummaryBar *self)
{
  const MoraineOffer *offer = moraine_state_get_result (self->state, MORAINE_RESULT_OFFER)->value;

  return offer != NULL && offer->kind != MORAINE_OFFER_NOTHING ? offer : NULL;
}

static void
on_offer_clicked (MoraineSummaryBar *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-chart", NULL);
  if (get_offer (self)->kind == MORAINE_OFFER_SPLIT)
    moraine_inputs_split (self->state->inputs, get_offer (self)->owner, MORAINE_SPLIT_CALLERS);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "app.charge-to", "s", "my-code");
}

static void
show_offer (MoraineSummaryBar *self)
{
  const MoraineOffer *offer = get_offer (self);
  g_autofree char *name = NULL;
  g_autofree char *text = NULL;

  gtk_widget_set_visible (self->offer_button, offer != NULL);
  if (offer == NULL)
    return;
  name = moraine_name_display_briefly (offer->owner, NAME_ROOM);
  /* Translators: on a button; %s is a function that holds most of the memory */
  text = g_strdup_printf (offer->kind == MORAINE_OFFER_SPLIT ? _ ("See who calls %s")
                                                             : _ ("See your code behind %s"),
                          name);
  gtk_label_set_text (self->offer, text);
  moraine_accessible_set_name (self->offer_button, text);
}

/* NULL if the chart is complete and will stay as it is. */
static char *
describe_reading (const MoraineLoader *loader)
{
  MoraineCoverage coverage = loader->analysis->profile->timeline->coverage;
  g_autofree char *share = moraine_format_share ((guint64) (100 * MAX (loader->progress, 0)), 100);

  if (coverage == MORAINE_TIMELINE_WHOLE)
    /* Translators: the profile is still being written, and the chart follows it */
    return loader->is_live ? g_strdup (_ ("Live")) : NULL;
  if (!loader->is_busy)
    return g_strdup (_ ("Partial: reading was stopped"));
  /* Translators: %s is a percentage */
  return loader->progress < 0 ? g_strdup (_ ("Still reading…"))
                              : g_strdup_printf (_ ("Still reading… %s"), share);
}

static void
show_status (MoraineSummaryBar *self)
{
  const MoraineLoader *loader = &self->state->inputs->loaders[MORAINE_INPUT_PROFILE];
  g_autofree char *text = loader->analysis != NULL ? describe_reading (loader) : NULL;

  if (self->query->analysis != NULL)
    show_peak (self, moraine_query_get_timeline (self->query));
  gtk_label_set_text (self->status, text);
  gtk_widget_set_visible (self->status_box,
                          text != NULL &&
                              !(loader->is_live && self->state->recorded->recording != NULL));
  gtk_widget_set_visible (self->stop_button, loader->is_opening);
  gtk_widget_set_visible (self->resume_button,
                          !loader->is_busy && !loader->is_live && loader->input.file != NULL);
}

static void
show_processes (MoraineSummaryBar *self)
{
  const MoraineListing *listing = moraine_inputs_get_listing (self->state->inputs);
  guint n = listing != NULL ? listing->profiles->len : 0;
  g_autofree char *text =
      g_strdup_printf (ngettext ("One of %u profile", "One of %u profiles", n), n);

  g_object_set (self->processes_button, "label", text, "visible",
                n > 0 && !(self->query->needs & MORAINE_NEEDS_LISTING), NULL);
}

static void
show_zoom (MoraineSummaryBar *self)
{
  gboolean is_zoomed = self->query->analysis != NULL && moraine_query_is_zoomed (self->query);

  if (!is_zoomed && gtk_widget_get_focus_child (self->zoom_buttons) != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-chart", NULL);
  gtk_widget_set_visible (self->zoom_buttons, is_zoomed);
}

static void
show_advice (MoraineSummaryBar *self)
{
  GStrv found = moraine_state_get_result (self->state, MORAINE_RESULT_ADVICE)->value;
  GStrv advice = found != NULL ? found : (char *[]){ NULL };
  g_autofree char *all = g_strjoinv ("\n\n", advice);

  gtk_label_set_text (self->advice, *advice);
  gtk_label_set_text (self->all_advice, all);
  gtk_widget_set_visible (self->advice_button, *advice != NULL);
  moraine_accessible_set_name (self->advice_button, all);
}

static void
update (MoraineSummaryBar *self)
{
  show_offer (self);
  show_advice (self);
  show_growth (self);
}

static void
moraine_summary_bar_class_init (MoraineSummaryBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/moraine/Moraine/summary-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, peak);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, status_box);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, status);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, stop_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, resume_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, growing_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, growing);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, zoom_buttons);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, charging_switch);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, offer_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, offer);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, advice_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, advice);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, all_advice);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, processes_button);
  gtk_widget_class_bind_template_callback (widget_class, on_growing_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_offer_clicked);
}

static void
moraine_summary_bar_init (MoraineSummaryBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
moraine_summary_bar_new (MoraineState *state)
{
  MoraineSummaryBar *self = g_object_new (moraine_summary_bar_get_type (), NULL);

  self->state = state;
  self->query = moraine_state_get_query (state);
  moraine_state_watch (state, MORAINE_CHANGED_FINDINGS, G_CALLBACK (update), self);
  moraine_state_watch (state, MORAINE_CHANGED_INPUTS, G_CALLBACK (show_status), self);
  moraine_state_watch (state, MORAINE_CHANGED_LISTING | MORAINE_CHANGED_PAGE,
                       G_CALLBACK (show_processes), self);
  moraine_state_watch (state, MORAINE_CHANGED_RANGE, G_CALLBACK (show_zoom), self);
  return GTK_WIDGET (self);
}
