#include "app/dialogs/preferences.h"

#include <glib/gi18n.h>

#include "app/state/settings.h"
#include "app/widgets/accessible.h"

struct _MorainePreferences
{
  AdwPreferencesWindow parent_instance;
  GSettings *settings;

  AdwComboRow *grouping;
  GtkAdjustment *bands;
  GtkSwitch *shorten;
  GtkSwitch *built_in;
  GtkEditable *entry;
  GtkListBox *patterns;
};

G_DEFINE_FINAL_TYPE (MorainePreferences, moraine_preferences, ADW_TYPE_PREFERENCES_WINDOW)

static void
on_remove (GtkWidget *button, MorainePreferences *self)
{
  GtkWidget *row = gtk_widget_get_ancestor (button, ADW_TYPE_PREFERENCES_ROW);
  g_autofree char *pattern = g_strdup (adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)));

  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  moraine_settings_remove_allocator (self->settings, pattern);
}

static void
on_add (MorainePreferences *self)
{
  g_autofree char *pattern = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));

  if (*pattern != '\0')
    moraine_settings_add_allocator (self->settings, pattern);
  gtk_editable_set_text (self->entry, "");
}

static void
on_grouping_selected (MorainePreferences *self)
{
  if (self->settings != NULL && g_settings_get_enum (self->settings, "group-by") !=
                                    (int) adw_combo_row_get_selected (self->grouping))
    g_settings_set_enum (self->settings, "group-by",
                         (int) adw_combo_row_get_selected (self->grouping));
}

static void
list_patterns (MorainePreferences *self)
{
  g_auto (GStrv) patterns = g_settings_get_strv (self->settings, "allocators");

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->patterns, 1)) != NULL;)
    gtk_list_box_remove (self->patterns, GTK_WIDGET (row));

  for (char **pattern = patterns; *pattern != NULL; pattern++)
    {
      /* Translators: for screen readers; %s is an allocator pattern */
      g_autofree char *name = g_strdup_printf (_ ("Remove %s"), *pattern);
      AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "tooltip-text",
                        _ ("Remove"), "valign", GTK_ALIGN_CENTER, "has-frame", FALSE, NULL);

      adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), *pattern);
      moraine_accessible_set_name (button, name);
      g_signal_connect (button, "clicked", G_CALLBACK (on_remove), self);
      adw_action_row_add_suffix (row, button);
      gtk_list_box_append (self->patterns, GTK_WIDGET (row));
    }
}

static void
finalize (GObject *object)
{
  g_object_unref (MORAINE_PREFERENCES (object)->settings);
  G_OBJECT_CLASS (moraine_preferences_parent_class)->finalize (object);
}

static void
moraine_preferences_class_init (MorainePreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/moraine/Moraine/preferences.ui");
  gtk_widget_class_bind_template_child (widget_class, MorainePreferences, grouping);
  gtk_widget_class_bind_template_child (widget_class, MorainePreferences, bands);
  gtk_widget_class_bind_template_child (widget_class, MorainePreferences, shorten);
  gtk_widget_class_bind_template_child (widget_class, MorainePreferences, built_in);
  gtk_widget_class_bind_template_child (widget_class, MorainePreferences, entry);
  gtk_widget_class_bind_template_child (widget_class, MorainePreferences, patterns);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
  gtk_widget_class_bind_template_callback (widget_class, on_grouping_selected);
}

static void
moraine_preferences_init (MorainePreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
moraine_preferences_present (GtkWindow *parent, GSettings *settings)
{
  MorainePreferences *self =
      g_object_new (moraine_preferences_get_type (), "transient-for", parent, NULL);

  self->settings = g_object_ref (settings);
  adw_combo_row_set_selected (self->grouping, g_settings_get_enum (settings, "group-by"));
  g_settings_bind (settings, "bands", self->bands, "value", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "shorten-names", self->shorten, "active", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "built-in-allocators", self->built_in, "active",
                   G_SETTINGS_BIND_DEFAULT);
  g_signal_connect_object (settings, "changed::allocators", G_CALLBACK (list_patterns), self,
                           G_CONNECT_SWAPPED);
  list_patterns (self);
  gtk_window_present (GTK_WINDOW (self));
}
