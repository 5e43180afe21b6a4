#include "app/dialogs/record-dialog.h"

#include <glib/gi18n.h>

#include "app/dialogs/file-chooser.h"
#include "app/state/recording/recent-commands.h"
#include "model/text.h"
#include "recorder/process.h"
#include "recorder/recorder.h"

#define COMMAND_ROOM 70

struct _MoraineRecordDialog
{
  AdwWindow parent_instance;
  MoraineState *state; /* both are the parent's */
  GSettings *settings;
  gboolean compares;

  GtkWidget *origin;
  GtkEditable *command;
  GtkMenuButton *recent_button;
  GtkEditable *folder;
  GtkEditable *environment;
  GtkWidget *setting_row;
  GtkCheckButton *with_massif;
  GtkCheckButton *with_heaptrack;
  GtkWidget *massif_options;
  AdwComboRow *measuring;
  AdwComboRow *time_unit;
  GtkSwitch *children;
  GtkLabel *problem;
  AdwPreferencesGroup *running;
  const char *setting; /* that its row suggests; or NULL */
};

G_DEFINE_FINAL_TYPE (MoraineRecordDialog, moraine_record_dialog, ADW_TYPE_WINDOW)

static void
fill (MoraineRecordDialog *self, MoraineRecordForm form)
{
  gtk_editable_set_text (self->command, form.command);
  gtk_editable_set_text (self->folder, form.folder);
  gtk_editable_set_text (self->environment, form.environment);
  gtk_check_button_set_active (
      form.engine == MORAINE_ENGINE_MASSIF ? self->with_massif : self->with_heaptrack, TRUE);
  adw_combo_row_set_selected (self->measuring, form.measuring);
  adw_combo_row_set_selected (self->time_unit, form.time_unit);
  gtk_switch_set_active (self->children, form.follows_children);
}

static MoraineRecordForm
get_form (MoraineRecordDialog *self)
{
  return (MoraineRecordForm){ gtk_editable_get_text (self->command),
                              gtk_editable_get_text (self->folder),
                              gtk_editable_get_text (self->environment),
                              adw_combo_row_get_selected (self->measuring),
                              gtk_switch_get_active (self->children),
                              adw_combo_row_get_selected (self->time_unit),
                              gtk_check_button_get_active (self->with_heaptrack)
                                  ? MORAINE_ENGINE_HEAPTRACK
                                  : MORAINE_ENGINE_MASSIF };
}

static void
fit_height (MoraineRecordDialog *self)
{
  int width;

  g_object_get (self, "default-width", &width, NULL);
  gtk_window_set_default_size (GTK_WINDOW (self), width, -1);
}

/* @error may be NULL. */
static void
show_problem (MoraineRecordDialog *self, const GError *error)
{
  g_object_set (self->problem, "label", error != NULL ? error->message : "", "visible",
                error != NULL, NULL);
  fit_height (self);
}

static void
on_changed (MoraineRecordDialog *self)
{
  MoraineRecordForm form = get_form (self);
  const char *reason = "";
  const char *setting = moraine_record_form_suggest (&form, &reason);

  if (setting == self->setting)
    return;
  self->setting = setting;
  g_object_set (self->setting_row, "visible", setting != NULL, "title", reason, NULL);
  fit_height (self);
}

static void
on_engine_changed (MoraineRecordDialog *self)
{
  MoraineEngineKind engine = get_form (self).engine;
  g_autoptr (GError) error = NULL;

  gtk_widget_set_visible (self->massif_options, engine == MORAINE_ENGINE_MASSIF);
  moraine_recorder_check_engine (engine, &error);
  show_problem (self, error);
  on_changed (self);
}

static void
on_add_setting (MoraineRecordDialog *self)
{
  g_autofree char *text =
      g_strconcat (gtk_editable_get_text (self->environment), " ", self->setting, NULL);

  gtk_widget_grab_focus (GTK_WIDGET (self->environment));
  gtk_editable_set_text (self->environment, g_strchug (text));
}

static void
start (MoraineRecordDialog *self, const MoraineRecordRequest *request)
{
  moraine_recording_control_start (self->state->recorded, request, self->compares);
  moraine_state_commit (self->state);
  gtk_window_close (GTK_WINDOW (self));
}

static void
on_record (MoraineRecordDialog *self)
{
  MoraineRecordForm form = get_form (self);
  g_auto (MoraineRecordRequest) request = { 0 };
  g_autoptr (GError) error = NULL;

  if (!moraine_record_form_read (&form, &request, &error))
    {
      show_problem (self, error);
      return;
    }
  moraine_recent_commands_add (&form, self->settings);
  start (self, &request);
}

static void
set_folder (GtkWindow *dialog, GFile *folder, gpointer data)
{
  g_autofree char *name = g_file_get_parse_name (folder);

  gtk_editable_set_text (MORAINE_RECORD_DIALOG (dialog)->folder, name);
}

static void
on_choose_folder (MoraineRecordDialog *self)
{
  moraine_file_chooser_present (GTK_WINDOW (self),
                                &(MoraineFileRequest){ _ ("Choose a Folder"),
                                                       GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                                       .chosen = set_folder });
}

/* The cursor is left where the arguments go. */
static void
set_program (GtkWindow *dialog, GFile *program, gpointer data)
{
  GtkEditable *command = MORAINE_RECORD_DIALOG (dialog)->command;
  g_autofree char *name = g_file_get_parse_name (program);
  g_autofree char *quoted = g_shell_quote (name);

  gtk_editable_set_text (command,
                         g_regex_match_simple ("^[\\w/.+-]+$", name, 0, 0) ? name : quoted);
  gtk_widget_grab_focus (GTK_WIDGET (command));
  gtk_editable_set_position (command, -1);
}

static void
on_choose_program (MoraineRecordDialog *self)
{
  moraine_file_chooser_present (GTK_WINDOW (self),
                                &(MoraineFileRequest){ _ ("Choose a Program"),
                                                       GTK_FILE_CHOOSER_ACTION_OPEN,
                                                       .chosen = set_program });
}

static void
on_recent (GtkWidget *widget, const char *name, GVariant *index)
{
  MoraineRecordDialog *self = MORAINE_RECORD_DIALOG (widget);
  g_autoptr (GVariant) forms = moraine_recent_commands_list (self->settings);

  if (g_variant_get_uint32 (index) < g_variant_n_children (forms))
    fill (self, moraine_recent_commands_get (forms, g_variant_get_uint32 (index)));
}

static void
on_attach (GtkWidget *widget, const char *name, GVariant *pid)
{
  start (MORAINE_RECORD_DIALOG (widget),
         &(MoraineRecordRequest){ .pid = g_variant_get_int32 (pid) });
}

static void
list_recent (MoraineRecordDialog *self, GVariant *forms)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < g_variant_n_children (forms); i++)
    {
      g_autofree char *command =
          moraine_text_clip (moraine_recent_commands_get (forms, i).command, COMMAND_ROOM);
      g_autofree char *action = g_strdup_printf ("dialog.recent(uint32 %u)", i);
      g_autoptr (GString) label = g_string_new (command);

      g_string_replace (label, "_", "__", 0);
      g_menu_append (menu, label->str, action);
    }
  gtk_menu_button_set_menu_model (self->recent_button, G_MENU_MODEL (menu));
  gtk_widget_set_visible (GTK_WIDGET (self->recent_button), g_variant_n_children (forms) > 0);
}

static void
list_running (MoraineRecordDialog *self)
{
  g_autoptr (GArray) pids = moraine_process_list ();

  for (guint i = 0; i < pids->len; i++)
    {
      GPid pid = g_array_index (pids, GPid, i);
      g_autofree char *command = moraine_process_describe (pid);
      g_autofree char *short_command = moraine_text_clip (command, COMMAND_ROOM);
      g_autofree char *title = g_markup_printf_escaped ("%s · %d", short_command, pid);
      GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "title-lines", 1, NULL);

      adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                                 g_object_new (GTK_TYPE_BUTTON, "label", _ ("Attach"), "valign",
                                               GTK_ALIGN_CENTER, "action-target",
                                               g_variant_new_int32 (pid), "action-name",
                                               "dialog.attach", NULL));
      adw_preferences_group_add (self->running, row);
    }
  gtk_widget_set_visible (GTK_WIDGET (self->running), pids->len > 0);
}

static void
fill_from_profile (MoraineRecordDialog *self, const char *folder)
{
  const MoraineLoader *loader = &self->state->inputs->loaders[MORAINE_INPUT_PROFILE];
  const MoraineProfile *profile = loader->analysis->profile;
  const char *path = moraine_input_get_path (&loader->input);
  g_autofree char *parent = path != NULL ? g_path_get_dirname (path) : NULL;
  g_autofree char *name = g_filename_display_name (parent != NULL ? parent : folder);
  g_autofree char *line = moraine_text_one_line (profile->run.command);
  g_autofree char *command = moraine_text_clip (line, MORAINE_MOST_SHOWN);
  MoraineMeasuring measuring = profile->timeline->snapshots[profile->timeline->peak].stacks > 0
                                   ? MORAINE_MEASURING_STACKS
                                   : MORAINE_MEASURING_HEAP;

  fill (self, (MoraineRecordForm){
                  command, name, "", profile->run.has_pages ? MORAINE_MEASURING_PAGES : measuring,
                  TRUE, MIN (profile->run.time_unit, MORAINE_TIME_BYTES), profile->run.engine });

  /* All of it is shown, as the entry may be too short. */
  g_autofree char *text =
      g_strconcat (gtk_label_get_text (GTK_LABEL (self->origin)), "\n\n", command, NULL);
  g_object_set (self->origin, "label", text, "visible", *command != '\0', NULL);
}

static void
moraine_record_dialog_class_init (MoraineRecordDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/moraine/Moraine/record-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordDialog, origin);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordDialog, command);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordDialog, recent_button);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordDialog, folder);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordDialog, environment);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordDialog, with_massif);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordDialog, with_heaptrack);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordDialog, massif_options);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordDialog, measuring);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordDialog, setting_row);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordDialog, time_unit);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordDialog, children);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, MoraineRecordDialog, running);
  gtk_widget_class_bind_template_callback (widget_class, on_record);
  gtk_widget_class_bind_template_callback (widget_class, on_add_setting);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_folder);
  gtk_widget_class_bind_template_callback (widget_class, on_choose_program);
  gtk_widget_class_install_action (widget_class, "dialog.recent", "u", on_recent);
  gtk_widget_class_install_action (widget_class, "dialog.attach", "i", on_attach);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
moraine_record_dialog_init (MoraineRecordDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self->command, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->environment, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->with_heaptrack, "toggled", G_CALLBACK (on_engine_changed), self);
  g_signal_connect_swapped (self->measuring, "notify::selected", G_CALLBACK (on_changed), self);
}

void
moraine_record_dialog_present (GtkWindow *window, MoraineState *state, GSettings *settings,
                               gboolean compares)
{
  MoraineRecordDialog *self =
      g_object_new (moraine_record_dialog_get_type (), "transient-for", window, NULL);
  g_autoptr (GVariant) forms = moraine_recent_commands_list (settings);
  g_autofree char *here = g_get_current_dir ();
  g_autofree char *folder = g_filename_display_name (here);

  self->state = state;
  self->settings = settings;
  self->compares = compares;
  if (compares)
    fill_from_profile (self, here);
  else
    fill (self, g_variant_n_children (forms) > 0
                    ? moraine_recent_commands_get (forms, 0)
                    : (MoraineRecordForm){ "", folder, "", .follows_children = TRUE });
  list_recent (self, forms);
  list_running (self);
  on_engine_changed (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->command));
}
