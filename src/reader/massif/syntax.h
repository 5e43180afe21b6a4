/* The lines of raw Massif text. Text is given as [@text, @end), without its line end. */
#pragma once

#include "reader/visitor.h"

/* A snapshot's lines, in the order in which Massif writes them. */
typedef enum
{
  MORAINE_FIELD_SNAPSHOT,
  MORAINE_FIELD_TIME,
  MORAINE_FIELD_HEAP,
  MORAINE_FIELD_EXTRA,
  MORAINE_FIELD_STACKS,
  MORAINE_FIELD_TREE,
  MORAINE_N_FIELDS,
} MoraineField;

typedef enum
{
  MORAINE_HEAP_TREE_EMPTY,
  MORAINE_HEAP_TREE_DETAILED,
  MORAINE_HEAP_TREE_PEAK,
} MoraineHeapTree;

/* A node's number of children, where a grammar learns it only from the nodes that follow. */
#define MORAINE_UNCOUNTED G_MAXUINT32

/* The size of a heap and its root, where that is learnt only as the sum of the nodes that follow.
 */
#define MORAINE_UNKNOWN_BYTES ((guint64) G_MAXINT64 + 1)

/* Reads digits up to G_MAXINT64, and returns what follows them; or NULL. */
static inline const char *
moraine_syntax_read_number (const char *text, const char *end, guint64 *number)
{
  const char *p = text;
  guint64 value = 0;

  for (; p < end && (guint) (*p - '0') <= 9; p++)
    {
      if (G_UNLIKELY (value > G_MAXINT64 / 10))
        return NULL;
      value = value * 10 + (*p - '0');
    }
  *number = value;
  return p > text && value <= G_MAXINT64 ? p : NULL;
}

/* Reads "n2:", and returns what follows it; or NULL. */
static inline const char *
moraine_syntax_read_count (const char *text, const char *end, guint32 *n_children)
{
  guint64 count;
  const char *p =
      text < end && *text == 'n' ? moraine_syntax_read_number (text + 1, end, &count) : NULL;

  if (p == NULL || p == end || *p != ':' || count >= G_MAXUINT32)
    return NULL;
  *n_children = count;
  return p + 1;
}

/* Reads "n2: 8200000 0x1093B0: grow (g.c:6)" into all of @node but its depth. Its label may be
 * empty, as some tools leave a root's. */
static inline gboolean
moraine_syntax_read_node (const char *text, const char *end, MoraineNodeInfo *node)
{
  const char *p = moraine_syntax_read_count (text, end, &node->n_children);

  if (p == NULL || p == end || *p != ' ')
    return FALSE;
  p = moraine_syntax_read_number (p + 1, end, &node->bytes);
  if (p == NULL || (p < end && *p != ' ' && *p != '\r'))
    return FALSE;

  while (end > p && (end[-1] == ' ' || end[-1] == '\r'))
    end--;
  node->label = MIN (p + 1, end);
  node->length = end - node->label;
  return TRUE;
}

/* Child counts do not show the loss of lines that have one child each. Indentation does, in a tree
 * that has been indented truly so far. */
typedef struct
{
  gsize origin;
  gboolean is_true;
  guint deepest; /* to which it has been; pasting may leave only the first levels as they were */
} MoraineIndent;

/* Takes each node of a tree in turn, the first at @depth 0. @indent is in levels. */
static inline gboolean
moraine_indent_shows_loss (MoraineIndent *self, guint depth, gsize indent)
{
  gsize due = self->origin + depth;
  gboolean lost = depth > 0 && self->is_true && self->deepest > 0 &&
                  (indent > due || (indent < due && depth <= self->deepest));

  if (depth == 0)
    *self = (MoraineIndent){ indent, TRUE };
  self->is_true &= indent == self->origin + depth;
  self->deepest = MAX (self->deepest, depth);
  return lost;
}

static inline gboolean
moraine_syntax_has_address (const MoraineNodeInfo *node)
{
  return node->length > 2 && node->label[0] == '0' && node->label[1] == 'x';
}

/* "mem_heap_B=" */
const char *moraine_field_get_key (MoraineField field);

/* "detailed" */
const char *moraine_heap_tree_get_word (MoraineHeapTree kind);

/* Returns the value, if the text starts with the key of @field; or NULL. */
const char *moraine_syntax_match_field (const char *text, const char *end, MoraineField field);

/* Reads a field's value: a time in ticks, a MoraineHeapTree, or a plain number. */
gboolean moraine_syntax_read_value (const char *text, const char *end, MoraineField field,
                                    MoraineTimeUnit unit, guint64 *value);

/* Whether a last line that lacks its line end shows by its form that nothing was cut from it. */
gboolean moraine_syntax_is_whole (const char *text, const char *end);
gboolean moraine_syntax_label_is_whole (const char *label, gsize length);
