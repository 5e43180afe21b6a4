/* Moraine, but it outlasts its windows, so that one process serves many tests. A command that finds
 * no window gets it as if it were new: in the command's folder, and with nothing stored. It
 * has no animations, which are slow to draw without a graphics card. */
#include <locale.h>
#include <unistd.h>

#include "app/application.h"
#include "app/state/settings.h"

static void
forget_all (void)
{
  g_autoptr (GSettings) settings = moraine_settings_new ();
  g_autoptr (GSettingsSchema) schema = NULL;
  g_auto (GStrv) keys = NULL;

  g_object_get (settings, "settings-schema", &schema, NULL);
  keys = g_settings_schema_list_keys (schema);
  for (char **key = keys; *key != NULL; key++)
    g_settings_reset (settings, *key);
  gtk_recent_manager_purge_items (gtk_recent_manager_get_default (), NULL);
}

static int
on_command_line (GApplication *application, GApplicationCommandLine *command_line)
{
  if (!g_application_command_line_get_is_remote (command_line))
    {
      g_application_hold (application);
      g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
    }
  if (gtk_application_get_windows (GTK_APPLICATION (application)) == NULL)
    {
      g_assert_no_errno (chdir (g_application_command_line_get_cwd (command_line)));
      forget_all ();
    }
  return G_APPLICATION_GET_CLASS (application)->command_line (application, command_line);
}

/* GTK 4.8 complains when its timer for tooltips runs out after the window has gone. */
static gboolean
is_fatal (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  return !g_str_has_prefix (message, "gdk_surface_get_device_position: assertion");
}

int
main (int argc, char **argv)
{
  g_autoptr (MoraineApplication) application = moraine_application_new ();

  setlocale (LC_ALL, "");
  g_set_application_name ("Moraine");
  g_set_prgname ("moraine");
  g_test_log_set_fatal_handler (is_fatal, NULL);
  g_signal_connect (application, "command-line", G_CALLBACK (on_command_line), NULL);
  return g_application_run (G_APPLICATION (application), argc, argv);
}
