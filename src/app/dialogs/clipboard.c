#include "app/dialogs/clipboard.h"

#include <glib/gi18n.h>

#include "analysis/owners/name.h"
#include "app/state/display.h"
#include "app/views/pages.h"
#include "app/widgets/toast.h"
#include "render/image.h"
#include "writer/diff.h"
#include "writer/outline.h"

#define CHANGES_IN_TABLE 20

static void
copy_text (GtkWindow *window, const char *text)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), text);
  moraine_toast_show (window, _ ("Copied to the clipboard"));
}

void
moraine_clipboard_copy_row (GtkWindow *window, MoraineState *state)
{
  const MoraineSelection *selection = &moraine_state_get_query (state)->selection;
  g_autofree char *text =
      selection->node != MORAINE_NONE
          ? moraine_outline_describe (moraine_state_get_tree (state), selection->node)
          : g_strdup (selection->function);

  copy_text (window, text);
}

void
moraine_clipboard_copy_subtree (GtkWindow *window, MoraineState *state)
{
  g_auto (MoraineOutput) output = { 0 };

  moraine_output_init (&output, NULL);
  moraine_outline_write (
      &(MoraineDocument){ .output = &output, .measure = moraine_state_get_tree (state)->measure },
      moraine_state_get_tree (state), moraine_state_get_query (state)->selection.node, 0, FALSE,
      MORAINE_WHOLE_NAME);
  copy_text (window, output.text->str);
}

void
moraine_clipboard_copy_comparison (GtkWindow *window, MoraineState *state)
{
  const MoraineQuery *query = moraine_state_get_query (state);
  MoraineDiff diff = { query->baseline, moraine_query_get_moment (query),
                       moraine_display_get_changes (state), CHANGES_IN_TABLE,
                       moraine_state_get_result (state, MORAINE_RESULT_OUTCOME)->value };
  g_auto (MoraineOutput) output = { 0 };

  moraine_output_init (&output, NULL);
  moraine_diff_write (&(MoraineDocument){ .output = &output,
                                          .format = MORAINE_FORMAT_MARKDOWN,
                                          .measure = moraine_query_get_measure (query) },
                      &diff);
  copy_text (window, output.text->str);
}

static gpointer
encode (gpointer capture, GCancellable *cancellable, GError **error)
{
  return moraine_image_encode (&((MoraineCapture *) capture)->picture, MORAINE_IMAGE_PNG, error);
}

static void
on_encoded (gpointer window, gpointer capture, gpointer result, const GError *error)
{
  g_autoptr (GBytes) png = result;
  g_autoptr (GdkContentProvider) content =
      png != NULL ? gdk_content_provider_new_for_bytes ("image/png", png) : NULL;

  if (content != NULL)
    gdk_clipboard_set_content (gtk_widget_get_clipboard (window), content);
  moraine_toast_show (window, error != NULL ? error->message : _ ("Copied to the clipboard"));
}

void
moraine_clipboard_copy_picture (GtkWindow *window, MoraineCapture *capture)
{
  static const MoraineJobKind kind = { encode, on_encoded, (GDestroyNotify) moraine_capture_free,
                                       (GDestroyNotify) g_bytes_unref };

  moraine_job_start_for (window, &kind, capture);
}

void
moraine_clipboard_copy_view (GtkWindow *window, MoraineState *state)
{
  MoraineCapture *capture = moraine_capture_new (state, moraine_pages_get_current (state)->picture);

  capture->picture.dark = state->theme.dark;
  moraine_clipboard_copy_picture (window, capture);
}
