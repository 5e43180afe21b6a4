/* The trees that were shown last, so that stepping back to one reads nothing. */
#pragma once

#include "model/tree.h"

/* Each function takes a GQueue that starts empty. */
void moraine_recent_trees_add (GQueue *trees, const char *key, MoraineTree *tree);

/* A new reference, or NULL. */
MoraineTree *moraine_recent_trees_find (const GQueue *trees, const char *key);

void moraine_recent_trees_clear (GQueue *trees);
