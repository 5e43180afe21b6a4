#include "app/views/summary-bar.h"

#include "analysis/findings/headline.h"
#include "analysis/findings/offer.h"
#include "analysis/findings/outcome-words.h"
#include "analysis/owners/name.h"
#include "app/views/advice-button.h"
#include "app/views/left-chip.h"
#include "app/views/scope-chips.h"
#include "app/views/verdict-chip.h"
#include "app/widgets/accessible.h"
#include "app/widgets/chip.h"
#include "app/widgets/row.h"

#define NAME_ROOM 36
#define SPACING 6

struct _MoraineSummaryBar
{
  GtkBox parent_instance;
  MoraineState *state;
  const MoraineQuery *query;

  GtkWidget *peak;
  GtkWidget *detail;
  GtkWidget *measure;
  GtkWidget *reading;
  GtkWidget *offer;
  GtkWidget *processes;
  GtkWidget *zoom_back;
  GtkWidget *zoom_reset;
  GtkWidget *pairing;
  GtkWidget *baseline;
  GtkWidget *stop_comparing;
  GtkWidget *charging;
};

G_DEFINE_FINAL_TYPE (MoraineSummaryBar, moraine_summary_bar, GTK_TYPE_BOX)

/* Takes @text, which may be NULL. */
static void
show_detail (MoraineSummaryBar *self, char *text, const char *rank)
{
  g_object_set (self->detail, "label", text != NULL ? text : "", "visible", text != NULL,
                "css-classes", (const char *[]){ "numeric", "detail", rank, NULL }, NULL);
  g_free (text);
}

static void
show_range (MoraineSummaryBar *self)
{
  const MoraineQuery *query = self->query;
  g_autofree char *text =
      moraine_headline_range (moraine_query_get_timeline (query)->unit, query->range);
  g_autofree char *tooltip = moraine_headline_part (query->analysis->profile, query->range);

  g_object_set (self->peak, "label", text, "tooltip-text", tooltip, NULL);
  show_detail (self,
               query->other_run == NULL
                   ? moraine_headline_range_figures (query->analysis->profile, query->range)
                   : NULL,
               "optional");
}

static void
show_peak (MoraineSummaryBar *self)
{
  const MoraineTimeline *timeline = moraine_query_get_timeline (self->query);
  const MoraineTimeline *other =
      self->query->other_run != NULL ? moraine_query_get_baseline_timeline (self->query) : NULL;
  const MoraineOutcome *outcome =
      moraine_state_get_result (self->state, MORAINE_RESULT_OUTCOME)->value;
  gboolean is_partial = timeline->coverage == MORAINE_TIMELINE_PARTIAL ||
                        (other != NULL && other->coverage == MORAINE_TIMELINE_PARTIAL);
  g_autofree char *size =
      moraine_headline_amount (self->query->analysis->profile, timeline->totals[timeline->peak]);
  g_autofree char *before =
      other != NULL ? moraine_format_amount (other->measure, other->totals[other->peak]) : NULL;
  g_autofree char *sizes =
      other != NULL ? g_strconcat (before, " → ", size, NULL) : g_strdup (size);
  g_autofree char *text =
      g_strdup_printf (moraine_measure_accumulates (timeline->measure) ? _ ("Total %s")
                       : is_partial                                    ? _ ("Largest so far %s")
                                                                       : _ ("Peak %s"),
                       sizes);
  g_autofree char *where = moraine_headline_peak (self->query->analysis->profile);
  g_autofree char *exact =
      moraine_format_figure (timeline->measure, timeline->totals[timeline->peak]);
  g_autofree char *mark = self->query->analysis->profile->run.has_counts
                              ? moraine_headline_counts (self->query->analysis->profile)
                              : moraine_headline_mark (timeline);
  g_autofree char *tooltip = outcome != NULL ? moraine_outcome_words_for_totals (outcome)
                                             : g_strjoin ("\n", where, exact, mark, NULL);

  show_detail (
      self,
      self->query->baseline.profile == NULL ? moraine_headline_owner (self->query->analysis) : NULL,
      "spare");
  /* Of two runs the verdict says more than the peaks, and so gets its room first. */
  if (outcome != NULL && outcome->lead == MORAINE_LEAD_PEAK)
    *text = '\0';
  g_object_set (self->peak, "label", text, "tooltip-text", tooltip, "css-classes",
                (const char *[]){ "numeric", "peak", other != NULL ? "spare" : "optional", NULL },
                NULL);
}

static void
on_offer_clicked (MoraineSummaryBar *self)
{
  const MoraineOffer *offer = moraine_state_get_result (self->state, MORAINE_RESULT_OFFER)->value;

  if (offer->kind == MORAINE_OFFER_SPLIT)
    moraine_inputs_split (self->state->inputs, offer->owner, MORAINE_SPLIT_CALLERS);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "app.charge-to", "s", "my-code");
  moraine_state_commit (self->state);
}

static char *
describe_offer (const MoraineOffer *offer)
{
  g_autofree char *name = NULL;

  if (offer == NULL || offer->kind == MORAINE_OFFER_NOTHING)
    return NULL;
  name = moraine_name_display_briefly (offer->owner, NAME_ROOM);
  /* Translators: on a button; %s is a function that holds most of the memory */
  return g_strdup_printf (offer->kind == MORAINE_OFFER_SPLIT ? _ ("See who calls %s")
                                                             : _ ("See your code behind %s"),
                          name);
}

/* Nothing is said of a chart that is complete and will stay as it is. */
static void
show_reading (MoraineSummaryBar *self)
{
  const MoraineLoader *profile = &self->state->inputs->loaders[MORAINE_INPUT_PROFILE];
  const MoraineLoader *loader = profile;
  /* Translators: the profile is still being written, and the chart follows it */
  const char *live = _ ("Live");
  g_autofree char *share = NULL;
  g_autofree char *text = NULL;

  if (moraine_query_get_timeline (self->query)->coverage == MORAINE_TIMELINE_WHOLE)
    loader = &self->state->inputs->loaders[MORAINE_INPUT_BASELINE];
  share =
      moraine_format_share ((guint64) (100 * MAX (moraine_loader_get_progress (loader), 0)), 100);
  if (loader->analysis == NULL ||
      loader->analysis->profile->timeline->coverage == MORAINE_TIMELINE_WHOLE)
    text = profile->status == MORAINE_READER_WAITING && self->state->recorded->recording == NULL
               ? g_strdup (live)
               : NULL;
  else if (!moraine_loader_is_busy (loader))
    text = g_strdup (_ ("Partial: read all"));
  else
    /* Translators: %s is a percentage */
    text = moraine_loader_get_progress (loader) < 0 ? g_strdup (_ ("Reading…"))
                                                    : g_strdup_printf (_ ("Reading… %s"), share);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->reading),
                                  moraine_loader_is_busy (loader)             ? "win.stop-reading"
                                  : profile->status == MORAINE_READER_WAITING ? "win.last-snapshot"
                                                                              : "win.reload");
  moraine_chip_set (self->reading, text,
                    moraine_loader_is_opening (loader) ? _ ("Stop Reading") : NULL,
                    moraine_loader_is_opening (loader));
}

static void
show_choices (MoraineSummaryBar *self)
{
  static const char *const pairings[] = { N_ ("At the Peak"), N_ ("At the End"), N_ ("Same Point"),
                                          N_ ("Chosen Points") };
  const MoraineQuery *query = self->query;
  gboolean is_zoomed = moraine_query_is_zoomed (query);
  gboolean has_baseline = query->baseline.profile != NULL && !self->state->choices->compares_range;
  gboolean is_in_use = !moraine_measure_accumulates (moraine_query_get_measure (query));
  MorainePairing pairing =
      !is_in_use && query->pairing == MORAINE_PAIR_PEAKS ? MORAINE_PAIR_ENDS : query->pairing;

  if (!is_zoomed &&
      (gtk_widget_is_focus (self->zoom_back) || gtk_widget_is_focus (self->zoom_reset)))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-chart", NULL);
  gtk_widget_set_visible (self->zoom_back, is_zoomed);
  gtk_widget_set_visible (self->zoom_reset, is_zoomed);
  gtk_widget_set_visible (self->stop_comparing, has_baseline);
  moraine_chip_set_choice (self->pairing, query->other_run != NULL ? _ (pairings[pairing]) : NULL);
  moraine_chip_set_choice (self->baseline,
                           query->other_run == NULL && has_baseline ? _ ("Baseline") : NULL);
  moraine_chip_set_choice (self->measure,
                           moraine_query_has_counts (query)
                               ? moraine_measure_get_title (moraine_query_get_measure (query))
                               : NULL);
  moraine_chip_set_choice (self->charging,
                           moraine_query_get_timeline (query)->n_trees == 0 ? NULL
                           : query->analysis->rules->charging == MORAINE_CHARGE_MY_CODE
                               ? _ ("My Code")
                               : _ ("Any Code"));
}

static void
update (MoraineSummaryBar *self)
{
  const MoraineListing *listing = moraine_inputs_get_listing (self->state->inputs);
  guint n = listing != NULL && !listing->is_of_runs && !(self->query->needs & MORAINE_NEEDS_LISTING)
                ? listing->profiles->len
                : 0;
  g_autofree char *processes =
      n > 0 ? g_strdup_printf (ngettext ("One of %u profile", "One of %u profiles", n), n) : NULL;
  g_autofree char *offer =
      self->query->baseline.profile == NULL
          ? describe_offer (moraine_state_get_result (self->state, MORAINE_RESULT_OFFER)->value)
          : NULL;

  if (self->query->analysis == NULL)
    return;
  show_choices (self);
  (moraine_query_is_zoomed (self->query) ? show_range : show_peak) (self);
  show_reading (self);
  moraine_chip_set (self->offer, offer, NULL, FALSE);
  moraine_chip_set (self->processes, processes, NULL, FALSE);
}

static void
moraine_summary_bar_class_init (MoraineSummaryBarClass *klass)
{
}

static void
moraine_summary_bar_init (MoraineSummaryBar *self)
{
  gtk_widget_set_css_classes (GTK_WIDGET (self), (const char *[]){ "strip", "summary", NULL });
  moraine_row_set_up (GTK_WIDGET (self), SPACING);
}

static GtkWidget *
create_button (const char *icon, const char *title, const char *action, const char *style_class)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "tooltip-text", title,
                                    "action-name", action, "has-frame", FALSE, "valign",
                                    GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL);

  gtk_widget_add_css_class (button, style_class);
  moraine_accessible_set_name (button, title);
  return button;
}

GtkWidget *
moraine_summary_bar_new (MoraineState *state, GtkWidget *search)
{
  MoraineSummaryBar *self = g_object_new (moraine_summary_bar_get_type (), NULL);
  GtkWidget *children[] = {
    self->peak = gtk_label_new (NULL),
    self->detail = gtk_label_new (NULL),
    moraine_verdict_chip_new (state),
    moraine_left_chip_new (state),
    moraine_advice_button_new (state),
    self->reading = moraine_chip_new ("whole"),
    moraine_scope_chips_new_split (state),
    moraine_scope_chips_new_hiding (state),
    moraine_scope_chips_new_runtime (state),
    search,
    self->processes = moraine_chip_new ("spare"),
    self->offer = moraine_chip_new ("spare"),
    g_object_new (GTK_TYPE_BOX, "hexpand", TRUE, NULL),
    self->zoom_back =
        create_button ("edit-undo-symbolic", _ ("Previous Zoom"), "win.zoom-back", "spare"),
    self->zoom_reset = create_button ("zoom-fit-best-symbolic", _ ("Show the Whole Run"),
                                      "win.zoom-reset", "whole"),
    self->pairing = moraine_chip_new_chooser ("pairing-menu", _ ("Where the Runs Are Compared")),
    self->baseline = moraine_chip_new_chooser ("baseline-menu", NULL),
    self->stop_comparing = create_button ("window-close-symbolic", _ ("Stop Comparing"),
                                          "win.stop-comparing", "whole"),
    self->measure = moraine_chip_new_chooser ("measure-menu", _ ("What Is Added Up")),
    self->charging =
        moraine_chip_new_chooser ("charging-menu", _ ("Whose Functions Own the Memory")),
  };

  self->state = state;
  self->query = moraine_state_get_query (state);
  for (gsize i = 0; i < G_N_ELEMENTS (children); i++)
    gtk_box_append (GTK_BOX (self), children[i]);
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (self->processes),
                                           "win.go-to-page::processes");
  g_signal_connect_swapped (self->offer, "clicked", G_CALLBACK (on_offer_clicked), self);
  moraine_state_watch (state,
                       MORAINE_CHANGED_FINDINGS | MORAINE_CHANGED_INPUTS | MORAINE_CHANGED_LISTING |
                           MORAINE_CHANGED_PAGE | MORAINE_CHANGED_RANGE | MORAINE_CHANGED_BASELINE,
                       G_CALLBACK (update), self);
  return GTK_WIDGET (self);
}
