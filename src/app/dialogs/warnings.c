#include "app/dialogs/warnings.h"

#include <glib/gi18n.h>

#include "app/state/display.h"

#define WARNINGS_HEIGHT 300

void
moraine_warnings_present (GtkWindow *window, MoraineState *state)
{
  g_auto (GStrv) warnings = moraine_display_list_warnings (state);
  g_autofree char *text = g_strjoinv ("\n\n", warnings);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "selectable", TRUE, "xalign", 0.0,
                                   "width-chars", 44, "max-width-chars", 44, NULL);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (window, _ ("Warnings"), NULL));

  adw_message_dialog_set_extra_child (
      dialog,
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "propagate-natural-height", TRUE, "max-content-height", WARNINGS_HEIGHT, NULL));
  adw_message_dialog_add_response (dialog, "close", _ ("_Close"));
  adw_message_dialog_set_default_response (dialog, "close");
  gtk_window_present (GTK_WINDOW (dialog));
}
