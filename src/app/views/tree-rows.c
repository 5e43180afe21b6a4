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
                             .expanded = g_hash_table_new (NULL, NULL),
                             .unfolded = g_hash_table_new (NULL, NULL) };
}

void
moraine_tree_rows_clear (MoraineTreeRows *self)
{
  g_clear_pointer (&self->tree, moraine_tree_unref);
  g_clear_pointer (&self->rows, g_array_unref);
  g_clear_pointer (&self->expanded, g_hash_table_unref);
  g_clear_pointer (&self->unfolded, g_hash_table_unref);
}

static gsize
extend_hash (gsize hash, const MoraineTree *tree, guint node)
{
  return moraine_maths_scatter (hash + g_str_hash (moraine_tree_get_name (tree, node)) + 1);
}

/* Which nodes a pass is to expand or collapse on its way. */
typedef enum
{
  KEEP,
  EXPAND,
  EXPAND_ALL,
  COLLAPSE,
  UNFOLD,
  REFOLD,
  REVEAL
} Edit;

/* One listing of the rows. */
typedef struct
{
  Edit edit;
  guint target;
  guint unfolded_to; /* the nodes before this belong to a run that has been opened */
} Pass;

static gboolean
is_below (const MoraineTree *tree, guint node, guint ancestor)
{
  return node > ancestor && node < tree->nodes[ancestor].end;
}

static MoraineFold
find_fold (MoraineTreeRows *self, Pass *pass, guint node, gpointer key)
{
  MoraineFold fold =
      node >= pass->unfolded_to ? moraine_fold_find (self->tree, node) : (MoraineFold){ 1 };

  if (fold.length == 1)
    return fold;
  if (pass->edit == REFOLD && is_below (self->tree, node, pass->target))
    g_hash_table_remove (self->unfolded, key);
  if ((pass->edit == UNFOLD && node == pass->target) ||
      (pass->edit == REVEAL && pass->target > node && pass->target < node + fold.length) ||
      (pass->edit == EXPAND_ALL && is_below (self->tree, node, pass->target)))
    g_hash_table_add (self->unfolded, key);
  if (!g_hash_table_contains (self->unfolded, key))
    return fold;
  pass->unfolded_to = node + fold.length;
  return (MoraineFold){ 1 };
}

static void
apply (MoraineTreeRows *self, const Pass *pass, guint node, gpointer key)
{
  const MoraineNode *nodes = self->tree->nodes;
  guint target = pass->target;
  gboolean continues_chain = node >= target && nodes[node].end == nodes[target].end &&
                             nodes[node].depth - nodes[target].depth == (int) (node - target);

  if (pass->edit == COLLAPSE && node == target)
    g_hash_table_remove (self->expanded, key);
  else if (((pass->edit == EXPAND || pass->edit == UNFOLD) && continues_chain) ||
           (pass->edit == EXPAND_ALL && (node == target || is_below (self->tree, node, target))) ||
           (pass->edit == REVEAL && is_below (self->tree, target, node)))
    g_hash_table_add (self->expanded, key);
}

static void
list_rows (MoraineTreeRows *self, Edit edit, guint target)
{
  const MoraineTree *tree = self->tree;
  g_autoptr (GArray) levels = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Level)), 1);
  Pass pass = { edit, target };

  g_array_set_size (self->rows, 0);
  for (guint node = 1; tree != NULL && node < tree->n_nodes;)
    {
      guint depth = tree->nodes[node].depth;
      const Level *parent = &g_array_index (levels, Level, depth - 1);
      Level level = { extend_hash (parent->hash, tree, node),
                      .is_only_child = depth > 1 && moraine_tree_has_one_child (
                                                        tree, tree->nodes[node].parent) };
      MoraineTreeRow row = { node, find_fold (self, &pass, node, GSIZE_TO_POINTER (level.hash)) };
      guint last = node + row.fold.length - 1;

      row.indent = level.indent =
          depth > 1 ? parent->indent + !(level.is_only_child && parent->is_only_child) : 0;
      row.expanded = moraine_tree_has_children (tree, last);
      row.has_expander =
          row.expanded && !(level.is_only_child && moraine_tree_has_one_child (tree, last));
      if (row.has_expander)
        {
          apply (self, &pass, node, GSIZE_TO_POINTER (level.hash));
          row.expanded = g_hash_table_contains (self->expanded, GSIZE_TO_POINTER (level.hash));
        }
      g_array_append_val (self->rows, row);

      /* The paths below are the same whether or not the run is folded. */
      for (guint inner = node + 1; inner <= last; inner++)
        level.hash = extend_hash (level.hash, tree, inner);
      depth = tree->nodes[last].depth;
      g_array_index (g_array_set_size (levels, depth + 1), Level, depth) = level;
      node = row.expanded ? last + 1 : tree->nodes[node].end;
    }
}

void
moraine_tree_rows_set_tree (MoraineTreeRows *self, MoraineTree *tree)
{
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
  list_rows (self, REFOLD, node);
  list_rows (self, COLLAPSE, node);
}

void
moraine_tree_rows_unfold (MoraineTreeRows *self, guint node)
{
  list_rows (self, UNFOLD, node);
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
moraine_tree_rows_reset (MoraineTreeRows *self, gboolean heaviest_path)
{
  const MoraineTree *tree = self->tree;
  guint end = 0;

  for (guint node = 0; tree != NULL && heaviest_path && node != MORAINE_NONE;
       node = find_heaviest_child (tree, node))
    {
      end = node;
      if (tree->folds && (tree->nodes[node].flags & MORAINE_NODE_OWNER))
        break;
    }
  g_hash_table_remove_all (self->expanded);
  list_rows (self, REVEAL, end);
  g_hash_table_remove_all (self->unfolded);
  list_rows (self, KEEP, 0);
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

guint
moraine_tree_rows_find_parent (const MoraineTreeRows *self, guint position)
{
  guint node = moraine_tree_rows_get (self, position)->node;

  while (position-- > 0)
    if (moraine_tree_rows_get (self, position)->has_expander &&
        is_below (self->tree, node, moraine_tree_rows_get (self, position)->node))
      return position;
  return MORAINE_NONE;
}
