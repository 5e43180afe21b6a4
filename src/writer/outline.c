#include "writer/outline.h"

#include "analysis/owners/name.h"
#include "writer/tables.h"

/* Deeper levels are told by their number, so that a line's length does not grow with depth. */
#define MAX_INDENT 64

static char *
join_caption (const MoraineCaption *caption)
{
  return *caption->location != '\0'
             ? g_strdup_printf ("%s (%s)", caption->function, caption->location)
             : g_strdup (caption->function);
}

char *
moraine_outline_describe (const MoraineTree *tree, guint node)
{
  g_auto (MoraineCaption) caption = { 0 };
  g_autofree char *size =
      tree->is_comparison
          ? moraine_format_change_exact (tree->measure, moraine_node_change (&tree->nodes[node]))
          : moraine_format_amount_exact (tree->measure, tree->nodes[node].bytes);
  g_autofree char *text = NULL;

  moraine_caption_init (&caption, tree, node, MORAINE_WHOLE_NAME);
  text = join_caption (&caption);
  return g_strconcat (size, "  ", text, NULL);
}

static void
write_node (MoraineDocument *document, const MoraineTree *tree, guint index, guint depth,
            gboolean verbatim, guint room)
{
  const MoraineNode *node = &tree->nodes[index];
  g_auto (MoraineCaption) caption = { 0 };
  g_autofree char *share = NULL;
  g_autofree char *line = NULL;

  moraine_caption_init (&caption, tree, index,
                        moraine_document_is_for_people (document) ? room : MORAINE_EXACT_NAME);
  if (moraine_document_is_for_people (document))
    {
      g_autofree char *text = join_caption (&caption);
      g_autofree char *level =
          depth > MAX_INDENT ? g_strdup_printf ("[%u] ", depth) : g_strdup ("");

      share = tree->is_comparison
                  ? moraine_format_change (tree->measure, moraine_node_change (node))
                  : moraine_format_share (node->bytes, tree->total);
      line = g_strdup_printf ("%*s%s%s", 2 * (int) MIN (depth, MAX_INDENT), "", level, text);
    }
  moraine_document_row (document, (MoraineCell[]){
                                      { depth, NULL },
                                      { (gint64) node->bytes, NULL },
                                      { .text = share },
                                      { .text = line },
                                      { .text = verbatim ? moraine_tree_get_label (tree, index)
                                                         : moraine_tree_get_name (tree, index) },
                                      { .text = caption.function },
                                      { .text = caption.location },
                                  });
}

void
moraine_outline_write (MoraineDocument *document, const MoraineTree *tree, guint top,
                       double threshold, gboolean verbatim, guint room)
{
  const MoraineColumn columns[] = {
    { "depth", NULL, MORAINE_CELL_NUMBER, 0 },
    { moraine_document_get_key (document, "bytes"), moraine_document_get_title (document),
      MORAINE_CELL_BYTES, MORAINE_BYTES_WIDTH },
    { NULL, tree->is_comparison ? _ ("Change") : _ ("Share"), MORAINE_CELL_TEXT,
      tree->is_comparison ? 11 : 6 },
    { NULL, _ ("Function"), MORAINE_CELL_NAME, 0 },
    { "label", NULL, MORAINE_CELL_NAME, 0 },
    { "function", NULL, MORAINE_CELL_NAME, 0 },
    { "location", NULL, MORAINE_CELL_NAME, 0 },
  };
  MoraineSheet table = { "nodes", columns, G_N_ELEMENTS (columns), .is_main = TRUE };
  const MoraineNode *nodes = tree->nodes;
  double least = threshold * (double) nodes[0].bytes / 100;

  moraine_document_begin_table (document, &table);
  for (guint node = top; node < nodes[top].end;)
    if (node == top || (double) nodes[node].bytes >= least)
      {
        write_node (document, tree, node, nodes[node].depth - nodes[top].depth, verbatim, room);
        node++;
      }
    else
      {
        node = nodes[node].end;
      }
  moraine_document_end_table (document);
}
