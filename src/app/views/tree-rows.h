/* The visible rows of a tree, as a flat list. What is expanded is remembered by path, so it holds
 * for the next snapshot's tree too. */
#pragma once

#include "model/fold.h"

typedef struct
{
  guint32 node;
  MoraineFold fold;    /* the row stands for this run of nodes */
  guint16 indent;      /* a chain of only children shares one, like the lines of a stack trace */
  guint8 has_expander; /* a row within such a chain has none, and is always expanded */
  guint8 expanded;
} MoraineTreeRow;

typedef struct
{
  MoraineTree *tree; /* or NULL */
  GArray *rows;

  /*< private >*/
  GHashTable *expanded;
  GHashTable *unfolded;
} MoraineTreeRows;

void moraine_tree_rows_init (MoraineTreeRows *self);
void moraine_tree_rows_clear (MoraineTreeRows *self);

/* @tree may be NULL. */
void moraine_tree_rows_set_tree (MoraineTreeRows *self, MoraineTree *tree);

/* Expanding goes on through only children; with @all, through everything below. */
void moraine_tree_rows_expand (MoraineTreeRows *self, guint node, gboolean all);

/* Collapsing also folds the runs below again. */
void moraine_tree_rows_collapse (MoraineTreeRows *self, guint node);

/* Gives each node of the run that starts at @node its own row. */
void moraine_tree_rows_unfold (MoraineTreeRows *self, guint node);

/* Expands and unfolds what hides @node. */
void moraine_tree_rows_reveal (MoraineTreeRows *self, guint node);

/* Collapses everything. With @heaviest_path, that is then opened as far as its owner. */
void moraine_tree_rows_reset (MoraineTreeRows *self, gboolean heaviest_path);

/* The position of a node's row, or MORAINE_NONE. */
guint moraine_tree_rows_find (const MoraineTreeRows *self, guint node);

/* The position of the nearest row above that has an expander and holds this one; or MORAINE_NONE.
 */
guint moraine_tree_rows_find_parent (const MoraineTreeRows *self, guint position);

static inline const MoraineTreeRow *
moraine_tree_rows_get (const MoraineTreeRows *self, guint position)
{
  return &g_array_index (self->rows, MoraineTreeRow, position);
}
