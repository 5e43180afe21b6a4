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
moraine_open_files (GtkWindow *window, MoraineState *state, const GSList *files)
{
  for (; files != NULL; files = files->next)
    {
      g_autofree char *uri = g_file_get_uri (files->data);

      if (moraine_state_is_empty (state))
        moraine_state_open (state, &(MoraineInput){ .file = files->data });
      else
        gtk_widget_activate_action (GTK_WIDGET (window), "app.open", "s", uri);
    }
}

static void
choose (GtkWindow *window, MoraineState *state, const char *title,
        void (*chosen) (GtkWindow *window, GFile *file, gpointer state))
{
  MoraineFileRequest request = {
    .title = title,
    .action = GTK_FILE_CHOOSER_ACTION_OPEN,
    .near = moraine_state_get_source (state, MORAINE_SOURCE_PROFILE)->file,
    .chosen = chosen,
    .data = state,
  };

  moraine_file_chooser_present (window, &request);
}

static void
open_file (GtkWindow *window, GFile *file, gpointer state)
{
  moraine_open_files (window, state, &(GSList){ file, NULL });
}

void
moraine_open_choose_profile (GtkWindow *window, MoraineState *state)
{
  choose (window, state, _ ("Open a Profile"), open_file);
}

static void
compare_with (GtkWindow *window, GFile *file, gpointer state)
{
  moraine_state_compare (state, &(MoraineInput){ .file = file });
}

void
moraine_open_choose_baseline (GtkWindow *window, MoraineState *state)
{
  choose (window, state, _ ("Compare with an Earlier Run"), compare_with);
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
      moraine_open_files (window, paste->state, g_value_get_boxed (value));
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
