#include "app/views/source-editor.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#include "app/widgets/accessible.h"
#include "model/maths.h"

#define MARK_ALPHA 0.22F
#define FIGURE_PADDING 5
#define SCROLL_FRAMES 8

/* In a view narrower than this many gutters of figures, the two share one. */
#define LEAST_WIDTH_FOR_BOTH 6

enum
{
  OWN,
  INCLUSIVE,
  N_FIGURES
};

struct _MoraineSourceEditor
{
  AdwBin parent_instance;
  MoraineState *state;
  GtkTextView *view;
  GtkTextBuffer *buffer;
  GtkTextTag *mark;
  GtkWidget *figures[N_FIGURES];
  GArray *lines;
  gboolean is_comparison;
  guint scrolls_left; /* frames in which it keeps to the cursor, while GTK measures the lines */
  gboolean is_fitting;
};

G_DEFINE_FINAL_TYPE (MoraineSourceEditor, moraine_source_editor, ADW_TYPE_BIN)

static int
compare_with_line (const void *number, const void *line)
{
  return MORAINE_COMPARE (*(const guint *) number, ((const MoraineSourceLine *) line)->line);
}

static const MoraineSourceLine *
find_line (MoraineSourceEditor *self, guint number)
{
  return self->lines != NULL && self->lines->len > 0
             ? bsearch (&number, self->lines->data, self->lines->len, sizeof (MoraineSourceLine),
                        compare_with_line)
             : NULL;
}

static void
on_query_data (MoraineSourceEditor *self, GObject *lines, guint index, GtkWidget *renderer)
{
  const MoraineSourceLine *line = find_line (self, index + 1);
  gboolean is_own = renderer == self->figures[OWN] &&
                    (gtk_widget_get_visible (self->figures[INCLUSIVE]) ||
                     (line != NULL && line->own[MORAINE_NOW] + line->own[MORAINE_BEFORE] > 0));
  const guint64 *bytes = line == NULL ? NULL : is_own ? line->own : line->inclusive;
  g_autofree char *figure = NULL;
  g_autofree char *markup = NULL;
  MoraineMeasure measure = moraine_query_get_measure (moraine_state_get_query (self->state));
  MoraineColour colour = self->state->theme.text;

  if (bytes != NULL && (bytes[MORAINE_NOW] > 0 || bytes[MORAINE_BEFORE] > 0))
    figure =
        self->is_comparison
            ? moraine_format_change (measure, (gint64) (bytes[MORAINE_NOW] - bytes[MORAINE_BEFORE]))
            : moraine_format_amount (measure, bytes[MORAINE_NOW]);
  if (!is_own)
    colour = self->state->theme.dim_text;
  markup = g_markup_printf_escaped ("<span color='#%02x%02x%02x' weight='%s'>%s</span>",
                                    (int) (colour.red * 255), (int) (colour.green * 255),
                                    (int) (colour.blue * 255), is_own ? "bold" : "normal",
                                    figure != NULL ? figure : "");
  gtk_source_gutter_renderer_text_set_markup (GTK_SOURCE_GUTTER_RENDERER_TEXT (renderer), markup,
                                              -1);
}

static gboolean
has_bytes (MoraineSourceEditor *self, const GtkTextIter *place)
{
  return find_line (self, gtk_text_iter_get_line (place) + 1) != NULL;
}

/* The line that is drawn already is taken off the chart again. */
static void
draw_over_time (MoraineSourceEditor *self, const GtkTextIter *place)
{
  const char *drawn = moraine_state_get_query (self->state)->selection.line;
  guint number = gtk_text_iter_get_line (place) + 1;
  g_autofree char *ending = g_strdup_printf (":%u", number);

  if (has_bytes (self, place))
    moraine_choices_select_line (self->state->choices,
                                 drawn != NULL && g_str_has_suffix (drawn, ending) ? 0 : number);
  moraine_state_commit (self->state);
}

static gboolean
on_key (MoraineSourceEditor *self, guint key)
{
  GtkTextIter cursor;

  if (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter)
    return GDK_EVENT_PROPAGATE;
  gtk_text_buffer_get_iter_at_mark (self->buffer, &cursor,
                                    gtk_text_buffer_get_insert (self->buffer));
  draw_over_time (self, &cursor);
  return GDK_EVENT_STOP;
}

static gboolean
fit (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  MoraineSourceEditor *self = MORAINE_SOURCE_EDITOR (widget);
  int figures = gtk_widget_get_width (self->figures[OWN]);
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  GdkRectangle cursor;
  GtkTextIter line;

  if (figures == 0)
    return gtk_widget_get_mapped (widget);
  gtk_widget_set_visible (self->figures[INCLUSIVE],
                          gtk_widget_get_width (widget) >= LEAST_WIDTH_FOR_BOTH * figures);
  if (self->scrolls_left == 0)
    return G_SOURCE_REMOVE;

  /* Lines have no height until GTK has found the time to lay them out. */
  gtk_text_buffer_get_iter_at_mark (self->buffer, &line, gtk_text_buffer_get_insert (self->buffer));
  gtk_text_view_get_cursor_locations (self->view, NULL, &cursor, NULL);
  if (gtk_text_iter_get_line (&line) * cursor.height / 2 <= cursor.y)
    self->scrolls_left--;
  gtk_adjustment_set_value (scroll,
                            cursor.y + (cursor.height - gtk_adjustment_get_page_size (scroll)) / 2);
  return G_SOURCE_CONTINUE;
}

static void
forget_fitting (gpointer self)
{
  ((MoraineSourceEditor *) self)->is_fitting = FALSE;
}

static void
fit_later (MoraineSourceEditor *self)
{
  if (!self->is_fitting)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), fit, self, forget_fitting);
  self->is_fitting = TRUE;
}

void
moraine_source_editor_set_text (MoraineSourceEditor *self, const char *path, const char *text)
{
  GtkSourceLanguageManager *languages = gtk_source_language_manager_get_default ();

  /* A header may be C or C++, and the colours for C++ suit both. */
  gtk_source_buffer_set_language (
      GTK_SOURCE_BUFFER (self->buffer),
      g_str_has_suffix (path, ".h")
          ? gtk_source_language_manager_get_language (languages, "cpp")
          : gtk_source_language_manager_guess_language (languages, path, NULL));
  gtk_text_buffer_set_text (self->buffer, text, -1);
}

void
moraine_source_editor_set_lines (MoraineSourceEditor *self, GArray *lines, gboolean is_comparison)
{
  G_GNUC_UNUSED g_autoptr (GArray) earlier = self->lines;
  g_autofree char *widest = is_comparison ? moraine_format_change (MORAINE_MEASURE_BYTES, -1023000)
                                          : moraine_format_size (1023000);
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self->view), widest);
  int width;

  self->lines = g_array_ref (lines);
  self->is_comparison = is_comparison;
  pango_layout_get_pixel_size (layout, &width, NULL);
  for (guint i = 0; i < N_FIGURES; i++)
    {
      gtk_widget_set_size_request (self->figures[i], width + 2 * FIGURE_PADDING, -1);
      gtk_widget_queue_draw (self->figures[i]);
    }
}

void
moraine_source_editor_mark (MoraineSourceEditor *self, guint line, MoraineColour colour,
                            gboolean scroll)
{
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_get_bounds (self->buffer, &start, &end);
  gtk_text_buffer_remove_tag (self->buffer, self->mark, &start, &end);
  if (line == 0 || !gtk_text_buffer_get_iter_at_line (self->buffer, &start, (int) line - 1))
    return;

  end = start;
  gtk_text_iter_forward_line (&end);
  g_object_set (
      self->mark, "paragraph-background-rgba",
      &(GdkRGBA){ (float) colour.red, (float) colour.green, (float) colour.blue, MARK_ALPHA },
      NULL);
  gtk_text_buffer_apply_tag (self->buffer, self->mark, &start, &end);
  if (!scroll)
    return;
  gtk_text_buffer_place_cursor (self->buffer, &start);
  self->scrolls_left = SCROLL_FRAMES;
  fit_later (self);
}

static void
on_theme_changed (MoraineSourceEditor *self)
{
  gtk_source_buffer_set_style_scheme (GTK_SOURCE_BUFFER (self->buffer),
                                      gtk_source_style_scheme_manager_get_scheme (
                                          gtk_source_style_scheme_manager_get_default (),
                                          self->state->theme.dark ? "Adwaita-dark" : "Adwaita"));
}

static gboolean
grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (MORAINE_SOURCE_EDITOR (widget)->view));
}

static void
finalize (GObject *object)
{
  g_clear_pointer (&MORAINE_SOURCE_EDITOR (object)->lines, g_array_unref);
  G_OBJECT_CLASS (moraine_source_editor_parent_class)->finalize (object);
}

static void
moraine_source_editor_class_init (MoraineSourceEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = grab_focus;
  gtk_source_init ();
}

static void
add_figures (MoraineSourceEditor *self, guint which, const char *tooltip)
{
  self->figures[which] = g_object_new (GTK_SOURCE_TYPE_GUTTER_RENDERER_TEXT, "xalign", 1.0, "xpad",
                                       FIGURE_PADDING, "tooltip-text", tooltip, NULL);
  g_object_connect (self->figures[which], "swapped-signal::query-data", on_query_data, self,
                    "swapped-signal::query-activatable", has_bytes, self,
                    "swapped-signal::activate", draw_over_time, self, NULL);
  gtk_source_gutter_insert (
      gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self->view), GTK_TEXT_WINDOW_LEFT),
      GTK_SOURCE_GUTTER_RENDERER (self->figures[which]),
      GTK_SOURCE_VIEW_GUTTER_POSITION_LINES - N_FIGURES + (int) which);
}

static void
moraine_source_editor_init (MoraineSourceEditor *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->view = g_object_new (GTK_SOURCE_TYPE_VIEW, "editable", FALSE, "monospace", TRUE,
                             "show-line-numbers", TRUE, "tab-width", 4, "accepts-tab", FALSE,
                             "left-margin", FIGURE_PADDING, NULL);
  self->buffer = gtk_text_view_get_buffer (self->view);
  g_object_set (self->buffer, "enable-undo", FALSE, "highlight-matching-brackets", FALSE, NULL);
  self->mark = gtk_text_buffer_create_tag (self->buffer, NULL, NULL);
  moraine_accessible_set_name (GTK_WIDGET (self->view), _ ("Source"));
  add_figures (self, OWN, _ ("What this line owns. Click to see it over time."));
  add_figures (self, INCLUSIVE,
               _ ("That, and what the functions it calls own. Click to see it over time."));

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, NULL));
  g_signal_connect_object (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view)),
                           "notify::page-size", G_CALLBACK (fit_later), self, G_CONNECT_SWAPPED);
}

GtkWidget *
moraine_source_editor_new (MoraineState *state)
{
  MoraineSourceEditor *self = g_object_new (moraine_source_editor_get_type (), NULL);

  self->state = state;
  moraine_state_watch (state, MORAINE_CHANGED_THEME, G_CALLBACK (on_theme_changed), self);
  on_theme_changed (self);
  return GTK_WIDGET (self);
}
