#include "app/views/summary-bar.h"

#include "analysis/growth.h"
#include "analysis/headline.h"
#include "analysis/names.h"
#include "app/widgets/accessible.h"

#define NAME_ROOM 36

struct _MoraineSummaryBar
{
  GtkBox parent_instance;
  MoraineState *state;
  const MoraineQuery *query;

  GtkLabel *peak;
  GtkLabel *mark;
  GtkWidget *growing_button;
  GtkLabel *growing;
  GtkWidget *advice_button;
  GtkLabel *advice;
  GtkLabel *all_advice;
};

G_DEFINE_FINAL_TYPE (MoraineSummaryBar, moraine_summary_bar, GTK_TYPE_BOX)

static const GArray *
get_growing (MoraineSummaryBar *self)
{
  return moraine_state_get_result (self->state, MORAINE_RESULT_GROWTH)->value;
}

static const MoraineGrowth *
get_growth (MoraineSummaryBar *self, guint i)
{
  return &g_array_index (get_growing (self), MoraineGrowth, i);
}

/* Each click shows the next of the growing owners, where it is largest. */
static void
on_growing_clicked (MoraineSummaryBar *self)
{
  guint n = get_growing (self)->len;
  const MoraineGrowth *next = get_growth (self, 0);

  for (guint i = 0; i + 1 < n; i++)
    if (g_strcmp0 (get_growth (self, i)->name, self->query->selection.owner) == 0)
      next = get_growth (self, i + 1);
  moraine_state_set_snapshot (self->state, next->index);
  moraine_state_select_owner (self->state, next->name);
}

static void
show_growth (MoraineSummaryBar *self)
{
  guint n = get_growing (self) != NULL ? get_growing (self)->len : 0;
  g_autoptr (GString) names = g_string_new (NULL);
  g_autoptr (GString) tooltip = g_string_new (_ ("Still growing near the end"));
  g_autofree char *text = NULL;

  for (guint i = 0; i < n; i++)
    {
      g_autofree char *name = moraine_name_display (get_growth (self, i)->name, NAME_ROOM);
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
  g_autofree char *peak = moraine_headline_true_peak (timeline);
  g_autofree char *mark = moraine_headline_mark (timeline);
  g_autofree char *exact = moraine_format_bytes (timeline->totals[timeline->peak]);

  g_object_set (self->peak, "label", peak, "tooltip-text", exact, NULL);
  g_object_set (self->mark, "label", mark, "visible", mark != NULL, NULL);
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
  if (self->query->analysis != NULL)
    show_peak (self, moraine_query_get_timeline (self->query));
  show_advice (self);
  show_growth (self);
}

static void
moraine_summary_bar_class_init (MoraineSummaryBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/moraine/Moraine/summary-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, peak);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, growing_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, growing);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, mark);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, advice_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, advice);
  gtk_widget_class_bind_template_child (widget_class, MoraineSummaryBar, all_advice);
  gtk_widget_class_bind_template_callback (widget_class, on_growing_clicked);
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
  return GTK_WIDGET (self);
}
