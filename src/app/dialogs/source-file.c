#include "app/dialogs/source-file.h"

#include <glib/gi18n.h>

#include "app/dialogs/file-chooser.h"
#include "app/state/query/source-text.h"
#include "app/state/settings.h"
#include "app/widgets/toast.h"

/* The folder under which @path ends in as much of @name as it can: the top of its project. */
static char *
find_top_folder (const char *path, const char *name)
{
  char *folder = g_path_get_dirname (path);
  g_auto (GStrv) parts = g_strsplit (name, "/", -1);

  for (guint i = g_strv_length (parts); i > 1; i--)
    {
      char *slash = strrchr (folder, '/');

      if (slash == NULL || slash == folder || !g_str_equal (slash + 1, parts[i - 2]))
        break;
      *slash = '\0';
    }
  return folder;
}

static void
on_located (GtkWindow *window, GFile *file, gpointer state)
{
  const char *path = g_file_peek_path (file);
  const char *name = moraine_state_get_query (state)->source_name;
  g_autoptr (GSettings) settings = moraine_settings_new ();
  g_autofree char *folder = path != NULL && name != NULL ? find_top_folder (path, name) : NULL;

  if (folder == NULL)
    return;
  moraine_choices_choose_source (MORAINE_STATE (state)->choices, path);
  moraine_state_commit (MORAINE_STATE (state));
  if (g_utf8_validate (folder, -1, NULL))
    moraine_settings_add (settings, "source-folders", folder);
}

void
moraine_source_file_locate (GtkWindow *window, MoraineState *state)
{
  moraine_file_chooser_present (
      window, &(MoraineFileRequest){ _ ("Locate the Source File"), GTK_FILE_CHOOSER_ACTION_OPEN,
                                     state->inputs->loaders[MORAINE_INPUT_PROFILE].input.file,
                                     .chosen = on_located, .data = state });
}

/* Not the handler for the file's own type, which might run it. */
void
moraine_source_file_edit (GtkWindow *window, MoraineState *state)
{
  const MoraineSourceText *source = moraine_state_get_result (state, MORAINE_RESULT_SOURCE)->value;
  g_autoptr (GAppInfo) editor = g_app_info_get_default_for_type ("text/plain", FALSE);
  g_autoptr (GFile) file = g_file_new_for_path (*source->candidates);
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gtk_widget_get_display (GTK_WIDGET (window)));
  g_autoptr (GError) error = NULL;

  if (editor == NULL)
    moraine_toast_show (window, _ ("No text editor is installed"));
  else if (!g_app_info_launch (editor, &(GList){ file }, G_APP_LAUNCH_CONTEXT (context), &error))
    moraine_toast_show (window, error->message);
}
