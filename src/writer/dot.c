#include "writer/dot.h"

#include "analysis/owners/name.h"

#define NAME_ROOM 60

/* Graphviz refuses very long strings, and a box could not show one. */
#define MAX_NAME 200
#define MAX_PEN_WIDTH 6

static char *
quote_name (const char *name)
{
  g_autofree char *shortened = moraine_name_display (name, NAME_ROOM);
  g_autofree char *cut =
      g_utf8_substring (shortened, 0, MIN (g_utf8_strlen (shortened, -1), MAX_NAME));
  GString *text = g_string_new (cut);

  g_string_replace (text, "\\", "\\\\", 0);
  g_string_replace (text, "\"", "\\\"", 0);
  g_string_replace (text, "&", "&amp;", 0);
  return g_string_free (text, FALSE);
}

static void
write_function (MoraineOutput *output, const MoraineCallGraph *graph, guint index)
{
  const MoraineFunction *function = moraine_call_graph_get (graph, index);
  g_autofree char *name = quote_name (moraine_strings_get (graph->strings, function->name));
  g_autofree char *size = moraine_format_amount (graph->measure, function->inclusive[MORAINE_NOW]);
  g_autofree char *share = moraine_format_share (function->inclusive[MORAINE_NOW], graph->heap);

  moraine_output_line (
      output, "  f%u [label=\"%s\\n%s (%s)\"%s];", index, name, size, share,
      function->own[MORAINE_NOW] > 0 ? ", style=\"rounded,filled\", fillcolor=\"#cfe2fa\"" : "");
}

void
moraine_dot_write (MoraineOutput *output, const MoraineCallGraph *graph, double threshold)
{
  g_autofree gboolean *shown = g_new0 (gboolean, graph->functions->len + 1);

  moraine_output_line (output, "digraph massif {\n  node [shape=box, style=rounded, "
                               "fontname=Sans];\n  edge [fontname=Sans];");
  for (guint i = 0; i < graph->functions->len; i++)
    {
      shown[i] = (double) moraine_call_graph_get (graph, i)->inclusive[MORAINE_NOW] >=
                 threshold * (double) graph->heap / 100;
      if (shown[i])
        write_function (output, graph, i);
    }

  for (guint i = 0; i < graph->calls->len; i++)
    {
      const MoraineCall *call = &g_array_index (graph->calls, MoraineCall, i);
      g_autofree char *size = moraine_format_amount (graph->measure, call->bytes[MORAINE_NOW]);
      int width = 1 + (int) ((MAX_PEN_WIDTH - 1) * (double) call->bytes[MORAINE_NOW] /
                             (double) graph->heap);

      if (shown[call->caller] && shown[call->callee])
        moraine_output_line (output, "  f%u -> f%u [label=\" %s\", penwidth=%d];", call->caller,
                             call->callee, size, width);
    }
  moraine_output_line (output, "}");
}
