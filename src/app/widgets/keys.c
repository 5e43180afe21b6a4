#include "app/widgets/keys.h"

/* The key is used up even if its action is disabled: an arrow at the last snapshot is not to move
 * the focus. */
static gboolean
activate_action (GtkWidget *widget, GVariant *arguments, gpointer name)
{
  gtk_widget_activate_action_variant (widget, name, NULL);
  return TRUE;
}

void
moraine_keys_add (GtkWidget *widget, const MoraineKey *keys, gsize n_keys)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (const MoraineKey *key = keys; key < keys + n_keys; key++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (controller),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (key->trigger),
                          gtk_callback_action_new (activate_action, (gpointer) key->action, NULL)));
  gtk_widget_add_controller (widget, controller);
}
