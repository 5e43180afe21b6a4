#include "app/views/source-view.h"

#include "analysis/owners/name.h"
#include "app/state/display.h"
#include "app/state/query/source-text.h"
#include "app/views/source-editor.h"
#include "app/widgets/accessible.h"
#include "app/widgets/cell.h"
#include "app/widgets/table.h"
#include "model/maths.h"
#include "model/text.h"

#define NAME_ROOM 48
#define MOST_UNPAIRED 3

enum
{
  LINE,
  FUNCTION,
  OWN,
  INCLUSIVE
};

struct _MoraineSourceView
{
  GtkBox parent_instance;
  MoraineState *state;
  const MoraineQuery *query;
  GSettings *settings;

  GtkLabel *title;
  GtkLabel *note;
  GtkMenuButton *choose_button;
  GtkWidget *locate_button;
  GtkWidget *relocate_button;
  GtkWidget *edit_button;
  GtkStack *stack;
  GtkWidget *editor; /* made when it is first needed, which takes a while */
  MoraineTable *table;
  GtkWidget *blank;

  GArray *lines;           /* of the file that is shown, by number */
  MoraineStrings *strings; /* of those */
  gboolean is_comparison;
  char *text; /* that the editor has */
  guint marked;
};

G_DEFINE_FINAL_TYPE (MoraineSourceView, moraine_source_view, GTK_TYPE_BOX)

static const MoraineSourceLine *
get_line (MoraineSourceView *self, guint position)
{
  return &g_array_index (self->lines, MoraineSourceLine, position);
}

static void
fill (gpointer owner, int column, guint position, GtkWidget *cell)
{
  MoraineSourceView *self = owner;
  const MoraineSourceLine *line = get_line (self, position);
  const guint64 *bytes = column == OWN ? line->own : line->inclusive;

  if (column == LINE)
    moraine_cell_take_text (cell,
                            line->line > 0 ? moraine_format_number (line->line) : g_strdup ("–"));
  else if (column == FUNCTION)
    moraine_cell_take_text (
        cell, moraine_name_display_briefly (moraine_strings_get (self->strings, line->function),
                                            NAME_ROOM));
  else if (self->is_comparison)
    moraine_cell_take_text (
        cell, moraine_format_change (moraine_query_get_measure (self->query),
                                     (gint64) (bytes[MORAINE_NOW] - bytes[MORAINE_BEFORE])));
  else
    moraine_cell_take_text (
        cell, moraine_format_amount (moraine_query_get_measure (self->query), bytes[MORAINE_NOW]));
}

static char *
describe (gpointer owner, guint position, char **detail)
{
  MoraineSourceView *self = owner;
  const MoraineSourceLine *line = get_line (self, position);

  *detail = moraine_format_amount_exact (moraine_query_get_measure (self->query),
                                         line->inclusive[MORAINE_NOW]);
  if (line->line == 0)
    return moraine_name_display (moraine_strings_get (self->strings, line->function),
                                 MORAINE_WHOLE_NAME);
  return g_strdup_printf ("%s:%u", moraine_strings_get (self->strings, line->file), line->line);
}

static void
on_line_selected (MoraineSourceView *self, guint position)
{
  moraine_choices_select_line (self->state->choices, get_line (self, position)->line);
  moraine_state_commit (self->state);
}

static void
on_close_clicked (MoraineSourceView *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.focus-details", NULL);
  g_settings_set_boolean (self->settings, "show-source", FALSE);
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return MORAINE_COMPARE (((const MoraineSourceLine *) a)->line,
                          ((const MoraineSourceLine *) b)->line);
}

static void
take_lines (MoraineSourceView *self, const MoraineLineTable *table, const char *name)
{
  guint32 file = table != NULL ? moraine_strings_lookup (table->strings, name) : MORAINE_NONE;

  g_array_unref (self->lines);
  self->lines = g_array_new (FALSE, FALSE, sizeof (MoraineSourceLine));
  g_clear_pointer (&self->strings, moraine_strings_unref);
  if (table != NULL)
    self->strings = moraine_strings_ref (table->strings);
  self->is_comparison = table != NULL && table->is_comparison;
  for (guint i = 0; file != MORAINE_NONE && i < table->lines->len; i++)
    if (moraine_line_table_get (table, i)->file == file)
      g_array_append_vals (self->lines, moraine_line_table_get (table, i), 1);
  g_array_sort (self->lines, compare_numbers);
  moraine_table_reload (self->table, self->lines->len);
}

/* NULL if there is nothing to say. */
static const char *
explain (MoraineSourceView *self, const MoraineSourceText *source)
{
  if (moraine_display_has_inlined_line (self->state))
    return _ ("This line was inlined into the function, and Valgrind did not record where. To see "
              "your own line, build with -fno-inline.");
  if (source->problem != NULL)
    return source->problem;
  if (source->candidates[0] == NULL)
    return _ ("The file was not found, so its bytes are listed by line.");
  if (source->candidates[1] != NULL)
    return _ ("Several files have this name. Choose the one that was compiled.");
  return source->is_newer ? _ ("The file is newer than the profile, so lines may have moved.")
                          : NULL;
}

/* NULL if all lines are paired. Those that are not come first. */
static char *
describe_unpaired (MoraineSourceView *self)
{
  g_autoptr (GString) list = g_string_new (NULL);
  g_autofree char *text = NULL;
  guint n = 0;

  for (guint i = 0; i < self->lines->len && get_line (self, i)->line == 0 && n <= MOST_UNPAIRED;
       i++)
    {
      const MoraineSourceLine *line = get_line (self, i);
      gint64 change = (gint64) (line->inclusive[MORAINE_NOW] - line->inclusive[MORAINE_BEFORE]);
      g_autofree char *name = moraine_name_display_briefly (
          moraine_strings_get (self->strings, line->function), NAME_ROOM);
      g_autofree char *size =
          moraine_format_change (moraine_query_get_measure (self->query), change);

      if (change != 0)
        g_string_append_printf (list, n++ < MOST_UNPAIRED ? ", %s %s" : ", …", name, size);
    }
  if (n == 0)
    return NULL;
  /* Translators: %s is a list of functions, each with a change in size */
  text = g_strdup_printf (_ ("Compared as a whole, as the lines cannot be paired: %s"),
                          list->str + strlen (", "));
  return moraine_text_bind_units (text);
}

static void
offer_candidates (MoraineSourceView *self, const MoraineSourceText *source)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (char **path = source->candidates; *path != NULL; path++)
    {
      g_autofree char *name = g_filename_display_name (*path);
      g_autoptr (GString) label = g_string_new (name);
      g_autoptr (GMenuItem) item = NULL;

      /* A menu would take an underscore for the mark of a key. */
      g_string_replace (label, "_", "__", 0);
      item = g_menu_item_new (label->str, NULL);
      g_menu_item_set_action_and_target_value (item, "win.choose-source",
                                               g_variant_new_bytestring (*path));
      g_menu_append_item (menu, item);
    }
  gtk_menu_button_set_menu_model (self->choose_button, G_MENU_MODEL (menu));
}

static char *
shorten_home (const char *path)
{
  g_autofree char *home = g_strconcat (g_get_home_dir (), "/", NULL);

  return path != NULL && g_str_has_prefix (path, home)
             ? g_strconcat ("~/", path + strlen (home), NULL)
             : g_strdup (path);
}

/* A file that was found by the end of its path is shown with the whole of it, to be recognised. */
static void
show_heading (MoraineSourceView *self, const MoraineSourceText *source)
{
  gboolean has_text = source != NULL && source->text != NULL;
  gboolean is_tie = source != NULL && g_strv_length (source->candidates) > 1;
  g_autofree char *unpaired = has_text ? describe_unpaired (self) : NULL;
  const char *note = unpaired != NULL ? unpaired : source != NULL ? explain (self, source) : NULL;
  g_autofree char *path = has_text ? g_filename_display_name (*source->candidates)
                                   : g_strdup (source != NULL ? source->name : _ ("Source"));
  g_autofree char *tooltip =
      has_text && !source->is_exact
          /* Translators: a file's path, and the name by which a profile knows it */
          ? g_strdup_printf (_ ("Found as %s by its name, “%s”. It may be another file."), path,
                             source->name)
          : g_strdup (path);

  moraine_cell_take_text (GTK_WIDGET (self->title), shorten_home (path));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), tooltip);
  g_object_set (self->note, "label", note, "visible", note != NULL, NULL);
  gtk_widget_set_visible (self->locate_button, source != NULL && !has_text);
  gtk_widget_set_visible (self->relocate_button, has_text && !source->is_exact);
  gtk_widget_set_visible (self->edit_button, has_text);
  if (is_tie &&
      !gtk_widget_get_visible (GTK_WIDGET (gtk_menu_button_get_popover (self->choose_button))))
    offer_candidates (self, source);
  gtk_widget_set_visible (GTK_WIDGET (self->choose_button), is_tie);
}

static void
show_text (MoraineSourceView *self, const MoraineSourceText *source, gboolean scroll)
{
  guint line = moraine_display_get_source_line (self->state);
  const MoraineTree *tree = moraine_state_get_tree (self->state);
  const char *owner = self->query->selection.label != NULL || tree == NULL || tree->n_nodes == 1
                          ? self->query->selection.owner
                          : moraine_tree_get_owner (tree, 1);

  if (self->editor == NULL)
    gtk_stack_add_child (self->stack, self->editor = moraine_source_editor_new (self->state));
  if (g_strcmp0 (source->text, self->text) != 0)
    {
      g_free (self->text);
      self->text = g_strdup (source->text);
      moraine_source_editor_set_text (MORAINE_SOURCE_EDITOR (self->editor), *source->candidates,
                                      source->text);
      scroll = TRUE;
    }
  moraine_accessible_show_only (self->stack, self->editor);
  moraine_source_editor_set_lines (MORAINE_SOURCE_EDITOR (self->editor), self->lines,
                                   self->is_comparison);
  moraine_source_editor_mark (
      MORAINE_SOURCE_EDITOR (self->editor), line, moraine_display_get_colour (self->state, owner),
      scroll || (line != self->marked && self->query->selection.line == NULL));
  self->marked = line;
}

static void
show_table (MoraineSourceView *self)
{
  guint line = moraine_display_get_source_line (self->state);
  guint position = 0;

  while (position < self->lines->len && get_line (self, position)->line != line)
    position++;
  moraine_accessible_show_only (self->stack, GTK_WIDGET (self->table));
  moraine_table_select (self->table, position < self->lines->len ? position : MORAINE_NONE, TRUE);
}

/* With nothing selected the pane opens only for source that was found. Once it is open, it stays
 * while the user passes over rows that have no line. */
static gboolean
is_wanted (MoraineSourceView *self, const MoraineSourceText *source)
{
  gboolean has_selection =
      self->query->selection.label != NULL || self->query->selection.owner != NULL;

  if (!(self->query->needs & MORAINE_NEEDS_SOURCE) ||
      !g_settings_get_boolean (self->settings, "show-source"))
    return FALSE;
  if (source != NULL)
    return has_selection || source->text != NULL;
  return gtk_widget_get_visible (GTK_WIDGET (self)) &&
         (has_selection || self->query->source_name != NULL ||
          moraine_state_get_tree (self->state) == NULL);
}

static void
update (MoraineSourceView *self)
{
  const MoraineResult *result = moraine_state_get_result (self->state, MORAINE_RESULT_SOURCE);
  const MoraineSourceText *source = result->value;
  gboolean was_visible = gtk_widget_get_visible (GTK_WIDGET (self));

  gtk_widget_set_visible (GTK_WIDGET (self), is_wanted (self, source));
  if (!gtk_widget_get_visible (GTK_WIDGET (self)) || !result->is_current ||
      moraine_state_get_tree (self->state) == NULL)
    return;

  take_lines (self,
              source != NULL ? moraine_state_get_result (self->state, MORAINE_RESULT_LINES)->value
                             : NULL,
              self->query->source_name);
  show_heading (self, source);
  if (source == NULL)
    moraine_accessible_show_only (self->stack, self->blank);
  else if (source->text != NULL)
    show_text (self, source, !was_visible);
  else
    show_table (self);
}

static void
finalize (GObject *object)
{
  MoraineSourceView *self = MORAINE_SOURCE_VIEW (object);

  g_array_unref (self->lines);
  g_clear_pointer (&self->strings, moraine_strings_unref);
  g_free (self->text);
  g_object_unref (self->settings);
  G_OBJECT_CLASS (moraine_source_view_parent_class)->finalize (object);
}

static void
moraine_source_view_class_init (MoraineSourceViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/moraine/Moraine/source-view.ui");
  gtk_widget_class_bind_template_child (widget_class, MoraineSourceView, title);
  gtk_widget_class_bind_template_child (widget_class, MoraineSourceView, note);
  gtk_widget_class_bind_template_child (widget_class, MoraineSourceView, choose_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineSourceView, locate_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineSourceView, edit_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineSourceView, relocate_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineSourceView, stack);
  gtk_widget_class_bind_template_callback (widget_class, on_close_clicked);
}

static void
moraine_source_view_init (MoraineSourceView *self)
{
  static const MoraineTableColumn columns[] = {
    { N_ ("Line"), LINE, 5, TRUE },
    { N_ ("Function"), FUNCTION, -8 },
    { N_ ("Own"), OWN, 10, TRUE },
    { N_ ("Inclusive"), INCLUSIVE, 10, TRUE },
  };

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_popover (self->choose_button, gtk_popover_menu_new_from_model (NULL));
  self->lines = g_array_new (FALSE, FALSE, sizeof (MoraineSourceLine));
  self->table = moraine_table_new (_ ("Bytes by line"), columns, G_N_ELEMENTS (columns), fill,
                                   describe, NULL, self);
  g_signal_connect_swapped (self->table, "selected", G_CALLBACK (on_line_selected), self);
  self->blank = g_object_new (GTK_TYPE_LABEL, "label", _ ("This row has no source line."), "wrap",
                              TRUE, "css-classes", (const char *[]){ "secondary", NULL }, NULL);
  gtk_stack_add_child (self->stack, self->blank);
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->table));
}

GtkWidget *
moraine_source_view_new (MoraineState *state, GSettings *settings)
{
  MoraineSourceView *self = g_object_new (moraine_source_view_get_type (), NULL);

  self->state = state;
  self->query = moraine_state_get_query (state);
  self->settings = g_object_ref (settings);
  g_signal_connect_object (settings, "changed::show-source", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  moraine_state_watch (state,
                       MORAINE_CHANGED_TEXT | MORAINE_CHANGED_SELECTION | MORAINE_CHANGED_TREE |
                           MORAINE_CHANGED_PAGE | MORAINE_CHANGED_THEME,
                       G_CALLBACK (update), self);
  return GTK_WIDGET (self);
}
