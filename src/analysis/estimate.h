/* Splits the heap of a snapshot that has no tree, going by the trees on either side. */
#pragma once

#include "model/timeline.h"

/* @table has a row of @n_parts for each of the timeline's trees, which adds up to its heap.
 * Writes the parts of the snapshot at @index to @parts, and returns the bytes that no part can
 * account for. Together they are the snapshot's heap, to the byte.
 *
 * Each part starts between its values in the two trees, by time. To fit the measured heap it
 * moves no further than those values, so a part that is equal on both sides stays level. Only
 * if that is still too much do all shrink. */
guint64 moraine_estimate (const MoraineTimeline *timeline, const guint64 *table, guint n_parts,
                          guint index, guint64 *parts);
