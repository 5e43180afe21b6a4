/* What the tree and the flame graph say of the node under the pointer. */
#pragma once

#include "model/fold.h"

/* A node's whole name; sets @detail to its location and exact figures. */
char *moraine_node_tooltip_describe (const MoraineTree *tree, guint index, MoraineFold fold,
                                     char **detail);

/* Both as one text. */
char *moraine_node_tooltip_join (const MoraineTree *tree, guint index, MoraineFold fold);
