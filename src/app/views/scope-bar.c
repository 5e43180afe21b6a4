#include "app/views/scope-bar.h"

#include "analysis/findings/headline.h"
#include "analysis/owners/names.h"
#include "app/widgets/accessible.h"

#define NAME_ROOM 36

struct _MoraineScopeBar
{
  GtkBox parent_instance;
  const MoraineQuery *query;
  GtkWidget *steps[MORAINE_MAX_SPLITS]; /* buttons, each with an arrow after it */
  GtkWidget *current;
  GtkWidget *show_all;
};

G_DEFINE_FINAL_TYPE (MoraineScopeBar, moraine_scope_bar, GTK_TYPE_BOX)

static char *
describe_step (const MoraineRules *rules, guint n_splits)
{
  return n_splits > 0 ? moraine_headline_split (moraine_rules_get_split (rules, n_splits - 1))
                      : g_strdup (_ ("All memory"));
}

static char *
describe_hidden (const MoraineQuery *query)
{
  guint n = query->hidden != NULL ? g_strv_length (query->hidden) : 0;
  g_autofree char *name =
      moraine_name_display_briefly (n > 0 ? *query->hidden : *query->only, NAME_ROOM);

  if (n > 1)
    return g_strdup_printf (ngettext ("%u band is hidden", "%u bands are hidden", n), n);
  /* Translators: %s is a band of the chart */
  return g_strdup_printf (n == 1 ? _ ("%s is hidden") : _ ("Only %s is shown"), name);
}

static void
update (MoraineScopeBar *self)
{
  const MoraineRules *rules = self->query->analysis != NULL ? self->query->analysis->rules : NULL;
  guint n_splits = rules != NULL ? moraine_rules_count_splits (rules) : 0;
  gboolean hides = moraine_query_hides_bands (self->query);
  g_autofree char *step = n_splits > 0 ? describe_step (rules, n_splits) : NULL;
  g_autofree char *hidden = hides ? describe_hidden (self->query) : NULL;
  g_autofree char *text = step != NULL ? g_strjoin (" · ", step, hidden, NULL) : g_strdup (hidden);

  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-chart", NULL);
  for (guint i = 0; i < MORAINE_MAX_SPLITS; i++)
    {
      g_autofree char *title = i < n_splits ? describe_step (rules, i) : g_strdup ("");

      gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self->steps[i]))), title);
      moraine_accessible_set_name (self->steps[i], title);
      gtk_widget_set_visible (self->steps[i], i < n_splits);
      gtk_widget_set_visible (gtk_widget_get_next_sibling (self->steps[i]), i < n_splits);
    }
  gtk_label_set_text (GTK_LABEL (self->current), text);
  gtk_widget_set_visible (self->show_all, hides);
  gtk_widget_set_visible (GTK_WIDGET (self), text != NULL);
}

static void
moraine_scope_bar_class_init (MoraineScopeBarClass *klass)
{
}

static GtkWidget *
create_label (const char *text)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
}

static void
moraine_scope_bar_init (MoraineScopeBar *self)
{
  g_object_set (self, "visible", FALSE, "css-classes", (const char *[]){ "strip", "scope", NULL },
                NULL);
  for (guint i = 0; i < MORAINE_MAX_SPLITS; i++)
    {
      self->steps[i] = g_object_new (GTK_TYPE_BUTTON, "child", create_label (""), "has-frame",
                                     FALSE, "action-target", g_variant_new_uint32 (i),
                                     "action-name", "win.go-to-split", NULL);
      gtk_box_append (GTK_BOX (self), self->steps[i]);
      gtk_box_append (GTK_BOX (self), gtk_label_new ("›"));
    }
  self->current = create_label ("");
  gtk_widget_add_css_class (self->current, "current");
  self->show_all = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Show All"), "has-frame", FALSE,
                                 "action-name", "win.show-all-bands", NULL);
  gtk_box_append (GTK_BOX (self), self->current);
  gtk_box_append (GTK_BOX (self), self->show_all);
}

GtkWidget *
moraine_scope_bar_new (MoraineState *state)
{
  MoraineScopeBar *self = g_object_new (moraine_scope_bar_get_type (), NULL);

  self->query = moraine_state_get_query (state);
  moraine_state_watch (state, MORAINE_CHANGED_BANDS, G_CALLBACK (update), self);
  return GTK_WIDGET (self);
}
