#include "app/views/advice-button.h"

#include <glib/gi18n.h>

#include "app/state/display.h"
#include "app/widgets/accessible.h"
#include "model/text.h"

#define CHARACTERS 52
#define MOST_HEIGHT 360

static void
update (GtkWidget *button)
{
  MoraineState *state = moraine_state_of (button);
  GStrv advice = moraine_state_get_result (state, MORAINE_RESULT_ADVICE)->value;
  g_auto (GStrv) warnings = moraine_state_get_query (state)->analysis != NULL
                                ? moraine_display_list_warnings (state)
                                : g_new0 (char *, 1);
  g_autofree char *first = g_strjoinv ("\n\n", warnings);
  g_autofree char *second = advice != NULL ? g_strjoinv ("\n\n", advice) : NULL;
  g_autofree char *all = g_strstrip (g_strjoin ("\n\n", first, second, NULL));
  g_autofree char *text = moraine_text_bind_units (all);
  GtkLabel *label = g_object_get_data (G_OBJECT (button), "label");

  if (!g_str_equal (gtk_label_get_text (label), text))
    gtk_label_set_text (label, text);
  g_object_set (button, "visible", *all != '\0', "icon-name",
                *warnings != NULL ? "dialog-warning-symbolic" : "dialog-information-symbolic",
                "tooltip-text", *warnings != NULL ? _ ("Warnings") : _ ("Advice"), "css-classes",
                (const char *[]){ "advice", *warnings != NULL ? "warns" : NULL, NULL }, NULL);
  moraine_accessible_set_name (button, all);
}

GtkWidget *
moraine_advice_button_new (MoraineState *state)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "width-chars", CHARACTERS, "max-width-chars", CHARACTERS,
                                   "xalign", 0.0, "selectable", TRUE, "focusable", FALSE, NULL);
  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "propagate-natural-height", TRUE, "max-content-height", MOST_HEIGHT, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "has-frame", FALSE, "visible", FALSE,
                                    "valign", GTK_ALIGN_CENTER, "popover",
                                    g_object_new (GTK_TYPE_POPOVER, "child", scroller, NULL), NULL);

  g_object_set_data (G_OBJECT (button), "label", label);
  moraine_state_watch (state,
                       MORAINE_CHANGED_INPUTS | MORAINE_CHANGED_SERIES | MORAINE_CHANGED_FINDINGS |
                           MORAINE_CHANGED_BASELINE | MORAINE_CHANGED_PAGE |
                           MORAINE_CHANGED_RECORDING,
                       G_CALLBACK (update), button);
  return button;
}
