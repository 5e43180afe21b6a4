#include "app/widgets/tooltip.h"

#include "analysis/names.h"
#include "model/units.h"

/* A name of megabytes would make a tooltip taller than any screen. */
#define MAX_TOOLTIP 2000
#define TOOLTIP_WIDTH 80

void
moraine_tooltip_set (GtkTooltip *tooltip, const char *name, const char *detail)
{
  g_autofree char *start = g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), MAX_TOOLTIP));
  g_autofree char *text = g_strjoin ("\n", start, detail, NULL);

  gtk_tooltip_set_custom (tooltip,
                          g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                        PANGO_WRAP_WORD_CHAR, "max-width-chars", TOOLTIP_WIDTH,
                                        "xalign", 0.0, NULL));
}

char *
moraine_tooltip_describe_node (const MoraineTree *tree, guint index, char **detail)
{
  const MoraineNode *node = &tree->nodes[index];
  const char *explanation = moraine_name_explain (moraine_tree_get_name (tree, index));
  g_autofree char *size = moraine_format_size_exact (node->bytes);
  g_autofree char *before = moraine_format_size_exact (node->before);
  g_autofree char *change = moraine_format_change_exact (moraine_node_change (node));
  g_autofree char *figures =
      tree->is_comparison ? g_strdup_printf ("%s → %s\n%s", before, size, change) : g_strdup (size);
  g_auto (MoraineCaption) caption = { 0 };

  moraine_caption_init (&caption, tree, index, MORAINE_WHOLE_NAME);
  *detail =
      g_strstrip (g_strjoin ("\n", explanation != NULL ? explanation : caption.location, figures,
                             node->flags & MORAINE_NODE_UNCERTAIN
                                 ? _ ("Where it is missing, it may be below the threshold.")
                                 : NULL,
                             NULL));
  return g_steal_pointer (&caption.function);
}
