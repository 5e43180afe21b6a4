#include "app/views/details.h"

#include <glib/gi18n.h>

#include "analysis/findings/growth-words.h"
#include "analysis/findings/headline.h"
#include "app/views/pages.h"
#include "app/views/source-view.h"
#include "app/widgets/accessible.h"
#include "app/widgets/cell.h"
#include "app/widgets/chip.h"
#include "app/widgets/row.h"

#define SPACING 4
#define SIZES_IN_ROW 3
#define SIZES_IN_TOOLTIP 20

struct _MoraineDetails
{
  GtkBox parent_instance;
  MoraineState *state;
  const MoraineQuery *query;

  GtkWidget *row;
  GtkWidget *heading;
  GtkWidget *sizes;
  GtkLabel *note;
  GtkWidget *view_switch;
  GtkWidget *range_switch;
  GtkBox *page_switch;
  GtkStack *stack;
  GtkLabel *blank;
  GtkPaned *panes;
};

G_DEFINE_FINAL_TYPE (MoraineDetails, moraine_details, GTK_TYPE_BOX)

static char *
describe_nearest (const MoraineQuery *query)
{
  const MoraineTimeline *timeline = moraine_query_get_timeline (query);
  guint shown = moraine_query_get_moment (query).index;
  g_autofree char *parts =
      moraine_headline_parts (&timeline->snapshots[query->snapshot], moraine_format_amount);
  g_autofree char *number = NULL;

  if (shown == MORAINE_NONE || shown == query->snapshot)
    return NULL;
  number = moraine_format_number (timeline->snapshots[shown].number);
  return g_strdup_printf (
      /* Translators: a snapshot's number, and "heap …, overhead …, stacks …" */
      _ ("Showing the nearest tree, of snapshot %s. The selected one has only totals: %s."), number,
      parts);
}

static char *
describe_matches (const MoraineQuery *query, const MoraineTree *tree)
{
  g_autofree char *size = NULL;
  g_autofree char *share = NULL;

  if (query->search == NULL || tree == NULL)
    return NULL;
  size = moraine_format_amount_exact (moraine_query_get_measure (query), tree->nodes[0].bytes);
  share = moraine_format_share (
      tree->nodes[0].bytes,
      moraine_query_get_timeline (query)->totals[moraine_query_get_moment (query).index]);
  /* Translators: a size and a percentage */
  return g_strdup_printf (_ ("The search matches %s, %s of the snapshot."), size, share);
}

static char *
make_note (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  const GArray *growth = moraine_state_get_result (state, MORAINE_RESULT_GROWTH)->value;
  g_autofree char *nearest = describe_nearest (query);
  g_autofree char *matches = describe_matches (query, moraine_state_get_tree (state));

  if (query->needs & MORAINE_NEEDS_GROWTH)
    return g_strdup (growth != NULL && moraine_growth_is_uncertain (growth)
                         ? moraine_growth_words_for_doubt (query->analysis->profile)
                         : "");
  if (query->baseline.profile == query->analysis->profile &&
      query->baseline.index == moraine_query_get_moment (query).index)
    return g_strdup (_ ("This is the baseline. Select another snapshot to see what changed."));
  return g_strstrip (g_strconcat (matches != NULL ? matches : "", " ", nearest, NULL));
}

/* Why there is nothing to show, or NULL. */
static const char *
explain_blank (MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  const MoraineTree *tree = moraine_state_get_tree (state);
  const MoraineResult *result = moraine_state_get_result (
      state, query->needs & MORAINE_NEEDS_GRAPH ? MORAINE_RESULT_GRAPH : MORAINE_RESULT_TREE);

  if (!(query->needs & ~MORAINE_NEEDS_LISTING))
    return NULL;
  if (moraine_query_get_timeline (query)->n_trees == 0)
    return _ ("No snapshot of this profile has a call tree.");
  if (query->needs & MORAINE_NEEDS_GROWTH)
    return query->analysis->ranking->len == 0 ? _ ("No owner is known.") : NULL;
  if (result->error != NULL)
    return result->error->message;
  if (tree == NULL || tree->n_nodes > 1)
    return NULL;
  return query->search != NULL ? _ ("No call path in this snapshot matches the search.")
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

/* "3 × 1.0 MiB, 2,997 × 600 B" */
static char *
describe_sizes (const GArray *sizes, guint most, const char *separator)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (sizes->len, most); i++)
    {
      g_autofree char *count = moraine_format_count (g_array_index (sizes, MoraineBlocks, i).count);
      g_autofree char *size = (*separator == '\n' ? moraine_format_figure : moraine_format_amount) (
          MORAINE_MEASURE_BYTES, g_array_index (sizes, MoraineBlocks, i).size);

      g_string_append_printf (text, "%s%s × %s", i > 0 ? separator : "", count, size);
    }
  if (sizes->len > most)
    g_string_append_printf (text, "%s…", separator);
  return g_string_free (text, FALSE);
}

/* They take the place of the snapshot's size and time. */
static void
show_sizes (MoraineDetails *self)
{
  const GArray *sizes = moraine_state_get_result (self->state, MORAINE_RESULT_SIZES)->value;
  gboolean applies = sizes != NULL && sizes->len > 0;
  g_autofree char *brief = applies ? describe_sizes (sizes, SIZES_IN_ROW, ", ") : NULL;
  g_autofree char *more = applies ? describe_sizes (sizes, SIZES_IN_TOOLTIP, "\n") : NULL;
  g_autofree char *text = g_strconcat (" · ", brief, NULL);
  g_autofree char *tooltip = g_strjoin ("\n", _ ("The blocks of what is selected"), more, NULL);

  g_object_set (self->sizes, "label", text, "tooltip-text", tooltip, "visible", applies, NULL);
  for (GtkWidget *part = self->sizes; (part = gtk_widget_get_next_sibling (part)) != NULL;)
    gtk_widget_set_visible (part, !applies);
}

/* Its parts are dropped from the end where room is short. */
static void
show_heading (MoraineDetails *self)
{
  const MoraineTimeline *timeline = moraine_query_get_timeline (self->query);
  const MoraineSnapshot *snapshot = &timeline->snapshots[self->query->snapshot];
  g_autofree char *number = moraine_format_number (snapshot->number);
  g_autofree char *size =
      moraine_format_amount (timeline->measure, moraine_snapshot_total (snapshot));
  g_autofree char *time = moraine_format_time (timeline->unit, snapshot->time);
  g_autofree char *parts =
      moraine_headline_details (self->query->analysis->profile, self->query->snapshot);
  g_autofree char *tooltip = g_strconcat (time, "\n", parts, NULL);
  GtkWidget *first = gtk_widget_get_first_child (self->heading);

  moraine_cell_take_text (first, g_strdup_printf (_ ("Snapshot %s"), number));
  moraine_cell_take_text (gtk_widget_get_next_sibling (self->sizes),
                          g_strconcat (" · ", size, NULL));
  moraine_cell_take_text (gtk_widget_get_last_child (self->heading),
                          g_strconcat (" · ", time, NULL));
  gtk_widget_set_tooltip_text (self->heading, tooltip);
}

static void
update (MoraineDetails *self)
{
  static const char *const kinds[] = { N_ ("Owners"), N_ ("As Recorded"), N_ ("Top-Down") };
  const MoraineQuery *query = self->query;
  g_autofree char *note = NULL;
  const char *blank;

  if (query->analysis == NULL)
    return;
  note = make_note (self->state);
  blank = explain_blank (self->state);

  show_heading (self);
  show_sizes (self);
  g_object_set (self->note, "label", note, "tooltip-text", note, "visible",
                *note != '\0' && (query->needs & ~MORAINE_NEEDS_LISTING) != 0, NULL);
  moraine_chip_set_choice (self->view_switch,
                           query->needs & MORAINE_NEEDS_TREE ? _ (kinds[query->tree_kind]) : NULL);
  gtk_widget_set_visible (self->range_switch,
                          moraine_query_is_zoomed (query) && query->other_run == NULL &&
                              (query->needs & (MORAINE_NEEDS_TREE | MORAINE_NEEDS_GRAPH)) &&
                              moraine_query_get_timeline (query)->n_trees > 1);
  gtk_label_set_text (self->blank, blank);
  show (self, blank != NULL ? GTK_WIDGET (self->blank)
                            : gtk_stack_get_child_by_name (self->stack, query->page));
}

static void
on_listing_changed (MoraineDetails *self, MoraineChanges changes)
{
  const MorainePage *page = moraine_pages;

  for (GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self->page_switch));
       button != NULL; button = gtk_widget_get_next_sibling (button))
    {
      const char *title = moraine_pages_get_title (page, self->state);

      gtk_label_set_text (
          GTK_LABEL (gtk_widget_get_last_child (gtk_button_get_child (GTK_BUTTON (button)))),
          title);
      gtk_widget_set_tooltip_text (button, title);
      moraine_accessible_set_name (button, title);
      gtk_widget_set_visible (button, moraine_pages_applies (page++, self->state));
    }
  if (!moraine_pages_applies (moraine_pages_get_current (self->state), self->state))
    moraine_pages_choose (self->state, moraine_pages[0].name);
  if (changes & MORAINE_CHANGED_OPENED_SEVERAL)
    moraine_pages_choose (self->state, "processes");
}

static gboolean
grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (gtk_stack_get_visible_child (MORAINE_DETAILS (widget)->stack));
}

static void
moraine_details_class_init (MoraineDetailsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->grab_focus = grab_focus;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/moraine/Moraine/details.ui");
  gtk_widget_class_bind_template_child (widget_class, MoraineDetails, heading);
  gtk_widget_class_bind_template_child (widget_class, MoraineDetails, sizes);
  gtk_widget_class_bind_template_child (widget_class, MoraineDetails, note);
  gtk_widget_class_bind_template_child (widget_class, MoraineDetails, row);
  gtk_widget_class_bind_template_child (widget_class, MoraineDetails, range_switch);
  gtk_widget_class_bind_template_child (widget_class, MoraineDetails, page_switch);
  gtk_widget_class_bind_template_child (widget_class, MoraineDetails, stack);
  gtk_widget_class_bind_template_child (widget_class, MoraineDetails, blank);
  gtk_widget_class_bind_template_child (widget_class, MoraineDetails, panes);
}

static void
moraine_details_init (MoraineDetails *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->view_switch = moraine_chip_new_chooser ("tree-menu", _ ("Which Way to Read the Calls"));
  gtk_box_insert_child_after (GTK_BOX (self->row), self->view_switch, self->heading);
  moraine_row_set_up (self->row, SPACING);
  moraine_row_set_up (self->heading, 0);
}

static void
add_page (MoraineDetails *self, const MorainePage *page, GSettings *settings)
{
  GtkWidget *face = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *button = g_object_new (
      GTK_TYPE_TOGGLE_BUTTON, "child", face, "tooltip-text", _ (page->title), "action-target",
      g_variant_new_string (page->name), "action-name", "win.page", NULL);
  GtkWidget *view = page->create (self->state, settings);

  gtk_box_append (GTK_BOX (face),
                  g_object_new (GTK_TYPE_IMAGE, "icon-name", page->icon, "accessible-role",
                                GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
  gtk_box_append (GTK_BOX (face),
                  g_object_new (GTK_TYPE_LABEL, "label", _ (page->title), "css-classes",
                                (const char *[]){ "optional", NULL }, NULL));
  moraine_row_set_up (face, SPACING);
  moraine_accessible_set_name (button, _ (page->title));
  gtk_box_append (self->page_switch, button);
  /* A view that is hidden makes no rows. */
  gtk_widget_set_visible (view, FALSE);
  gtk_stack_add_named (self->stack, view, page->name);
}

GtkWidget *
moraine_details_new (MoraineState *state, GSettings *settings)
{
  MoraineDetails *self = g_object_new (moraine_details_get_type (), NULL);

  self->state = state;
  self->query = moraine_state_get_query (state);
  for (const MorainePage *page = moraine_pages; page->name != NULL; page++)
    add_page (self, page, settings);
  gtk_paned_set_end_child (self->panes, moraine_source_view_new (state, settings));
  moraine_pages_choose (state, moraine_pages[0].name);
  moraine_state_watch (state,
                       MORAINE_CHANGED_SNAPSHOT | MORAINE_CHANGED_PAGE | MORAINE_CHANGED_TREE |
                           MORAINE_CHANGED_GRAPH | MORAINE_CHANGED_FINDINGS |
                           MORAINE_CHANGED_BASELINE | MORAINE_CHANGED_RANGE,
                       G_CALLBACK (update), self);
  moraine_state_watch (state, MORAINE_CHANGED_LISTING | MORAINE_CHANGED_ANALYSIS,
                       G_CALLBACK (on_listing_changed), self);
  on_listing_changed (self, 0);
  return GTK_WIDGET (self);
}
