/* Splits the heap of a snapshot that has no tree, going by the trees around it. */
#pragma once

#include "model/timeline.h"

/* @table has a row of @n_parts for each of the timeline's trees, which adds up to its heap.
 * Writes the parts of the snapshot at @index to @parts, and returns the bytes that no part can
 * account for. Together they are the snapshot's heap, to the byte.
 *
 * While the heap lies between those of the trees on either side, each part moves between its two
 * values. Where it is above both or below both, or several restless parts could have moved, the
 * trees cannot say who holds it: the steady parts keep their bytes, and the others what is sure. */
guint64 moraine_estimate (const MoraineTimeline *timeline, const guint64 *table, guint n_parts,
                          guint index, guint64 *parts);

/* Whether so much of the run lies so far from its trees that estimates say little. */
gboolean moraine_estimate_is_unreliable (const MoraineTimeline *timeline);
