#include "render/node-tooltip.h"

#include "analysis/owners/name.h"
#include "model/format.h"

#define MOST_LISTED 12
#define NAME_ROOM 60

static char *
list_frames (const MoraineTree *tree, guint first, guint n)
{
  GString *text = g_string_new (NULL);

  for (guint node = first; node < first + MIN (n, MOST_LISTED); node++)
    {
      g_autofree char *name =
          moraine_name_display_briefly (moraine_tree_get_name (tree, node), NAME_ROOM);

      g_string_append_printf (text, "%s\n", name);
    }
  return g_strchomp (g_string_free (g_string_append (text, n > MOST_LISTED ? "…" : ""), FALSE));
}

char *
moraine_node_tooltip_describe (const MoraineTree *tree, guint index, MoraineFold fold,
                               char **detail)
{
  const MoraineNode *node = &tree->nodes[index];
  const char *explanation = moraine_name_explain (moraine_tree_get_name (tree, index));
  g_autofree char *size = moraine_format_amount_exact (tree->measure, node->bytes);
  g_autofree char *before = moraine_format_amount_exact (tree->measure, node->before);
  g_autofree char *change = moraine_format_change_exact (tree->measure, moraine_node_change (node));
  g_autofree char *figures =
      tree->is_comparison ? g_strdup_printf ("%s → %s\n%s", before, size, change) : g_strdup (size);
  g_auto (MoraineCaption) caption = { 0 };

  if (fold.length > 1)
    caption =
        (MoraineCaption){ moraine_fold_describe (fold), list_frames (tree, index, fold.length) };
  else
    moraine_caption_init (&caption, tree, index, MORAINE_WHOLE_NAME);
  *detail =
      g_strstrip (g_strjoin ("\n", explanation != NULL ? explanation : caption.location, figures,
                             node->flags & MORAINE_NODE_UNCERTAIN
                                 ? _ ("Where it is missing, it may be below the threshold.")
                                 : NULL,
                             NULL));
  return g_steal_pointer (&caption.function);
}

char *
moraine_node_tooltip_join (const MoraineTree *tree, guint index, MoraineFold fold)
{
  g_autofree char *detail = NULL;
  g_autofree char *title = moraine_node_tooltip_describe (tree, index, fold, &detail);

  return g_strconcat (title, "\n", detail, NULL);
}
