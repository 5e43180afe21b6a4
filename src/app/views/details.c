#include "app/views/details.h"

#include <glib/gi18n.h>

#include "analysis/headline.h"
#include "app/views/flame-view.h"
#include "app/views/functions-view.h"
#include "app/views/snapshots-view.h"
#include "app/views/tree-view.h"
#include "app/widgets/accessible.h"

struct _MoraineDetails
{
  GtkBox parent_instance;
  MoraineState *state;
  GtkWidget *pages[MORAINE_PAGE_SNAPSHOTS + 1];

  GtkLabel *heading;
  GtkLabel *note;
  GtkWidget *view_switch;
  GtkStack *stack;
  GtkLabel *blank;
};

G_DEFINE_FINAL_TYPE (MoraineDetails, moraine_details, GTK_TYPE_BOX)

static char *
describe_nearest (const MoraineSight *sight)
{
  const MoraineTimeline *timeline = moraine_sight_get_timeline (sight);
  guint shown = moraine_sight_get_moment (sight).index;
  g_autofree char *parts =
      moraine_headline_parts (&timeline->snapshots[sight->snapshot], moraine_format_size);
  g_autofree char *number = NULL;

  if (shown == MORAINE_NONE || shown == sight->snapshot)
    return NULL;
  number = moraine_format_number (timeline->snapshots[shown].number);
  return g_strdup_printf (
      /* Translators: a snapshot's number, and "heap …, overhead …, stacks …" */
      _ ("Showing the nearest tree, of snapshot %s. The selected one has only totals: %s."), number,
      parts);
}

static char *
describe_matches (const MoraineSight *sight)
{
  g_autofree char *size = NULL;
  g_autofree char *share = NULL;

  if (sight->search == NULL || sight->tree == NULL)
    return NULL;
  size = moraine_format_size_exact (sight->tree->nodes[0].bytes);
  share = moraine_format_share (
      sight->tree->nodes[0].bytes,
      moraine_sight_get_timeline (sight)->totals[moraine_sight_get_moment (sight).index]);
  /* Translators: a size and a percentage */
  return g_strdup_printf (_ ("The search matches %s, %s of the snapshot."), size, share);
}

/* Why there is nothing to show, or NULL. */
static const char *
explain_blank (MoraineState *state)
{
  const MoraineSight *sight = &state->sight;

  if (sight->page == MORAINE_PAGE_SNAPSHOTS)
    return NULL;
  if (moraine_sight_get_timeline (sight)->n_trees == 0)
    return _ ("No snapshot of this profile has a call tree.");
  if (sight->page == MORAINE_PAGE_FUNCTIONS && sight->graph == NULL && state->loading.stale)
    return _ ("The file has changed on disk.");
  if (sight->tree == NULL || sight->tree->n_nodes > 1)
    return state->tree_failure;
  return sight->search != NULL ? _ ("No call path in this snapshot matches the search.")
                               : _ ("Nothing is allocated in this snapshot.");
}

/* The focus stays here while a view gives way to the reason why it is blank, and comes back. */
static void
show (MoraineDetails *self, GtkWidget *child)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  gboolean takes_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->stack)) != NULL &&
                         gtk_stack_get_visible_child (self->stack) != child;

  moraine_accessible_show_only (self->stack, child);
  if (takes_focus && child == GTK_WIDGET (self->blank))
    gtk_root_set_focus (root, child);
  else if (takes_focus)
    gtk_widget_grab_focus (child);
}

static void
update (MoraineDetails *self)
{
  const MoraineSight *sight = &self->state->sight;
  g_autofree char *heading = NULL;
  g_autofree char *parts = NULL;
  g_autofree char *nearest = NULL;
  g_autofree char *matches = NULL;
  g_autofree char *note = NULL;
  const char *blank;

  if (sight->analysis == NULL)
    return;
  heading = moraine_headline_snapshot (moraine_sight_get_timeline (sight), sight->snapshot);
  parts = moraine_headline_parts (&moraine_sight_get_timeline (sight)->snapshots[sight->snapshot],
                                  moraine_format_bytes);
  nearest = describe_nearest (sight);
  matches = describe_matches (sight);
  note = g_strstrip (g_strconcat (matches != NULL ? matches : "", " ", nearest, NULL));
  blank = explain_blank (self->state);

  g_object_set (self->heading, "label", heading, "tooltip-text", parts, NULL);
  g_object_set (self->note, "label", note, "tooltip-text", note, "visible",
                *note != '\0' && sight->page != MORAINE_PAGE_SNAPSHOTS, NULL);
  gtk_widget_set_visible (self->view_switch, sight->page <= MORAINE_PAGE_FLAME);
  gtk_label_set_text (self->blank, blank);
  show (self, blank != NULL ? GTK_WIDGET (self->blank) : self->pages[sight->page]);
}

/* Whoever asks for a view wants the keys to go there. */
static void
on_page_chosen (MoraineDetails *self)
{
  update (self);
  if (gtk_widget_get_mapped (self->pages[self->state->sight.page]))
    gtk_widget_grab_focus (self->pages[self->state->sight.page]);
}

static void
moraine_details_class_init (MoraineDetailsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/moraine/Moraine/details.ui");
  gtk_widget_class_bind_template_child (widget_class, MoraineDetails, heading);
  gtk_widget_class_bind_template_child (widget_class, MoraineDetails, note);
  gtk_widget_class_bind_template_child (widget_class, MoraineDetails, view_switch);
  gtk_widget_class_bind_template_child (widget_class, MoraineDetails, stack);
  gtk_widget_class_bind_template_child (widget_class, MoraineDetails, blank);
}

static void
moraine_details_init (MoraineDetails *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
moraine_details_new (MoraineState *state, GSettings *settings)
{
  MoraineDetails *self = g_object_new (moraine_details_get_type (), NULL);

  self->state = state;
  self->pages[MORAINE_PAGE_TREE] = moraine_tree_view_new (state, settings);
  self->pages[MORAINE_PAGE_FLAME] = moraine_flame_view_new (state);
  self->pages[MORAINE_PAGE_FUNCTIONS] = moraine_functions_view_new (state);
  self->pages[MORAINE_PAGE_SNAPSHOTS] = moraine_snapshots_view_new (state);
  for (gsize i = 0; i < G_N_ELEMENTS (self->pages); i++)
    gtk_stack_add_child (self->stack, self->pages[i]);
  moraine_state_watch (state, MORAINE_PROP_SNAPSHOT | MORAINE_PROP_TREE | MORAINE_PROP_GRAPH,
                       G_CALLBACK (update), self);
  moraine_state_watch (state, MORAINE_PROP_PAGE, G_CALLBACK (on_page_chosen), self);
  return GTK_WIDGET (self);
}
