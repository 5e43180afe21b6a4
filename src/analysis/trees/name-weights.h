/* At most how many bytes of one tree pass through the functions of each name, in a fixed amount of
 * memory. A tree of millions of nodes can then be built without the rows that are too small to
 * show. */
#pragma once

#include "reader/profile.h"

typedef struct _MoraineNameWeights MoraineNameWeights;

/* Free it with g_free(). */
MoraineNameWeights *moraine_name_weights_new (const MoraineProfile *profile, guint index,
                                              GCancellable *cancellable, GError **error);

/* Whether every row that has this node's function holds less than @share of the tree. */
gboolean moraine_name_weights_is_small (const MoraineNameWeights *self, const MoraineNodeInfo *node,
                                        double share);
