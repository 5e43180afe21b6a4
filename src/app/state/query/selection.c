#include "app/state/query/selection.h"

#include "analysis/owners/name.h"

void
moraine_selection_copy (MoraineSelection *copy, const MoraineSelection *self)
{
  *copy = *self;
  copy->owner = g_strdup (self->owner);
  copy->function = g_strdup (self->function);
  copy->label = g_strdup (self->label);
  copy->line = g_strdup (self->line);
  copy->path = g_strdupv (self->path);
}

void
moraine_selection_clear (MoraineSelection *self)
{
  g_free (self->owner);
  g_free (self->function);
  g_free (self->label);
  g_free (self->line);
  g_strfreev (self->path);
  *self = (MoraineSelection){ .node = MORAINE_NONE };
}

void
moraine_selection_set (MoraineSelection *self, MoraineSelectionKind kind, const char *owner,
                       const char *function)
{
  MoraineSelection earlier = *self;

  *self = (MoraineSelection){ kind, g_strdup (owner), g_strdup (function), .node = MORAINE_NONE };
  moraine_selection_clear (&earlier);
}

static void
attach_row (MoraineSelection *self, const MoraineTree *tree, guint node)
{
  g_auto (MoraineCaption) caption = { 0 };

  self->node = node;
  g_clear_pointer (&self->path, g_strfreev);
  if (node != MORAINE_NONE)
    {
      self->path = moraine_tree_get_path (tree, node);
      moraine_caption_init (&caption, tree, node, MORAINE_EXACT_NAME);
      g_free (self->label);
      self->label = g_strdup (moraine_tree_get_label (tree, node));
    }
  if (self->kind != MORAINE_SELECTED_FUNCTION)
    {
      g_free (self->function);
      self->function = g_steal_pointer (&caption.function);
    }
}

void
moraine_selection_set_row (MoraineSelection *self, const MoraineTree *tree, guint node)
{
  moraine_selection_set (self, MORAINE_SELECTED_ROW, moraine_tree_get_owner (tree, node), NULL);
  attach_row (self, tree, node);
}

static guint
find_owner_row (const MoraineTree *tree, const MoraineBands *bands, const char *owner)
{
  guint band = moraine_bands_find (bands, owner);
  guint row = moraine_tree_find_owner (tree, owner);

  if (row != MORAINE_NONE || band == MORAINE_NONE || !g_str_equal (bands->bands[band].name, owner))
    return row;

  /* No row has the band's own name, as for Other, so its first row stands for it. */
  for (guint node = 1; node < tree->n_nodes; node++)
    if ((tree->nodes[node].flags & MORAINE_NODE_OWNER) &&
        moraine_bands_find (bands, moraine_tree_get_owner (tree, node)) == band)
      return node;
  return MORAINE_NONE;
}

void
moraine_selection_locate (MoraineSelection *self, const MoraineTree *tree,
                          const MoraineBands *bands)
{
  self->node = tree != NULL && self->path != NULL
                   ? moraine_tree_find_path (tree, (const char *const *) self->path)
                   : MORAINE_NONE;
  if (tree != NULL && self->node == MORAINE_NONE && self->kind != MORAINE_SELECTED_ROW &&
      self->owner != NULL)
    attach_row (self, tree, find_owner_row (tree, bands, self->owner));
}
