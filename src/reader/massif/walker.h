/* Walks one tree in the file, without recursion and without building it. */
#pragma once

#include "reader/massif/line-buffer.h"
#include "reader/massif/syntax.h"

typedef struct _MoraineWalker MoraineWalker;

/* Without @check_all, lines that the visitor skips are read no further than their child count.
 * @visitor may be NULL. */
MoraineWalker *moraine_walker_new (MoraineLineBuffer *lines, MoraineVisitor *visitor,
                                   gboolean check_all);
void moraine_walker_free (MoraineWalker *self);

/* Walks the tree whose root is the next line, and which may hold up to @heap bytes. On damage,
 * the next line is the one at fault. */
MoraineDamage moraine_walker_walk (MoraineWalker *self, guint64 heap);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineWalker, moraine_walker_free)
