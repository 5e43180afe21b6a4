/* The sink that makes a tree: it merges rows of the same name, adds up their bytes, and lays
 * them out with the heaviest first. */
#pragma once

#include "analysis/trees/projection.h"

typedef struct _MoraineBuilder MoraineBuilder;

/* With @verbatim, rows are neither merged nor sorted. @n_nodes is the size of the recorded tree. */
MoraineBuilder *moraine_builder_new (MoraineStrings *strings, gboolean verbatim, guint n_nodes);
void moraine_builder_free (MoraineBuilder *self);

MoraineSink *moraine_builder_get_sink (MoraineBuilder *self);

/* Makes the tree a comparison: bytes added from now on are the baseline's. */
void moraine_builder_begin_baseline (MoraineBuilder *self, guint n_nodes);

/* Whether it has passed the limit on rows, and so has left some out. */
gboolean moraine_builder_is_full (const MoraineBuilder *self);

MoraineTree *moraine_builder_finish (MoraineBuilder *self, guint32 root_label,
                                     gboolean keep_empty_rows);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineBuilder, moraine_builder_free)
