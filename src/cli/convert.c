#include "cli/arguments.h"
#include "cli/command.h"
#include "cli/destination.h"
#include "writer/dot.h"
#include "writer/folded.h"
#include "writer/massif.h"

typedef enum
{
  TO_MASSIF,
  TO_FOLDED,
  TO_DOT
} Target;

typedef struct
{
  Target target;
  MoraineRules *rules;
  MoraineMoment moment; /* for Massif text, its index may be MORAINE_NONE */
  double threshold;
} Conversion;

static gboolean
convert (MoraineOutput *output, gconstpointer data, GError **error)
{
  const Conversion *conversion = data;
  MoraineTreeSpec spec = { .kind = MORAINE_TREE_TOP_DOWN, .rules = conversion->rules };

  if (conversion->target == TO_FOLDED)
    {
      g_autoptr (MoraineTree) tree =
          moraine_derived_tree_new (&spec, &conversion->moment, NULL, output->cancellable, error);

      if (tree != NULL)
        moraine_folded_write (output, tree);
      return tree != NULL;
    }
  if (conversion->target == TO_DOT)
    {
      g_autoptr (MoraineCallGraph) graph =
          moraine_call_graph_new (&spec, &conversion->moment, NULL, output->cancellable, error);

      if (graph != NULL)
        moraine_dot_write (output, graph, conversion->threshold);
      return graph != NULL;
    }
  return moraine_massif_write (output, conversion->moment.profile, conversion->moment.index, error);
}

static gboolean
run (MoraineInvocation *invocation, GError **error)
{
  g_autofree char *target = NULL;
  g_autofree char *snapshot = NULL;
  g_autofree char *percent = NULL;
  g_autofree char *path = NULL;
  const GOptionEntry entries[] = {
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &target, N_ ("The format to write"), "massif|folded|dot" },
    { "snapshot", 0, 0, G_OPTION_ARG_FILENAME, &snapshot,
      N_ ("Which one (default: all for massif, else peak)"), "SNAPSHOT" },
    { "threshold", 0, 0, G_OPTION_ARG_FILENAME, &percent,
      N_ ("For dot, leave out functions with a smaller share (default: 0.5)"), "PERCENT" },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path,
      N_ ("The file to write (default: standard output)"), "OUT" },
    G_OPTION_ENTRY_NULL,
  };
  Conversion conversion = { .moment.index = MORAINE_NONE, .threshold = 0.5 };
  g_autoptr (MoraineProfile) profile = NULL;

  if (!moraine_invocation_parse (invocation, entries, error) ||
      !moraine_arguments_read_choice ("--to", target != NULL ? target : "",
                                      (const char *[]){ "massif", "folded", "dot", NULL },
                                      &conversion.target, error) ||
      !moraine_arguments_read_percent ("--threshold", percent, 100, &conversion.threshold, error))
    return FALSE;

  conversion.rules = invocation->rules;
  conversion.moment.profile = profile =
      moraine_invocation_open (invocation, invocation->files[0], error);
  if (profile == NULL ||
      ((snapshot != NULL || conversion.target != TO_MASSIF) &&
       !moraine_arguments_read_snapshot (snapshot, "peak", conversion.target != TO_MASSIF,
                                         &conversion.moment, error)))
    return FALSE;

  return moraine_destination_write (
      path != NULL ? path : "-", &invocation->output,
      (MoraineFileContents){ .inputs = { profile }, convert, &conversion }, error);
}

const MoraineCommand moraine_convert_command = {
  "convert",
  N_ ("Write a raw Massif profile, folded stacks or a Graphviz call graph"),
  "report.txt --to=massif -o massif.out",
  MORAINE_TAKES_OWNERS | MORAINE_IGNORES_LOCALE | MORAINE_CHECKS_ALL | MORAINE_TAKES_MEASURE,
  run,
};
