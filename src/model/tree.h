/* A call tree in one array, in pre-order with the root at 0. A node's first child follows it, and
 * its `end` is its next sibling:
 *
 *   for (guint child = node + 1; child < nodes[node].end; child = nodes[child].end)
 *
 * A tree never changes, and may be shared between threads. */
#pragma once

#include "model/format.h"
#include "model/strings.h"

typedef enum
{
  MORAINE_NODE_OWNER = 1 << 0, /* where its bytes are charged to their owner */
  MORAINE_NODE_GROUP = 1 << 1, /* stands for many frames, and is known by its name alone */
  MORAINE_NODE_BELOW_THRESHOLD = 1 << 2,
  MORAINE_NODE_SEVERAL_LINES = 1 << 3, /* merged from frames at different locations */
  MORAINE_NODE_UNCERTAIN = 1 << 4,     /* missing on one side, where the threshold may hide it */
  MORAINE_NODE_FOREIGN = 1 << 5,       /* code that the user could not edit */
  MORAINE_NODE_RUNTIME = 1 << 6,       /* of that, libc or a language's standard library */
} MoraineNodeFlags;

typedef struct
{
  guint64 bytes;
  guint64 before; /* the bytes in the baseline of a comparison */
  guint32 name;   /* what tells it from its siblings, in this snapshot and in others */
  guint32 label;  /* as the file has it; of the heaviest frame, if several were merged */
  guint32 owner;  /* the name of the owner of all its bytes, or MORAINE_NONE if they have several */
  guint32 parent;
  guint32 end;
  guint16 depth;
  guint16 flags;
} MoraineNode;

typedef struct
{
  MoraineNode *nodes;
  guint n_nodes;
  MoraineStrings *strings; /* resolves `name`, `label` and `owner` */
  gboolean is_comparison;
  MoraineMeasure measure;
  gboolean folds; /* whether it is shown with some runs of rows folded */
  guint64 total;  /* of the snapshot, with its overhead and stacks: what every share is of */
} MoraineTree;

/* Takes @nodes. */
MoraineTree *moraine_tree_new (MoraineNode *nodes, guint n_nodes, MoraineStrings *strings,
                               gboolean is_comparison);

/* Roughly how many bytes the tree holds. */
gsize moraine_tree_footprint (const MoraineTree *self);

const char *moraine_tree_get_name (const MoraineTree *self, guint node);
const char *moraine_tree_get_label (const MoraineTree *self, guint node);

/* The name of the owner of all of @node's bytes, or NULL. */
const char *moraine_tree_get_owner (const MoraineTree *self, guint node);

/* The names from below the root down to @node. They find the same node in another snapshot. */
GStrv moraine_tree_get_path (const MoraineTree *self, guint node);
guint moraine_tree_find_path (const MoraineTree *self, const char *const *path);

/* The heaviest node at which bytes are charged to @owner, or MORAINE_NONE. */
guint moraine_tree_find_owner (const MoraineTree *self, const char *owner);

static inline gint64
moraine_node_change (const MoraineNode *node)
{
  return (gint64) (node->bytes - node->before);
}

/* What a node is ranked by: its bytes, or in a comparison the size of its change. */
static inline guint64
moraine_node_weight (const MoraineNode *node)
{
  return MAX (node->bytes, node->before) - MIN (node->bytes, node->before);
}

static inline gboolean
moraine_tree_has_children (const MoraineTree *self, guint node)
{
  return self->nodes[node].end > node + 1;
}

static inline gboolean
moraine_tree_has_one_child (const MoraineTree *self, guint node)
{
  return moraine_tree_has_children (self, node) &&
         self->nodes[node + 1].end == self->nodes[node].end;
}

MORAINE_DECLARE_REFERENCES (MoraineTree, moraine_tree)
