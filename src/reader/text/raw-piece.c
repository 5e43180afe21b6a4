#include "reader/text/raw-piece.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/limits.h"

#define MOST_NODES 100000

typedef struct
{
  char *label; /* may have NUL bytes in it */
  gsize length;
  guint64 bytes;
  guint32 n_children;
  gsize indent;
  guint64 line;
} Node;

static void
clear_node (gpointer data)
{
  g_free (((Node *) data)->label);
}

GArray *
moraine_raw_piece_new (void)
{
  GArray *piece = g_array_new (FALSE, FALSE, sizeof (Node));

  g_array_set_clear_func (piece, clear_node);
  return piece;
}

void
moraine_raw_piece_add (GArray *piece, const MoraineNodeInfo *node, gsize indent, guint64 line)
{
  if (piece->len < MOST_NODES)
    g_array_append_vals (piece,
                         &(Node){ g_memdup2 (node->label, node->length), node->length, node->bytes,
                                  node->n_children, indent, line },
                         1);
}

static void
add (MoraineAssembler *assembler, guint depth, const Node *node)
{
  moraine_assembler_add_node (
      assembler,
      &(MoraineNodeInfo){ depth, MORAINE_UNCOUNTED, node->bytes, node->label, node->length },
      node->line);
}

/* What comes before the first of the outermost nodes has lost its owner, and is left out. */
void
moraine_raw_piece_assemble (const GArray *piece, MoraineAssembler *assembler)
{
  const Node *nodes = (const Node *) piece->data;
  guint32 children_left[MORAINE_MAX_DEPTH + 2] = { 0 };
  const Node *first = nodes;
  guint depth;

  if (piece->len < 2)
    return;
  for (const Node *node = nodes; node < nodes + piece->len; node++)
    if (node->indent < first->indent ||
        (node->indent == 0 && first->n_children == 0 && node->n_children > 0))
      first = node;

  depth = !moraine_assembler_names_root (first->label, first->length);
  moraine_assembler_set_piece (assembler, TRUE);
  moraine_assembler_add_lone_tree (assembler, depth > 0 ? MORAINE_UNKNOWN_BYTES : first->bytes,
                                   first->line);
  moraine_assembler_warn (assembler, first->line, TRUE,
                          g_strdup (_ ("this is only part of a tree; lines are missing from it")));
  if (depth > 0)
    add (assembler, 0,
         &(Node){ (char *) MORAINE_MISSING_ROOT, strlen (MORAINE_MISSING_ROOT),
                  MORAINE_UNKNOWN_BYTES, .line = first->line });
  for (const Node *node = first; node < nodes + piece->len && depth <= MORAINE_MAX_DEPTH; node++)
    {
      add (assembler, depth, node);
      children_left[depth]--;
      children_left[++depth] = node->n_children;
      while (depth > 1 && children_left[depth] == 0)
        depth--;
    }
}

void
moraine_raw_piece_leave_out (const GArray *piece, MoraineAssembler *assembler)
{
  g_autofree char *last = NULL;

  if (piece->len == 0)
    return;
  last = moraine_format_number (g_array_index (piece, Node, piece->len - 1).line);
  moraine_assembler_warn (
      assembler, g_array_index (piece, Node, 0).line, TRUE,
      g_strdup_printf (_ ("the lines from here to line %s are left out: they are the end of a tree "
                          "whose snapshot is not in the text"),
                       last));
}
