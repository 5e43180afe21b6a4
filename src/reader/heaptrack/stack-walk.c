#include "reader/heaptrack/stack-walk.h"

#include <stdlib.h>
#include <string.h>

#include "model/maths.h"

#define ROOT_LABEL "(heap allocation functions) malloc/new/new[], --alloc-fns, etc."

/* A stack, as far as it has been followed. */
typedef struct
{
  MoraineStackNode node;
  guint64 weight;
} Path;

/* The paths that go on through one address, which lie together; with label 0, those that end. */
typedef struct
{
  guint32 label;
  guint first;
  guint n;
  guint64 weight;
} Group;

typedef struct
{
  const MoraineStackTable *table;
  MoraineVisitor *visitor;
  GCancellable *cancellable;
  guint64 least;
  Path *paths;
  Path *spare;
  guint *group_of; /* by label; it holds only if that group agrees */
  GArray *groups;  /* of all open nodes */
} Walk;

static inline gboolean
enter (MoraineVisitor *visitor, const MoraineStackLabel *label, guint depth, guint32 n_children,
       guint64 weight)
{
  return visitor->enter (visitor,
                         &(MoraineNodeInfo){ depth, n_children, weight, label->text, label->length,
                                             label->number, label->object });
}

/* Leaves the open nodes from @depth back to @top. The first has the @rest. */
static inline void
leave (MoraineVisitor *visitor, guint depth, guint top, guint64 rest)
{
  for (guint end = depth + 1; visitor->leave != NULL && end > top; end--, rest = 0)
    visitor->leave (visitor, end - 1, rest);
}

/* Follows one stack outward from @node, below the open node at @depth. Returns at which of its
 * nodes, from 1, the visitor stopped; or 0 if it went to the end. */
static guint
visit_path (const MoraineStackTable *table, MoraineVisitor *visitor, MoraineStackNode node,
            guint depth, guint64 weight)
{
  guint top = depth + 1;
  guint n_nodes = 1;

  for (guint32 number = node.label;; depth++)
    {
      const MoraineStackLabel *label = moraine_stack_table_get_label (table, number++);
      gboolean is_leaf = label->n_further == 0 && node.caller == 0;
      gboolean descends = enter (visitor, label, depth + 1, !is_leaf, weight);

      if (!descends || is_leaf)
        {
          leave (visitor, depth + descends, top, descends ? weight : 0);
          return descends ? 0 : n_nodes;
        }
      if (label->n_further == 0)
        {
          node = moraine_stack_table_get_node (table, node.caller, visitor->skips_unnamed);
          number = node.label;
          n_nodes++;
        }
    }
}

static int
compare_groups (const void *a, const void *b)
{
  const Group *first = a;
  const Group *second = b;

  return first->weight != second->weight ? MORAINE_COMPARE (second->weight, first->weight)
                                         : MORAINE_COMPARE (first->label, second->label);
}

static inline Group *
get_group (const Walk *self, guint index)
{
  return &g_array_index (self->groups, Group, index);
}

/* Moves the paths of @whole on to their callers, and adds a group for each, the heaviest first. */
static void
divide (Walk *self, Group whole)
{
  Path *paths = self->paths + whole.first;
  guint base = self->groups->len;

  for (guint i = 0; i < whole.n; i++)
    paths[i].node = moraine_stack_table_get_node (self->table, paths[i].node.caller,
                                                  self->visitor->skips_unnamed);
  for (guint i = 0; i < whole.n; i++)
    {
      guint32 label = paths[i].node.label;
      guint *known = &self->group_of[label];

      if (*known < base || *known >= self->groups->len || get_group (self, *known)->label != label)
        *known = g_array_append_vals (self->groups, &(Group){ label, whole.first }, 1)->len - 1;
      get_group (self, *known)->n++;
      get_group (self, *known)->weight += paths[i].weight;
    }
  if (self->groups->len <= base + 1)
    return;

  for (guint i = base, end = whole.first; i < self->groups->len; i++)
    get_group (self, i)->first = end += get_group (self, i)->n;
  for (guint i = whole.n; i > 0; i--)
    self->spare[--get_group (self, self->group_of[paths[i - 1].node.label])->first] = paths[i - 1];
  memcpy (paths, self->spare + whole.first, whole.n * sizeof *paths);
  qsort (get_group (self, base), self->groups->len - base, sizeof (Group), compare_groups);
}

static void
visit_small (const Walk *self, Group small, guint depth)
{
  char figure[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *text = g_strdup_printf (
      "in %u %s below massif's threshold (%s%%)", small.n, small.n > 1 ? "places, all" : "place,",
      g_ascii_formatd (figure, sizeof figure, "%.2f", self->visitor->threshold));

  if (enter (self->visitor, &(MoraineStackLabel){ text, strlen (text) }, depth, 0, small.weight))
    leave (self->visitor, depth, depth, small.weight);
}

static void visit_group (Walk *self, Group group, guint depth);

/* The node at @depth, whose children are the callers of @whole. */
static void
visit_fork (Walk *self, const MoraineStackLabel *label, Group whole, guint depth)
{
  guint base = self->groups->len;
  Group small = { 0 };
  guint64 rest = 0;
  guint n_large = 0;
  gboolean is_early = self->visitor->skips_unnamed;

  if (is_early && !enter (self->visitor, label, depth, 1, whole.weight))
    return;
  divide (self, whole);
  for (const Group *group = get_group (self, base); group < get_group (self, self->groups->len);
       group++)
    if (group->label == 0)
      rest = group->weight;
    else if (group->weight < self->least)
      small = (Group){ .n = small.n + 1, .weight = small.weight + group->weight };
    else
      *get_group (self, base + n_large++) = *group;

  if (is_early || enter (self->visitor, label, depth, n_large + (small.n > 0), whole.weight))
    {
      for (guint i = 0; i < n_large && !g_cancellable_is_cancelled (self->cancellable); i++)
        visit_group (self, *get_group (self, base + i), depth + 1);
      if (small.n > 0)
        visit_small (self, small, depth + 1);
      leave (self->visitor, depth, depth, rest);
    }
  g_array_set_size (self->groups, base);
}

static void
visit_group (Walk *self, Group group, guint depth)
{
  const MoraineStackLabel *label = moraine_stack_table_get_label (self->table, group.label);
  guint top = depth;

  if (group.n == 1)
    {
      visit_path (self->table, self->visitor, self->paths[group.first].node, depth - 1,
                  group.weight);
      return;
    }
  for (; label->n_further > 0 && enter (self->visitor, label, depth, 1, group.weight); depth++)
    label = moraine_stack_table_get_label (self->table, ++group.label);
  if (label->n_further == 0)
    visit_fork (self, label, group, depth);
  leave (self->visitor, depth - 1, top, 0);
}

static const MoraineStackLabel root = { ROOT_LABEL, sizeof ROOT_LABEL - 1 };

gboolean
moraine_stack_walk_all (const MoraineStackTable *table, guint32 n_labels, const gint64 *weights,
                        guint32 n_stacks, MoraineVisitor *visitor, GCancellable *cancellable)
{
  g_autofree Path *paths = g_new (Path, n_stacks + 1);
  g_autofree Path *spare = g_new (Path, n_stacks + 1);
  g_autofree guint *group_of = g_new0 (guint, n_labels);
  g_autoptr (GArray) groups = g_array_sized_new (FALSE, FALSE, sizeof (Group), 1);
  Walk self = { table, visitor, cancellable, 0, paths, spare, group_of, groups };
  Group all = { 0 };

  for (guint32 stack = 0; stack < n_stacks; stack++)
    if (weights[stack] > 0)
      {
        paths[all.n++] =
            (Path){ { 0, moraine_stack_table_get_stack (table, stack) }, (guint64) weights[stack] };
        all.weight += weights[stack];
      }
  self.least = (guint64) (visitor->threshold / 100 * (double) all.weight);
  visit_fork (&self, &root, all, 0);
  return !g_cancellable_is_cancelled (cancellable);
}

guint
moraine_stack_walk_one (const MoraineStackTable *table, guint32 stack, MoraineVisitor *visitor)
{
  guint32 node = moraine_stack_table_get_stack (table, stack);
  guint n_nodes = 0;

  if (!enter (visitor, &root, 0, node != 0, 1))
    return 0;
  if (node != 0)
    n_nodes = visit_path (table, visitor,
                          moraine_stack_table_get_node (table, node, visitor->skips_unnamed), 0, 1);
  leave (visitor, 0, 0, node == 0);
  return n_nodes;
}
