#include "app/window.h"

#include <glib/gi18n.h>

#include "analysis/headline.h"
#include "app/actions.h"
#include "app/desktop-theme.h"
#include "app/state/results.h"
#include "app/views/chart-view.h"
#include "app/views/details.h"
#include "app/views/legend-view.h"
#include "app/views/notices.h"
#include "app/views/overview-view.h"
#include "app/views/summary-bar.h"
#include "app/widgets/accessible.h"
#include "app/widgets/keys.h"
#include "app/widgets/menu.h"
#include "app/widgets/recent-list.h"
#include "model/text.h"

#define UNDO_SECONDS 10
#define LEAST_SHARE 0.1 /* of a pane, as in the schema */

struct _MoraineWindow
{
  AdwApplicationWindow parent_instance;
  GSettings *settings;
  MoraineState *state;
  MoraineLoader *loader;
  MoraineFetcher *fetcher;
  GtkWidget *chart;
  gboolean panes_placed;
  AdwToast *toast; /* the one on screen, or NULL */

  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  GtkStack *stack;
  GtkProgressBar *busy_bar;
  GtkProgressBar *loading_bar;
  GtkLabel *failure;
  GtkSearchBar *search_bar;
  GtkEditable *search_entry;
  GtkWidget *search_button;
  GtkMenuButton *menu_button;
  GtkPaned *panes;
  GtkPaned *chart_panes;
};

G_DEFINE_FINAL_TYPE (MoraineWindow, moraine_window, ADW_TYPE_APPLICATION_WINDOW)

MoraineState *
moraine_window_get_state (MoraineWindow *self)
{
  return self->state;
}

MoraineLoader *
moraine_window_get_loader (MoraineWindow *self)
{
  return self->loader;
}

GSettings *
moraine_window_get_settings (MoraineWindow *self)
{
  return self->settings;
}

gboolean
moraine_window_is_empty (MoraineWindow *self)
{
  return self->state->loading.status == MORAINE_STATUS_EMPTY ||
         self->state->loading.status == MORAINE_STATUS_FAILED;
}

void
moraine_window_start_search (MoraineWindow *self)
{
  gtk_search_bar_set_search_mode (self->search_bar, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
  gtk_editable_select_region (self->search_entry, 0, -1);
}

void
moraine_window_focus_chart (MoraineWindow *self)
{
  gtk_widget_grab_focus (self->chart);
}

static AdwToast *
create_toast (const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  return adw_toast_new (markup);
}

static void
on_toast_dismissed (MoraineWindow *self, AdwToast *toast)
{
  if (self->toast == toast)
    self->toast = NULL;
}

/* The newest is the one that counts. A high priority would show it at once as well, but
 * libadwaita 1.2 aborts on a toast that was displaced and comes back too soon. */
static void
show_toast (MoraineWindow *self, AdwToast *toast)
{
  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);

  self->toast = toast;
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (on_toast_dismissed), self,
                           G_CONNECT_SWAPPED);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

void
moraine_window_tell (MoraineWindow *self, const char *text)
{
  show_toast (self, create_toast (text));
}

void
moraine_window_offer_undo (MoraineWindow *self, const char *text, const char *action,
                           const char *target)
{
  AdwToast *toast = create_toast (text);

  adw_toast_set_button_label (toast, _ ("_Undo"));
  adw_toast_set_action_target (toast, "s", target);
  adw_toast_set_action_name (toast, action);
  adw_toast_set_timeout (toast, UNDO_SECONDS);
  show_toast (self, toast);
}

static void
update_title (MoraineWindow *self)
{
  const MoraineLoading *loading = &self->state->loading;
  const MoraineAnalysis *analysis = self->state->sight.analysis;
  const char *name = loading->status != MORAINE_STATUS_EMPTY ? loading->name : "Moraine";
  g_autofree char *command =
      moraine_text_one_line (analysis != NULL ? analysis->profile->run.command : "");
  g_autofree char *contents =
      analysis != NULL ? moraine_headline_contents (analysis->profile) : NULL;
  g_autofree char *subtitle =
      *command != '\0' ? g_strconcat (name, " · ", contents, NULL) : g_strdup (contents);

  gtk_window_set_title (GTK_WINDOW (self), name);
  adw_window_title_set_title (self->title, *command != '\0' ? command : name);
  adw_window_title_set_subtitle (self->title, subtitle != NULL ? subtitle : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title),
                               analysis != NULL ? analysis->profile->run.options : NULL);
}

static void
on_loading_changed (MoraineWindow *self)
{
  static const char *const pages[] = { "welcome", "loading", "failed", "profile" };
  const MoraineLoading *loading = &self->state->loading;
  gboolean ready = loading->status == MORAINE_STATUS_READY;
  gboolean was_ready =
      g_strcmp0 (gtk_stack_get_visible_child_name (self->stack), pages[MORAINE_STATUS_READY]) == 0;
  GtkProgressBar *bar = ready ? self->busy_bar : self->loading_bar;

  update_title (self);
  gtk_label_set_text (self->failure, loading->failure);
  moraine_accessible_show_only (self->stack,
                                gtk_stack_get_child_by_name (self->stack, pages[loading->status]));
  gtk_widget_set_sensitive (self->search_button, ready);
  gtk_widget_set_visible (GTK_WIDGET (self->busy_bar), ready && loading->busy);
  if (loading->progress < 0)
    gtk_progress_bar_pulse (bar);
  else
    gtk_progress_bar_set_fraction (bar, loading->progress);
  if (ready && !was_ready)
    moraine_window_focus_chart (self);
}

static void
on_search_changed (MoraineWindow *self)
{
  moraine_state_set_search (self->state, gtk_editable_get_text (self->search_entry));
}

void
moraine_window_open_files (MoraineWindow *self, const GSList *files)
{
  for (; files != NULL; files = files->next)
    {
      g_autofree char *uri = g_file_get_uri (files->data);

      if (moraine_window_is_empty (self))
        moraine_loader_open (self->loader, files->data);
      else
        gtk_widget_activate_action (GTK_WIDGET (self), "app.open", "s", uri);
    }
}

static gboolean
on_drop (MoraineWindow *self, const GValue *value)
{
  moraine_window_open_files (self, g_value_get_boxed (value));
  return TRUE;
}

/* Panes are remembered as shares of the window, which suit one of any size. */
static void
keep_share (MoraineWindow *self, const char *key, GtkPaned *panes)
{
  int size = gtk_widget_get_size (GTK_WIDGET (self),
                                  gtk_orientable_get_orientation (GTK_ORIENTABLE (panes)));

  g_settings_set_double (
      self->settings, key,
      CLAMP ((double) gtk_paned_get_position (panes) / size, LEAST_SHARE, 1 - LEAST_SHARE));
}

static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  MoraineWindow *self = MORAINE_WINDOW (widget);

  if (!self->panes_placed && self->state->loading.status == MORAINE_STATUS_READY)
    {
      self->panes_placed = TRUE;
      gtk_paned_set_position (
          self->panes, (int) (height * g_settings_get_double (self->settings, "chart-height")));
      gtk_paned_set_position (
          self->chart_panes, (int) (width * g_settings_get_double (self->settings, "chart-width")));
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
  if (self->panes_placed)
    {
      keep_share (self, "chart-height", self->panes);
      keep_share (self, "chart-width", self->chart_panes);
    }
  return GTK_WINDOW_CLASS (moraine_window_parent_class)->close_request (window);
}

static void
dispose (GObject *object)
{
  MoraineWindow *self = MORAINE_WINDOW (object);

  g_clear_object (&self->loader);
  g_clear_object (&self->fetcher);
  gtk_widget_dispose_template (GTK_WIDGET (self), moraine_window_get_type ());
  G_OBJECT_CLASS (moraine_window_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  g_object_unref (MORAINE_WINDOW (object)->state);
  g_object_unref (MORAINE_WINDOW (object)->settings);
  G_OBJECT_CLASS (moraine_window_parent_class)->finalize (object);
}

static const char *const slots[] = { "notices", "summary",  "preview", "chart",
                                     "legend",  "overview", "details" };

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
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, busy_bar);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, loading_bar);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, failure);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, search_bar);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, search_entry);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, search_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, panes);
  gtk_widget_class_bind_template_child (widget_class, MoraineWindow, chart_panes);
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
  moraine_menu_guard_focus (self->menu_button);
  gtk_search_bar_connect_entry (self->search_bar, self->search_entry);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
  moraine_keys_add (GTK_WIDGET (self), keys, G_N_ELEMENTS (keys));
  moraine_keys_add (GTK_WIDGET (self->search_entry), &to_results, 1);
}

static void
fill_slots (MoraineWindow *self)
{
  GtkWidget *views[G_N_ELEMENTS (slots)] = {
    moraine_notices_new (self->state),
    moraine_summary_bar_new (self->state),
    moraine_chart_view_new (self->state),
    self->chart = moraine_chart_view_new (self->state),
    moraine_legend_view_new (self->state),
    moraine_overview_view_new (self->state),
    moraine_details_new (self->state, self->settings),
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
  int width;
  int height;

  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), width, height);

  self->settings = g_object_ref (settings);
  self->loader = moraine_loader_new (self->state, settings);
  self->fetcher = moraine_fetcher_new (self->state);
  g_signal_connect_swapped (self->loader, "failed", G_CALLBACK (moraine_window_tell), self);
  moraine_state_set_view (self->state, g_settings_get_enum (settings, "tree-view"));
  moraine_look_follow_desktop (self->state);

  fill_slots (self);
  moraine_actions_add (self);
  moraine_state_watch (self->state, MORAINE_PROP_LOADING, G_CALLBACK (on_loading_changed), self);
  on_loading_changed (self);
  return self;
}
