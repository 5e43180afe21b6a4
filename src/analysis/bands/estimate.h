/* Splits the heap of a snapshot that has no tree, going by the trees around it. */
#pragma once

#include "model/timeline.h"

/* @table has a row of @n_parts for each of the timeline's trees, which adds up to its heap.
 * Writes the parts of the snapshot at @index to @parts, and returns the bytes that no part can
 * account for. Together they are the snapshot's heap, to the byte.
 *
 * A part that has the same size in the trees on both sides keeps it, unless the heap is too small
 * for that. A step in the heap whose size names a part is that part's. The other parts that change
 * share the rest of the change. What is then still open belongs to none. */
guint64 moraine_estimate (const MoraineTimeline *timeline, const guint64 *table, guint n_parts,
                          guint index, guint64 *parts);

/* Whether so much of the run lies so far from its trees that estimates say little. */
gboolean moraine_estimate_is_unreliable (const MoraineTimeline *timeline);
