#include "writer/folded.h"

void
moraine_folded_write (MoraineOutput *output, const MoraineTree *tree)
{
  const MoraineNode *nodes = tree->nodes;
  g_autoptr (GString) stack = g_string_new (NULL);
  g_autoptr (GArray) lengths =
      g_array_new (FALSE, TRUE, sizeof (gsize)); /* of the stack, by depth */

  for (guint node = 1; node < tree->n_nodes; node++)
    {
      /* A semicolon, as in Rust's [u8; 4], would end the frame. */
      g_autofree char *name =
          g_strdelimit (g_strdup (moraine_tree_get_name (tree, node)), ";", ',');
      guint64 rest = nodes[node].bytes;

      g_array_set_size (lengths, nodes[node].depth + 1);
      g_string_truncate (stack, g_array_index (lengths, gsize, nodes[node].depth - 1));
      g_string_append_printf (stack, "%s%s", nodes[node].depth > 1 ? ";" : "", name);
      g_array_index (lengths, gsize, nodes[node].depth) = stack->len;

      for (guint child = node + 1; child < nodes[node].end; child = nodes[child].end)
        rest -= nodes[child].bytes;
      if (rest > 0)
        moraine_output_line (output, "%s %" G_GUINT64_FORMAT, stack->str, rest);
    }
}
