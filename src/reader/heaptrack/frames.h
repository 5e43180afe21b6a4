/* Fills a stack table from heaptrack's definitions, with the frames that Massif would have shown:
 * none of `operator new`, and none beyond `main`. */
#pragma once

#include "reader/damage.h"
#include "reader/heaptrack/stack-table.h"

typedef struct
{
  MoraineStackTable *table;
  guint64 n_frames; /* of all stacks together, and so the most nodes that a tree can have */

  /*< private >*/
  GPtrArray *strings;
  guint64 text_size;
  GArray *addresses;
  GArray *depths; /* by node */
  GArray *stacks; /* by node: its stack + 1, or 0 */
} MoraineFrames;

void moraine_frames_init (MoraineFrames *self);
void moraine_frames_clear (MoraineFrames *self);

/* The fields of an `s`, an `i` and a `t` line. */
MoraineDamage moraine_frames_add_string (MoraineFrames *self, const char *text, gsize length);
MoraineDamage moraine_frames_add_address (MoraineFrames *self, const guint64 *fields, guint n);
MoraineDamage moraine_frames_add_node (MoraineFrames *self, guint64 number, guint64 caller);

/* The stack of what is allocated at @node; MORAINE_NONE if there is no such node. */
guint32 moraine_frames_find_stack (MoraineFrames *self, guint64 node);

/* Whether @stack allocates in libstdc++ itself. */
gboolean moraine_frames_is_of_cpp_runtime (const MoraineFrames *self, guint32 stack);
