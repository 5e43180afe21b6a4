#include "app/window.h"

#include <glib/gi18n.h>

#include "analysis/findings/headline.h"
#include "app/desktop-theme.h"
#include "app/dialogs/open.h"
#include "app/state/settings.h"
#include "app/views/banner.h"
#include "app/views/chart-view.h"
#include "app/views/details.h"
#include "app/views/legend-view.h"
#include "app/views/overview-view.h"
#include "app/views/recording-buttons.h"
#include "app/views/summary-bar.h"
#include "app/widgets/accessible.h"
#include "app/widgets/keys.h"
#include "app/widgets/menu.h"
#include "app/widgets/recent-list.h"
#include "app/widgets/toast.h"
#include "model/text.h"

#define LEAST_SHARE 0.1 /* of a pane, as in the schema */

struct _MoraineWindow
{
  AdwApplicationWindow parent_instance;
  GSettings *settings;
  MoraineState *state;
  GtkWidget *chart;
  GtkWidget *details;
  gboolean panes_placed;

  AdwWindowTitle *title;
  GtkOverlay *overlay;
  GtkStack *stack;
  GtkProgressBar *busy_bar;
  GtkProgressBar *loading_bar;
  GtkLabel *failure;
  AdwStatusPage *waiting;
  GtkEditable *search_entry;
  GtkWidget *search_button;
  GtkMenuButton *menu_button;
  GtkPaned *panes;
  GtkWidget *curve;
};

G_DEFINE_FINAL_TYPE (MoraineWindow, moraine_window, ADW_TYPE_APPLICATION_WINDOW)

MoraineState *
moraine_window_get_state (MoraineWindow *self)
{
  return self->state;
}

GSettings *
moraine_window_get_settings (MoraineWindow *self)
{
  return self->settings;
}

void
moraine_window_enable_action (MoraineWindow *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), enabled);
}

void
moraine_window_start_search (MoraineWindow *self)
{
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->search_button), TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
  gtk_editable_select_region (self->search_entry, 0, -1);
}

void
moraine_window_focus_chart (MoraineWindow *self)
{
  gtk_widget_grab_focus (gtk_widget_get_visible (self->curve) ? self->chart : self->details);
}

void
moraine_window_focus_details (MoraineWindow *self)
{
  gtk_widget_grab_focus (self->details);
}

/* What tells one profile of a command from another, and how a recording stands unless all is well.
 */
static char *
make_subtitle (MoraineWindow *self, const MoraineProfile *profile, gboolean with_file)
{
  const MoraineLoader *loaders = self->state->inputs->loaders;
  const MoraineRecorderThread *recording = self->state->recorded->recording;
  GString *text;

  if (recording != NULL &&
      (recording->is_running || moraine_recorder_thread_has_failed (recording)))
    return moraine_recorder_thread_describe (recording);
  text = g_string_new (NULL);
  if (loaders[MORAINE_INPUT_BASELINE].input.name != NULL && profile != NULL)
    g_string_printf (text, "%s → %s", loaders[MORAINE_INPUT_BASELINE].input.name,
                     loaders[MORAINE_INPUT_PROFILE].input.name);
  else if (with_file && profile != NULL)
    g_string_assign (text, loaders[MORAINE_INPUT_PROFILE].input.name);
  if (profile != NULL && profile->run.has_pages)
    g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "", _ ("page profile"));
  return g_string_free (text, FALSE);
}

static void
update_title (MoraineWindow *self)
{
  const MoraineLoader *loader = &self->state->inputs->loaders[MORAINE_INPUT_PROFILE];
  const MoraineRecorderThread *recording = self->state->recorded->recording;
  const MoraineProfile *profile = loader->analysis != NULL ? loader->analysis->profile : NULL;
  const char *name = loader->input.name != NULL ? loader->input.name : "Moraine";
  g_autofree char *lines = moraine_text_clip (profile != NULL     ? profile->run.command
                                              : recording != NULL ? recording->title
                                                                  : "",
                                              MORAINE_MOST_SHOWN);
  g_autofree char *command = moraine_text_one_line (lines);
  g_autofree char *options =
      profile != NULL ? moraine_text_clip (profile->run.options, MORAINE_MOST_SHOWN) : NULL;
  g_autofree char *contents = profile != NULL ? moraine_headline_contents (profile) : NULL;
  g_autofree char *tooltip = profile != NULL ? g_strconcat (contents, "\n", options, NULL) : NULL;
  g_autofree char *subtitle = make_subtitle (self, profile, *command != '\0');

  gtk_window_set_title (GTK_WINDOW (self), name);
  adw_window_title_set_title (self->title, *command != '\0' ? command : name);
  adw_window_title_set_subtitle (self->title, subtitle);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), tooltip);
}

static void
on_recording_changed (MoraineWindow *self)
{
  const MoraineRecorderThread *recording = self->state->recorded->recording;
  g_autofree char *notes =
      recording != NULL ? g_strjoinv ("\n\n", recording->status.notes) : g_strdup ("");
  g_autofree char *markup = g_markup_escape_text (
      *notes != '\0'
          ? notes
          : _ ("A program runs slower while it is recorded. While it sleeps, nothing is added."),
      -1);

  adw_status_page_set_description (self->waiting, markup);
  update_title (self);
}

static void
show_progress (MoraineWindow *self, gboolean ready)
{
  const MoraineLoader *busy = moraine_inputs_get_busy_loader (self->state->inputs);
  double progress = busy != NULL ? moraine_loader_get_progress (busy) : 1;
  GtkProgressBar *bar = ready ? self->busy_bar : self->loading_bar;

  gtk_widget_set_visible (GTK_WIDGET (self->busy_bar), ready && busy != NULL);
  /* A bar that has pulsed asks for frames, even while it is hidden, until it is given a fraction.
   */
  gtk_progress_bar_set_fraction (ready ? self->loading_bar : self->busy_bar, 0);
  if (progress < 0)
    gtk_progress_bar_pulse (bar);
  else
    gtk_progress_bar_set_fraction (bar, progress);
}

/* Of the processes that a recording shows in turn, only the first and the last are remembered. */
static void
remember_file (MoraineWindow *self, MoraineChanges changes)
{
  const MoraineLoader *loader = &self->state->inputs->loaders[MORAINE_INPUT_PROFILE];
  gboolean is_new = (changes & MORAINE_CHANGED_OPENED) != 0;

  if (moraine_recording_control_is_running (self->state->recorded))
    is_new &= moraine_inputs_get_listing (self->state->inputs) == NULL;
  else if (self->state->recorded->recording != NULL)
    is_new |= (changes & MORAINE_CHANGED_RECORDING) && !moraine_loader_is_opening (loader);
  if (is_new && loader->input.file != NULL)
    moraine_recent_list_add (loader->input.file);
}

static const char *
choose_page (MoraineState *state)
{
  static const char *const pages[] = { "welcome", "loading", "failed" };
  MoraineStage stage = moraine_state_get_stage (state);

  if (stage >= MORAINE_STAGE_PROVISIONAL)
    return "profile";
  return moraine_recording_control_is_running (state->recorded) ? "recording" : pages[stage];
}

static void
on_inputs_changed (MoraineWindow *self, MoraineChanges changes)
{
  const MoraineLoader *loader = &self->state->inputs->loaders[MORAINE_INPUT_PROFILE];
  gboolean ready = loader->analysis != NULL;
  gboolean was_ready = g_strcmp0 (gtk_stack_get_visible_child_name (self->stack), "profile") == 0;

  update_title (self);
  gtk_label_set_text (self->failure, loader->error != NULL ? loader->error->message : "");
  moraine_accessible_show_only (
      self->stack, gtk_stack_get_child_by_name (self->stack, choose_page (self->state)));
  gtk_widget_set_sensitive (self->search_button, ready);
  show_progress (self, ready);
  if (ready && !was_ready)
    {
      moraine_window_focus_chart (self);
      gtk_window_set_focus_visible (GTK_WINDOW (self), FALSE);
    }
  remember_file (self, changes);
  if (changes & MORAINE_CHANGED_FAILURE)
    moraine_toast_show (GTK_WINDOW (self), self->state->inputs->failure);
}

/* One moment has no curve, and leaves its room to the page under the chart. */
static void
show_curve (MoraineWindow *self)
{
  const MoraineQuery *query = moraine_state_get_query (self->state);
  const MoraineLoader *loader = &self->state->inputs->loaders[MORAINE_INPUT_PROFILE];
  gboolean has_curve = query->analysis == NULL ||
                       moraine_query_get_timeline (query)->n_snapshots > 1 ||
                       loader->status == MORAINE_READER_WAITING ||
                       moraine_loader_is_opening (loader) || (query->needs & MORAINE_NEEDS_LISTING);

  if (has_curve == gtk_widget_get_visible (self->curve))
    return;
  if (!has_curve && gtk_widget_get_focus_child (self->curve) != NULL)
    moraine_window_focus_details (self);
  gtk_widget_set_visible (self->curve, has_curve);
  self->panes_placed = FALSE;
}

static void
on_search_changed (MoraineWindow *self)
{
  moraine_choices_set_search (self->state->choices, gtk_editable_get_text (self->search_entry));
  moraine_state_commit (self->state);
}

static void
end_search (MoraineWindow *self)
{
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->search_button), FALSE);
}

static void
on_search_toggled (MoraineWindow *self, GtkToggleButton *button)
{
  if (gtk_toggle_button_get_active (button))
    {
      gtk_widget_set_visible (GTK_WIDGET (self->search_entry), TRUE);
      gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
      return;
    }
  gtk_editable_set_text (self->search_entry, "");
  moraine_window_focus_chart (self);
  gtk_widget_set_visible (GTK_WIDGET (self->search_entry), FALSE);
}

static gboolean
on_drop (MoraineWindow *self, const GValue *value)
{
  moraine_open_files (GTK_WINDOW (self), g_value_get_boxed (value), self->state);
  return TRUE;
}

static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  MoraineWindow *self = MORAINE_WINDOW (widget);

  if (!self->panes_placed && moraine_state_get_query (self->state)->analysis != NULL)
    {
      self->panes_placed = TRUE;
      gtk_paned_set_position (
          self->panes, gtk_widget_get_visible (self->curve)
                           ? (int) (height * g_settings_get_double (self->settings, "chart-height"))
                           : 0);
    }
  GTK_WIDGET_CLASS (moraine_window_parent_class)->size_allocate (widget, width, height, baseline);
}

static gboolean
close_request (GtkWindow *window)
{
  MoraineWindow *self = MORAINE_WINDOW (window);
  int width;
  int height;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (self->settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (self->settings, "window-maximized", gtk_window_is_maximized (window));
  if (self->panes_placed && gtk_widget_get_visible (self->curve))
    g_settings_set_double (self->settings, "chart-height",
                           CLAMP ((double) gtk_paned_get_position (self->panes) /
                                      gtk_widget_get_height (GTK_WIDGET (self)),
                                  LEAST_SHARE, 1 - LEAST_SHARE));
  return GTK_WINDOW_CLASS (moraine_window_parent_class)->close_request (window);
}

static void
dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), moraine_window_get_type ());
  G_OBJECT_CLASS (moraine_window_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  g_object_unref (MORAINE_WINDOW (object)->state);
  g_object_unref (MORAINE_WINDOW (object)->settings);
  G_OBJECT_CLASS (moraine_window_parent_class)->finalize (object);
}

static const char *const slots[] = { "recording", "banner",   "summary", "chart",
                                     "legend",    "overview", "details" };

static void
moraine_window_class_init (MoraineWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  G_OBJECT_CLASS (klass)->finalize = finalize;
  GTK_WINDOW_CLASS (klass)->close_request = close_request;
  widget_class->size_allocate = size_allocate;

  g_type_ensure (moraine_recent_list_get_type ());
  gtk_widget_class_set_template_from_resource (widget_class, "/org/moraine/Moraine/window.ui");
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, title);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, overlay);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, busy_bar);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, loading_bar);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, failure);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, waiting);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, search_entry);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, search_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, panes);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, curve);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  for (gsize i = 0; i < G_N_ELEMENTS (slots); i++)
    gtk_widget_class_bind_template_child_full (widget_class, slots[i], FALSE, 0);
}

static void
moraine_window_init (MoraineWindow *self)
{
  /* Not accelerators, which would come before an entry's own keys. */
  static const MoraineKey keys[] = {
    { "<Control>c", "win.copy-row" },
    { "<Control><Shift>c", "win.copy-subtree" },
    { "<Control>v", "win.paste" },
    { "Escape", "win.cancel" },
  };
  static const MoraineKey to_results = { "Down", "win.focus-details" };
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  self->state = moraine_state_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  moraine_toast_attach (GTK_WINDOW (self), self->overlay);
  moraine_menu_guard_focus (self->menu_button);
  g_object_set (self->search_entry, "width-chars", 3, "max-width-chars", 18, NULL);
  g_signal_connect_swapped (self->search_button, "toggled", G_CALLBACK (on_search_toggled), self);
  g_signal_connect_swapped (self->search_entry, "stop-search", G_CALLBACK (end_search), self);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
  moraine_keys_add (GTK_WIDGET (self), keys, G_N_ELEMENTS (keys));
  moraine_keys_add (GTK_WIDGET (self->search_entry), &to_results, 1);
}

static void
fill_slots (MoraineWindow *self)
{
  GtkWidget *views[G_N_ELEMENTS (slots)] = {
    moraine_recording_buttons_new (self->state),
    moraine_banner_new (self->state),
    moraine_summary_bar_new (self->state, GTK_WIDGET (self->search_entry)),
    self->chart = moraine_chart_view_new (self->state),
    moraine_legend_view_new (self->state),
    moraine_overview_view_new (self->state),
    self->details = moraine_details_new (self->state, self->settings),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (slots); i++)
    adw_bin_set_child (ADW_BIN (gtk_widget_get_template_child (
                           GTK_WIDGET (self), moraine_window_get_type (), slots[i])),
                       views[i]);
}

MoraineWindow *
moraine_window_new (GtkApplication *application, GSettings *settings)
{
  MoraineWindow *self =
      g_object_new (moraine_window_get_type (), "application", application, "maximized",
                    g_settings_get_boolean (settings, "window-maximized"), NULL);
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();
  int width;
  int height;

  /* A menu keeps the keys from its whole group, even after its window has been closed. */
  gtk_window_group_add_window (group, GTK_WINDOW (self));

  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), width, height);

  self->settings = g_object_ref (settings);
  moraine_settings_apply (settings, self->state);
  moraine_desktop_theme_follow (self->state);

  fill_slots (self);
  moraine_state_watch (self->state, MORAINE_CHANGED_INPUTS | MORAINE_CHANGED_PAGE,
                       G_CALLBACK (show_curve), self);
  moraine_state_watch (self->state, MORAINE_CHANGED_INPUTS, G_CALLBACK (on_inputs_changed), self);
  moraine_state_watch (self->state, MORAINE_CHANGED_RECORDING, G_CALLBACK (on_recording_changed),
                       self);
  on_inputs_changed (self, MORAINE_CHANGED_INPUTS);
  return self;
}
