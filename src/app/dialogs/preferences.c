#include "app/dialogs/preferences.h"

#include <glib/gi18n.h>

#include "app/state/settings.h"
#include "app/widgets/accessible.h"

/* Each is the name of a setting, and of a list box whose first row adds to it. */
static const char *const lists[] = { "allocators", "libraries", "my-code", "known-leaks",
                                     "source-folders" };

struct _MorainePreferences
{
  AdwPreferencesWindow parent_instance;
  GSettings *settings;

  AdwComboRow *grouping;
  GtkAdjustment *bands;
  GtkSwitch *shorten;
  GtkSwitch *built_in;
};

G_DEFINE_FINAL_TYPE (MorainePreferences, moraine_preferences, ADW_TYPE_PREFERENCES_WINDOW)

static const char *
get_key (GtkWidget *widget)
{
  return gtk_buildable_get_buildable_id (
      GTK_BUILDABLE (gtk_widget_get_ancestor (widget, GTK_TYPE_LIST_BOX)));
}

static GtkListBox *
get_list (MorainePreferences *self, const char *key)
{
  return GTK_LIST_BOX (
      gtk_widget_get_template_child (GTK_WIDGET (self), moraine_preferences_get_type (), key));
}

static void
on_remove (GtkWidget *button, MorainePreferences *self)
{
  GtkWidget *row = gtk_widget_get_ancestor (button, ADW_TYPE_PREFERENCES_ROW);
  g_autofree char *item = g_strdup (adw_preferences_row_get_title (ADW_PREFERENCES_ROW (row)));
  const char *key = get_key (button);

  gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (get_list (self, key), 0)));
  moraine_settings_remove (self->settings, key, item);
}

static void
on_add (MorainePreferences *self, GtkEditable *entry)
{
  g_autofree char *item = g_strstrip (g_strdup (gtk_editable_get_text (entry)));

  if (*item != '\0')
    moraine_settings_add (self->settings, get_key (GTK_WIDGET (entry)), item);
  gtk_editable_set_text (entry, "");
}

static void
fill_list (MorainePreferences *self, const char *key)
{
  GtkListBox *list = get_list (self, key);
  g_auto (GStrv) items = g_settings_get_strv (self->settings, key);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (list, 1)) != NULL;)
    gtk_list_box_remove (list, GTK_WIDGET (row));

  for (char **item = items; *item != NULL; item++)
    {
      /* Translators: for screen readers; %s is a pattern or a folder */
      g_autofree char *name = g_strdup_printf (_ ("Remove %s"), *item);
      AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "tooltip-text",
                        _ ("Remove"), "valign", GTK_ALIGN_CENTER, "has-frame", FALSE, NULL);

      adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), *item);
      moraine_accessible_set_name (button, name);
      g_signal_connect (button, "clicked", G_CALLBACK (on_remove), self);
      adw_action_row_add_suffix (row, button);
      gtk_list_box_append (list, GTK_WIDGET (row));
    }
}

static const char *const groupings[] = { "function", "line", "file" };

static gboolean
read_grouping (GValue *value, GVariant *name, gpointer data)
{
  for (guint i = 0; i < G_N_ELEMENTS (groupings); i++)
    if (g_str_equal (groupings[i], g_variant_get_string (name, NULL)))
      g_value_set_uint (value, i);
  return TRUE;
}

static GVariant *
write_grouping (const GValue *value, const GVariantType *type, gpointer data)
{
  guint i = g_value_get_uint (value);

  return i < G_N_ELEMENTS (groupings) ? g_variant_new_string (groupings[i]) : NULL;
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
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    gtk_widget_class_bind_template_child_full (widget_class, lists[i], FALSE, 0);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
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
  g_settings_bind_with_mapping (settings, "group-by", self->grouping, "selected",
                                G_SETTINGS_BIND_DEFAULT, read_grouping, write_grouping, NULL, NULL);
  g_settings_bind (settings, "bands", self->bands, "value", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "shorten-names", self->shorten, "active", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (settings, "built-in-allocators", self->built_in, "active",
                   G_SETTINGS_BIND_DEFAULT);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      g_autofree char *signal = g_strconcat ("changed::", lists[i], NULL);

      g_signal_connect_object (settings, signal, G_CALLBACK (fill_list), self, G_CONNECT_SWAPPED);
      fill_list (self, lists[i]);
    }
  gtk_window_present (GTK_WINDOW (self));
}
