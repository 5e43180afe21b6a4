/* What the cells of the call tree show. */
#pragma once

#include <gtk/gtk.h>

#include "app/state/state.h"
#include "app/views/tree-rows.h"

typedef enum
{
  MORAINE_TREE_COLUMN_FUNCTION,
  MORAINE_TREE_COLUMN_SIZE,
  MORAINE_TREE_COLUMN_SHARE,
  MORAINE_TREE_COLUMN_BEFORE,
  MORAINE_TREE_COLUMN_AFTER,
  MORAINE_TREE_COLUMN_CHANGE,
  MORAINE_TREE_COLUMN_LOCATION,
} MoraineTreeColumn;

typedef struct
{
  MoraineState *state;
  const MoraineTree *tree;
  const MoraineTreeRow *row;
  guint name_room; /* in characters */
} MoraineTreeCell;

/* Its first child is the expander. */
GtkWidget *moraine_tree_cell_new_function (void);
GtkWidget *moraine_tree_cell_new_share (void);

void moraine_tree_cell_fill (GtkWidget *cell, MoraineTreeColumn column,
                             const MoraineTreeCell *self);
