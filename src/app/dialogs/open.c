#include "app/dialogs/open.h"

#include <glib/gi18n.h>

#include "app/dialogs/file-chooser.h"
#include "app/widgets/toast.h"

typedef struct
{
  GtkWindow *window;
  MoraineState *state; /* the window's */
} Paste;

void
moraine_open_uris (MoraineState *state, const char *const *uris)
{
  g_autoptr (GFile) first = g_file_new_for_uri (uris[0]);
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  g_auto (GStrv) paths = NULL;

  for (const char *const *uri = uris; *uri != NULL; uri++)
    {
      g_autoptr (GFile) file = g_file_new_for_uri (*uri);

      g_strv_builder_add (all, g_file_peek_path (file) != NULL ? g_file_peek_path (file) : *uri);
    }
  paths = g_strv_builder_end (all);
  if (uris[1] != NULL)
    moraine_state_open_all (state, (const char *const *) paths);
  else
    moraine_state_open (state, &(MoraineInput){ .file = first });
}

void
moraine_open_files (GtkWindow *window, const GSList *files, gpointer state)
{
  g_auto (GStrv) uris = g_new0 (char *, g_slist_length ((GSList *) files) + 1);

  for (guint i = 0; files != NULL; files = files->next)
    uris[i++] = g_file_get_uri (files->data);
  if (*uris != NULL && moraine_state_is_empty (state))
    moraine_open_uris (state, (const char *const *) uris);
  else if (*uris != NULL)
    gtk_widget_activate_action (GTK_WIDGET (window), "app.open-all", "^as", uris);
}

static void
choose (GtkWindow *window, MoraineState *state, MoraineFileRequest request)
{
  request.action = GTK_FILE_CHOOSER_ACTION_OPEN;
  request.near = state->inputs->loaders[MORAINE_INPUT_PROFILE].input.file;
  request.data = state;
  moraine_file_chooser_present (window, &request);
}

void
moraine_open_choose_profile (GtkWindow *window, MoraineState *state)
{
  choose (window, state,
          (MoraineFileRequest){ _ ("Open a Profile"), .all_chosen = moraine_open_files });
}

static void
compare_with (GtkWindow *window, GFile *file, gpointer state)
{
  moraine_state_compare (state, &(MoraineInput){ .file = file });
}

void
moraine_open_choose_baseline (GtkWindow *window, MoraineState *state)
{
  choose (window, state,
          (MoraineFileRequest){ _ ("Compare with an Earlier Run"), .chosen = compare_with });
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autofree Paste *paste = data;
  g_autoptr (GtkWindow) window = paste->window;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (gtk_window_get_application (window) == NULL)
    return;
  if (value != NULL && G_VALUE_HOLDS (value, GDK_TYPE_FILE_LIST))
    {
      moraine_open_files (window, g_value_get_boxed (value), paste->state);
    }
  else if (value != NULL && g_value_get_string (value) != NULL)
    {
      g_autofree char *text = g_utf8_make_valid (g_value_get_string (value), -1);

      gtk_widget_activate_action (GTK_WIDGET (window), "app.open-text", "s", text);
    }
  else
    {
      moraine_toast_show (window, _ ("The clipboard holds no text or file"));
    }
}

void
moraine_open_paste (GtkWindow *window, MoraineState *state)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (window));
  gboolean has_files =
      gdk_content_formats_contain_gtype (gdk_clipboard_get_formats (clipboard), GDK_TYPE_FILE_LIST);
  Paste paste = { g_object_ref (window), state };

  gdk_clipboard_read_value_async (clipboard, has_files ? GDK_TYPE_FILE_LIST : G_TYPE_STRING,
                                  G_PRIORITY_DEFAULT, NULL, on_pasted,
                                  g_memdup2 (&paste, sizeof paste));
}
