#include "app/dialogs/clipboard.h"

#include <glib/gi18n.h>

#include "render/image.h"
#include "writer/diff.h"
#include "writer/outline.h"

#define CHANGES_IN_TABLE 20

static GdkClipboard *
get_clipboard (MoraineWindow *window)
{
  return gtk_widget_get_clipboard (GTK_WIDGET (window));
}

static void
copy_text (MoraineWindow *window, const char *text)
{
  gdk_clipboard_set_text (get_clipboard (window), text);
  moraine_window_tell (window, _ ("Copied to the clipboard"));
}

void
moraine_clipboard_copy_row (MoraineWindow *window)
{
  const MoraineSight *sight = &moraine_window_get_state (window)->sight;
  g_autofree char *text = sight->node != MORAINE_NONE
                              ? moraine_outline_describe (sight->tree, sight->node)
                              : g_strdup (sight->row_name);

  copy_text (window, text);
}

void
moraine_clipboard_copy_subtree (MoraineWindow *window)
{
  const MoraineSight *sight = &moraine_window_get_state (window)->sight;
  g_auto (MoraineOutput) output = { 0 };

  moraine_output_init (&output, NULL);
  moraine_write_outline (&(MoraineDocument){ .output = &output }, sight->tree, sight->node, 0,
                         FALSE);
  copy_text (window, output.text->str);
}

void
moraine_clipboard_copy_comparison (MoraineWindow *window)
{
  const MoraineSight *sight = &moraine_window_get_state (window)->sight;
  MoraineDiff diff = { sight->baseline, moraine_sight_get_moment (sight),
                       moraine_sight_get_changes (sight), CHANGES_IN_TABLE };
  g_auto (MoraineOutput) output = { 0 };

  if (diff.owners == NULL)
    return;

  moraine_output_init (&output, NULL);
  moraine_write_diff (&(MoraineDocument){ .output = &output, .format = MORAINE_FORMAT_MARKDOWN },
                      &diff);
  copy_text (window, output.text->str);
}

void
moraine_clipboard_copy_picture (MoraineWindow *window, const MorainePicture *picture)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) png = moraine_image_encode (picture, MORAINE_IMAGE_PNG, &error);
  g_autoptr (GdkContentProvider) content =
      png != NULL ? gdk_content_provider_new_for_bytes ("image/png", png) : NULL;

  if (content != NULL)
    gdk_clipboard_set_content (get_clipboard (window), content);
  moraine_window_tell (window, error != NULL ? error->message : _ ("Copied to the clipboard"));
}

void
moraine_clipboard_copy_view (MoraineWindow *window)
{
  MoraineState *state = moraine_window_get_state (window);
  MorainePicture picture =
      moraine_sight_get_picture (&state->sight, state->sight.page == MORAINE_PAGE_FLAME);

  picture.dark = state->theme.dark;
  moraine_clipboard_copy_picture (window, &picture);
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (MoraineWindow) window = data;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);

  if (gtk_window_get_application (GTK_WINDOW (window)) == NULL)
    return;
  if (value != NULL && G_VALUE_HOLDS (value, GDK_TYPE_FILE_LIST))
    {
      moraine_window_open_files (window, g_value_get_boxed (value));
    }
  else if (value != NULL && g_value_get_string (value) != NULL)
    {
      g_autofree char *text = g_utf8_make_valid (g_value_get_string (value), -1);

      gtk_widget_activate_action (GTK_WIDGET (window), "app.open-text", "s", text);
    }
  else
    {
      moraine_window_tell (window, _ ("The clipboard holds no text or file"));
    }
}

void
moraine_clipboard_paste (MoraineWindow *window)
{
  gboolean has_files = gdk_content_formats_contain_gtype (
      gdk_clipboard_get_formats (get_clipboard (window)), GDK_TYPE_FILE_LIST);

  gdk_clipboard_read_value_async (get_clipboard (window),
                                  has_files ? GDK_TYPE_FILE_LIST : G_TYPE_STRING,
                                  G_PRIORITY_DEFAULT, NULL, on_pasted, g_object_ref (window));
}
