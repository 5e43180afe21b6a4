/* Hands a visitor the tree of some stacks, from the allocators outward. */
#pragma once

#include <gio/gio.h>

#include "reader/heaptrack/stack-table.h"
#include "reader/visitor.h"

/* @weights has one for each of @n_stacks, whose labels are among the first @n_labels. A node's
 * callers are grouped only when the walk has reached it. Returns FALSE if it was cancelled. */
gboolean moraine_stack_walk_all (const MoraineStackTable *table, guint32 n_labels,
                                 const gint64 *weights, guint32 n_stacks, MoraineVisitor *visitor,
                                 GCancellable *cancellable);

/* The tree of one stack, whose weight is 1. Returns how many of its nodes the visitor looked at, if
 * it skipped the rest; or else 0. */
guint moraine_stack_walk_one (const MoraineStackTable *table, guint32 stack,
                              MoraineVisitor *visitor);
