/* The keys under which a survey's visitor counts each stack. It is asked once for a stack, and not
 * at all for one that starts with all that it looked at of another. */
#pragma once

#include "reader/heaptrack/stack-table.h"
#include "reader/visitor.h"

typedef struct
{
  const MoraineStackTable *table;
  MoraineVisitor *visitor;
  GArray *lists;   /* of keys, each ended by MORAINE_NONE */
  guint32 *places; /* by stack: where its list is; 0 if that is not known */
  struct _MoraineStackStart *starts;
  guint n_starts;
  guint32 n_stacks;
} MoraineStackKeys;

void moraine_stack_keys_init (MoraineStackKeys *self, const MoraineStackTable *table,
                              guint32 n_stacks, MoraineVisitor *visitor);
void moraine_stack_keys_clear (MoraineStackKeys *self);

/*< private >*/
guint32 moraine_stack_keys_find (MoraineStackKeys *self, guint32 stack);

/* The list holds until the next call. The visitor's tally may be changed. */
static inline const guint32 *
moraine_stack_keys_get (MoraineStackKeys *self, guint32 stack)
{
  if (self->places[stack] == 0)
    self->places[stack] = moraine_stack_keys_find (self, stack);
  return &g_array_index (self->lists, guint32, self->places[stack]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineStackKeys, moraine_stack_keys_clear)
