/* The visible rows of a tree, as a flat list. What is expanded is remembered by path, so it holds
 * for the next snapshot's tree too. */
#pragma once

#include "model/tree.h"

typedef struct
{
  guint32 node;
  guint16 indent; /* a chain of only children shares one, like the lines of a stack trace */
  guint16 expanded;
} MoraineTreeRow;

typedef struct
{
  MoraineTree *tree; /* or NULL */
  GArray *rows;

  /*< private >*/
  GHashTable *expanded;
} MoraineTreeRows;

void moraine_tree_rows_init (MoraineTreeRows *self);
void moraine_tree_rows_clear (MoraineTreeRows *self);

/* @tree may be NULL. */
void moraine_tree_rows_set_tree (MoraineTreeRows *self, MoraineTree *tree);

/* Expanding goes on through only children; with @all, through everything below. */
void moraine_tree_rows_expand (MoraineTreeRows *self, guint node, gboolean all);
void moraine_tree_rows_collapse (MoraineTreeRows *self, guint node);

/* Expands the ancestors of @node. */
void moraine_tree_rows_reveal (MoraineTreeRows *self, guint node);

/* Collapses all but the heaviest path. */
void moraine_tree_rows_reset (MoraineTreeRows *self);

/* The position of a node's row, or MORAINE_NONE. */
guint moraine_tree_rows_find (const MoraineTreeRows *self, guint node);

static inline const MoraineTreeRow *
moraine_tree_rows_get (const MoraineTreeRows *self, guint position)
{
  return &g_array_index (self->rows, MoraineTreeRow, position);
}
