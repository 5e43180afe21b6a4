#include "app/widgets/tooltip.h"

#include "model/text.h"

#define TOOLTIP_WIDTH 80

void
moraine_tooltip_set (GtkTooltip *tooltip, const char *name, const char *detail)
{
  g_autofree char *start = moraine_text_clip (name, MORAINE_MOST_SHOWN);
  g_autofree char *rest = detail != NULL ? moraine_text_clip (detail, MORAINE_MOST_SHOWN) : NULL;
  g_autofree char *plain = g_strjoin ("\n", start, rest, NULL);
  g_autofree char *text = moraine_text_bind_units (plain);

  gtk_tooltip_set_custom (tooltip,
                          g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                        PANGO_WRAP_WORD_CHAR, "max-width-chars", TOOLTIP_WIDTH,
                                        "xalign", 0.0, NULL));
}
