#include "model/tree.h"

MoraineTree *
moraine_tree_new (MoraineNode *nodes, guint n_nodes, MoraineStrings *strings,
                  gboolean is_comparison)
{
  MoraineTree *self = g_atomic_rc_box_new (MoraineTree);

  *self = (MoraineTree){ nodes, n_nodes, moraine_strings_ref (strings), is_comparison };
  return self;
}

static void
clear (gpointer data)
{
  MoraineTree *self = data;

  g_free (self->nodes);
  moraine_strings_unref (self->strings);
}

MORAINE_DEFINE_REFERENCES (MoraineTree, moraine_tree, clear)

gsize
moraine_tree_footprint (const MoraineTree *self)
{
  return self->n_nodes * sizeof *self->nodes + moraine_strings_footprint (self->strings);
}

const char *
moraine_tree_get_name (const MoraineTree *self, guint node)
{
  return moraine_strings_get (self->strings, self->nodes[node].name);
}

const char *
moraine_tree_get_label (const MoraineTree *self, guint node)
{
  return moraine_strings_get (self->strings, self->nodes[node].label);
}

const char *
moraine_tree_get_owner (const MoraineTree *self, guint node)
{
  guint32 owner = self->nodes[node].owner;

  return owner != MORAINE_NONE ? moraine_strings_get (self->strings, owner) : NULL;
}

GStrv
moraine_tree_get_path (const MoraineTree *self, guint node)
{
  GStrv path = g_new0 (char *, self->nodes[node].depth + 1);

  for (; node != 0; node = self->nodes[node].parent)
    path[self->nodes[node].depth - 1] = g_strdup (moraine_tree_get_name (self, node));
  return path;
}

guint
moraine_tree_find_path (const MoraineTree *self, const char *const *path)
{
  guint node = 0;

  for (; *path != NULL; path++)
    {
      guint32 name = moraine_strings_lookup (self->strings, *path);
      guint end = self->nodes[node].end;

      for (node++; node < end && self->nodes[node].name != name;)
        node = self->nodes[node].end;
      if (node == end)
        return MORAINE_NONE;
    }
  return node;
}

guint
moraine_tree_find_owner (const MoraineTree *self, const char *owner)
{
  guint32 name = moraine_strings_lookup (self->strings, owner);
  guint found = MORAINE_NONE;

  for (guint i = 1; name != MORAINE_NONE && i < self->n_nodes; i++)
    {
      const MoraineNode *node = &self->nodes[i];

      if (node->owner == name && (node->flags & MORAINE_NODE_OWNER) &&
          (found == MORAINE_NONE || node->bytes > self->nodes[found].bytes))
        found = i;
    }
  return found;
}
