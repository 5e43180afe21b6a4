#include "app/views/tree-rows.h"

#include <stdlib.h>

#include "model/maths.h"

typedef struct
{
  gsize hash;
  guint indent;
  gboolean is_only_child;
} Level;

void
moraine_tree_rows_init (MoraineTreeRows *self)
{
  *self = (MoraineTreeRows){ .rows = g_array_new (FALSE, FALSE, sizeof (MoraineTreeRow)),
                             .expanded = g_hash_table_new (NULL, NULL) };
}

void
moraine_tree_rows_clear (MoraineTreeRows *self)
{
  g_clear_pointer (&self->tree, moraine_tree_unref);
  g_clear_pointer (&self->rows, g_array_unref);
  g_clear_pointer (&self->expanded, g_hash_table_unref);
}

static gsize
extend_hash (gsize hash, const MoraineTree *tree, guint node)
{
  return moraine_scatter (hash + g_str_hash (moraine_tree_get_name (tree, node)) + 1);
}

static gboolean
is_only_child (const MoraineTree *tree, guint node)
{
  guint parent = tree->nodes[node].parent;

  return node == parent + 1 && tree->nodes[node].end == tree->nodes[parent].end;
}

/* Which nodes a pass is to expand or collapse on its way. */
typedef enum
{
  KEEP,
  EXPAND,
  EXPAND_ALL,
  COLLAPSE,
  REVEAL
} Edit;

static void
apply (MoraineTreeRows *self, Edit edit, guint target, guint node, const Level *level)
{
  const MoraineNode *nodes = self->tree->nodes;
  gboolean is_below = node > target && node < nodes[target].end;
  gboolean continues_chain = is_below && level->is_only_child &&
                             nodes[node].depth - nodes[target].depth == (int) (node - target) &&
                             nodes[node].end == nodes[target].end;

  if (edit == COLLAPSE && node == target)
    g_hash_table_remove (self->expanded, GSIZE_TO_POINTER (level->hash));
  else if ((edit == EXPAND && (node == target || continues_chain)) ||
           (edit == EXPAND_ALL && (node == target || is_below)) ||
           (edit == REVEAL && node < target && target < nodes[node].end))
    g_hash_table_add (self->expanded, GSIZE_TO_POINTER (level->hash));
}

static void
list_rows (MoraineTreeRows *self, Edit edit, guint target)
{
  const MoraineTree *tree = self->tree;
  g_autoptr (GArray) levels = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Level)), 1);

  g_array_set_size (self->rows, 0);
  for (guint node = 1; tree != NULL && node < tree->n_nodes;)
    {
      guint depth = tree->nodes[node].depth;
      Level *level = &g_array_index (g_array_set_size (levels, depth + 1), Level, depth);
      MoraineTreeRow row = { .node = node };

      level->is_only_child = depth > 1 && is_only_child (tree, node);
      level->indent =
          depth > 1 ? level[-1].indent + !(level->is_only_child && level[-1].is_only_child) : 0;
      if (moraine_tree_has_children (tree, node))
        {
          level->hash = extend_hash (level[-1].hash, tree, node);
          apply (self, edit, target, node, level);
          row.expanded = g_hash_table_contains (self->expanded, GSIZE_TO_POINTER (level->hash));
        }
      row.indent = level->indent;
      g_array_append_val (self->rows, row);
      node = row.expanded ? node + 1 : tree->nodes[node].end;
    }
}

void
moraine_tree_rows_set_tree (MoraineTreeRows *self, MoraineTree *tree)
{
  if (tree != NULL)
    moraine_tree_ref (tree);
  g_clear_pointer (&self->tree, moraine_tree_unref);
  self->tree = tree;
  list_rows (self, KEEP, 0);
}

void
moraine_tree_rows_expand (MoraineTreeRows *self, guint node, gboolean all)
{
  list_rows (self, all ? EXPAND_ALL : EXPAND, node);
}

void
moraine_tree_rows_collapse (MoraineTreeRows *self, guint node)
{
  list_rows (self, COLLAPSE, node);
}

void
moraine_tree_rows_reveal (MoraineTreeRows *self, guint node)
{
  list_rows (self, REVEAL, node);
}

static guint
find_heaviest_child (const MoraineTree *tree, guint node)
{
  const MoraineNode *nodes = tree->nodes;
  guint heaviest = MORAINE_NONE;

  for (guint child = node + 1; child < nodes[node].end; child = nodes[child].end)
    if (!(nodes[child].flags & MORAINE_NODE_BELOW_THRESHOLD) &&
        (heaviest == MORAINE_NONE ||
         moraine_node_weight (&nodes[child]) > moraine_node_weight (&nodes[heaviest])))
      heaviest = child;
  return heaviest;
}

void
moraine_tree_rows_reset (MoraineTreeRows *self)
{
  guint end = 0;

  for (guint node = 0; self->tree != NULL && node != MORAINE_NONE;
       node = find_heaviest_child (self->tree, node))
    end = node;
  g_hash_table_remove_all (self->expanded);
  list_rows (self, REVEAL, end);
}

static int
compare_with_row (const void *node, const void *row)
{
  return MORAINE_COMPARE (*(const guint *) node, ((const MoraineTreeRow *) row)->node);
}

guint
moraine_tree_rows_find (const MoraineTreeRows *self, guint node)
{
  const MoraineTreeRow *first = (const MoraineTreeRow *) self->rows->data;
  const MoraineTreeRow *found =
      self->rows->len > 0 ? bsearch (&node, first, self->rows->len, sizeof *first, compare_with_row)
                          : NULL;

  return found != NULL ? (guint) (found - first) : MORAINE_NONE;
}
