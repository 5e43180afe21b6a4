#include "model/fold.h"

#include "model/frame.h"

#include <glib/gi18n.h>

/* Recursion is looked for among this many of the rows before. */
#define LONGEST_CYCLE 4

static gboolean
is_recursive (const MoraineTree *tree, guint node)
{
  guint earlier = tree->nodes[node].parent;

  for (guint i = 0; i < LONGEST_CYCLE && earlier != 0; i++, earlier = tree->nodes[earlier].parent)
    if (tree->nodes[earlier].name == tree->nodes[node].name)
      return TRUE;
  return FALSE;
}

static gboolean
belongs (const MoraineTree *tree, guint node, gboolean foreign)
{
  MoraineNodeFlags flags = tree->nodes[node].flags;

  if (flags & (MORAINE_NODE_OWNER | MORAINE_NODE_GROUP))
    return FALSE;
  return foreign ? (flags & MORAINE_NODE_FOREIGN) != 0 : is_recursive (tree, node);
}

MoraineFold
moraine_fold_find (const MoraineTree *tree, guint node)
{
  const MoraineNode *nodes = tree->nodes;
  gboolean foreign = (nodes[node].flags & MORAINE_NODE_FOREIGN) != 0;
  MoraineNodeFlags shared = nodes[node].flags;
  guint last = node;

  if (!tree->folds || node == 0 || !belongs (tree, node, foreign))
    return (MoraineFold){ 1 };
  while (moraine_tree_has_one_child (tree, last) && belongs (tree, last + 1, foreign))
    shared &= nodes[++last].flags;
  if (!foreign)
    return (MoraineFold){ last - node + 1, MORAINE_FOLD_RECURSION };
  return (MoraineFold){ last - node + 1, shared & MORAINE_NODE_RUNTIME ? MORAINE_FOLD_RUNTIME
                                                                       : MORAINE_FOLD_LIBRARY };
}

char *
moraine_fold_describe (MoraineFold fold)
{
  guint n = fold.length;

  if (fold.kind == MORAINE_FOLD_RUNTIME)
    return g_strdup_printf (ngettext ("%u runtime frame", "%u runtime frames", n), n);
  if (fold.kind == MORAINE_FOLD_LIBRARY)
    return g_strdup_printf (ngettext ("%u library frame", "%u library frames", n), n);
  return g_strdup_printf (ngettext ("%u recursive call", "%u recursive calls", n), n);
}

char *
moraine_fold_get_name (const MoraineTree *tree, guint node, MoraineFold fold)
{
  char *library = NULL;

  for (guint i = 0; fold.kind != MORAINE_FOLD_RECURSION && i < fold.length; i++)
    {
      g_auto (MoraineFrame) frame = { 0 };

      moraine_frame_parse (&frame, moraine_tree_get_label (tree, node + i));
      if (moraine_frame_has_name (&frame))
        {
          g_free (library);
          return g_steal_pointer (&frame.function);
        }
      if (library == NULL && *frame.file != '\0')
        library = g_strdup (moraine_frame_short_file (&frame));
    }
  return library != NULL ? library : moraine_fold_describe (fold);
}
