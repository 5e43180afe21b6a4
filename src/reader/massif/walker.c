#include "reader/massif/walker.h"

#include "model/limits.h"

/* What an open node has left for the children that are still to come. */
typedef struct
{
  guint64 bytes;
  guint32 n_children;
} Level;

struct _MoraineWalker
{
  MoraineLineBuffer *lines;
  MoraineVisitor *visitor;
  gboolean check_all;
  MoraineIndent indent;
  gsize next_indent;
  Level levels[MORAINE_MAX_DEPTH + 2]; /* the snapshot itself, then one for each depth */
};

MoraineWalker *
moraine_walker_new (MoraineLineBuffer *lines, MoraineVisitor *visitor, gboolean check_all)
{
  MoraineWalker *self = g_new (MoraineWalker, 1);

  self->lines = lines;
  self->visitor = visitor;
  self->check_all = check_all;
  return self;
}

void
moraine_walker_free (MoraineWalker *self)
{
  g_free (self);
}

static MoraineDamage
out_of_lines (const MoraineLineBuffer *lines)
{
  return lines->too_long ? MORAINE_DAMAGE_LONG_LINE : MORAINE_DAMAGE_CUT_TREE;
}

/* Passes over @pending nodes and all below them. Most of a large profile goes through here. */
static MoraineDamage
skip_nodes (MoraineLineBuffer *lines, guint64 pending)
{
  while (pending > 0)
    {
      guint i;

      if (lines->next == lines->n_lines && !moraine_line_buffer_fill (lines))
        return out_of_lines (lines);

      for (i = lines->next; pending > 0 && i < lines->n_lines; i++)
        {
          const char *text = lines->buffer + lines->starts[i];
          guint32 n_children = (guchar) text[text[0] == 'n'] - '0';

          if (G_UNLIKELY (text[0] != 'n' || n_children > 9 || text[2] != ':') &&
              moraine_syntax_read_count (text, lines->buffer + lines->starts[i + 1], &n_children) ==
                  NULL)
            {
              lines->next = i;
              return MORAINE_DAMAGE_BAD_NODE;
            }
          pending += (guint64) n_children - 1;
        }
      lines->next = i;
    }
  return MORAINE_DAMAGE_NONE;
}

static inline MoraineDamage
read_node (MoraineWalker *self, Level *parent, MoraineNodeInfo *node)
{
  MoraineLineBuffer *lines = self->lines;
  const char *text;
  const char *end;

  if (!moraine_line_buffer_peek (lines, &text, &end))
    return out_of_lines (lines);
  if (!moraine_syntax_read_node (text, end, node) || (node->length == 0 && node->depth > 0))
    return MORAINE_DAMAGE_BAD_NODE;
  if (node->bytes > parent->bytes)
    return MORAINE_DAMAGE_OVERFULL;
  if (node->depth > MORAINE_MAX_DEPTH)
    return MORAINE_DAMAGE_TOO_DEEP;

  if (self->check_all && moraine_indent_shows_loss (&self->indent, node->depth,
                                                    node->depth > 0 ? self->next_indent : 0))
    return MORAINE_DAMAGE_LOST_NODES;

  /* Such a root is what is left when the lines above it are lost. */
  if (node->depth == 0 && lines->next > 0 && text[-1] == ' ' && moraine_syntax_has_address (node))
    return MORAINE_DAMAGE_LOST_NODES;

  moraine_line_buffer_take (lines);
  self->next_indent = lines->buffer + lines->starts[lines->next] - (end + 1);
  parent->bytes -= node->bytes;
  parent->n_children--;
  return MORAINE_DAMAGE_NONE;
}

MoraineDamage
moraine_walker_walk (MoraineWalker *self, guint64 heap)
{
  MoraineVisitor *visitor = self->visitor;
  guint64 last_line = moraine_line_buffer_count (self->lines) + MORAINE_MAX_NODES;
  guint n_open = 0;
  guint n_visited = 0; /* how many of the open nodes the visitor descended into */

  self->levels[0] = (Level){ heap, 1 };
  do
    {
      MoraineNodeInfo node = { .depth = n_open };
      MoraineDamage damage = read_node (self, &self->levels[n_open], &node);

      if (damage != MORAINE_DAMAGE_NONE)
        return damage;

      if (n_visited == n_open && visitor != NULL && visitor->enter (visitor, &node))
        n_visited++;
      if (n_visited > n_open || self->check_all)
        self->levels[++n_open] = (Level){ node.bytes, node.n_children };
      else if ((damage = skip_nodes (self->lines, node.n_children)) != MORAINE_DAMAGE_NONE)
        return damage;

      if (moraine_line_buffer_count (self->lines) > last_line)
        return MORAINE_DAMAGE_TOO_MANY_NODES;

      for (; n_open > 0 && self->levels[n_open].n_children == 0; n_open--)
        {
          if (n_visited < n_open)
            continue;
          n_visited--;
          if (visitor != NULL && visitor->leave != NULL)
            visitor->leave (visitor, n_visited, self->levels[n_open].bytes);
        }
    }
  while (n_open > 0);

  return MORAINE_DAMAGE_NONE;
}
