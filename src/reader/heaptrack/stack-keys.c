#include "reader/heaptrack/stack-keys.h"

#include "model/maths.h"
#include "model/snapshot.h"
#include "reader/heaptrack/stack-walk.h"

#define N_SLOTS MORAINE_SCALED (1 << 17)

/* The first nodes of some stacks: an earlier start, and one address more. */
typedef struct _MoraineStackStart
{
  guint32 earlier; /* a slot + 1, or 0 */
  guint32 label;   /* 0 if the slot is free */
  guint32 place;   /* of their keys, if the visitor stopped here; or 0 */
} Start;

void
moraine_stack_keys_init (MoraineStackKeys *self, const MoraineStackTable *table, guint32 n_stacks,
                         MoraineVisitor *visitor)
{
  *self = (MoraineStackKeys){ table,
                              visitor,
                              g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), 1),
                              g_new0 (guint32, n_stacks + 1),
                              g_new0 (Start, N_SLOTS),
                              .n_stacks = n_stacks };
}

void
moraine_stack_keys_clear (MoraineStackKeys *self)
{
  g_array_unref (self->lists);
  g_free (self->places);
  g_free (self->starts);
}

static inline Start *
find_slot (const MoraineStackKeys *self, guint32 earlier, guint32 label)
{
  for (guint64 i = moraine_maths_scatter ((guint64) earlier << 32 | label) >> 40;; i++)
    {
      Start *start = &self->starts[i % N_SLOTS];

      if (start->label == 0 || (start->label == label && start->earlier == earlier))
        return start;
    }
}

/* Follows @stack through the known starts, and makes up to @n_new of them. Returns the last. */
static Start *
follow (MoraineStackKeys *self, guint32 stack, guint n_new)
{
  MoraineStackNode node = { 0, moraine_stack_table_get_stack (self->table, stack) };
  Start *start = NULL;

  for (guint i = 0; node.caller != 0 && (n_new == 0 || i < n_new); i++)
    {
      guint32 earlier = start != NULL ? start - self->starts + 1 : 0;

      node = moraine_stack_table_get_node (self->table, node.caller, self->visitor->skips_unnamed);
      start = find_slot (self, earlier, node.label);
      if (start->label == 0 && n_new > 0)
        {
          *start = (Start){ earlier, node.label };
          self->n_starts++;
        }
      if (start->label == 0 || start->place != 0)
        break;
    }
  return start;
}

guint32
moraine_stack_keys_find (MoraineStackKeys *self, guint32 stack)
{
  const Start *known = follow (self, stack, 0);
  const GArray *keys = self->visitor->tally.keys;
  guint32 place = self->lists->len;
  guint n_seen;

  if (known != NULL && known->place != 0)
    return known->place;
  n_seen = moraine_stack_walk_one (self->table, stack, self->visitor);
  g_array_append_vals (self->lists, keys->data, keys->len);
  g_array_append_vals (self->lists, &(guint32){ MORAINE_NONE }, 1);
  if (n_seen > 0 && self->n_starts + n_seen < N_SLOTS / 2)
    follow (self, stack, n_seen)->place = place;
  return place;
}
