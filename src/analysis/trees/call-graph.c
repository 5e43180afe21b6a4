#include "analysis/trees/call-graph.h"

#include "model/limits.h"
#include "model/maths.h"

/* How much had been counted when an open node was entered, and what the node stands for. */
typedef struct
{
  guint64 counted;
  guint32 function; /* MORAINE_NONE for the root and threshold rows */
  guint32 call;
} Level;

typedef struct
{
  MoraineVisitor visitor;
  MoraineCallGraph *graph;
  MoraineCallPath *call_path;
  guint side;
  guint64 counted;
  GArray *function_of;    /* by name: an index + 1 */
  GHashTable *call_of;    /* by caller and callee: an index + 1 */
  GArray *open_functions; /* how often each is on the path at hand */
  GArray *open_calls;
  Level levels[MORAINE_MAX_DEPTH + 1];
} Gatherer;

static guint32 *
get_counter (GArray *counters, guint index)
{
  if (index >= counters->len)
    g_array_set_size (counters, index + 1);
  return &g_array_index (counters, guint32, index);
}

static guint32
find_function (Gatherer *self, guint32 label)
{
  MoraineFunction function = { .name = moraine_sites_name (&self->call_path->sites, label,
                                                           MORAINE_GROUP_BY_FUNCTION),
                               .label = label };
  guint32 *known = get_counter (self->function_of, function.name);

  if (*known == 0)
    {
      function.is_foreign = moraine_code_is_foreign (
          moraine_sites_get_judged (&self->call_path->sites, label, TRUE)->code);
      *known = g_array_append_val (self->graph->functions, function)->len;
    }
  return *known - 1;
}

static guint32
find_call (Gatherer *self, guint32 caller, guint32 callee)
{
  guint64 key = (guint64) caller << 32 | callee;
  guint known = GPOINTER_TO_UINT (g_hash_table_lookup (self->call_of, &key));

  if (known == 0)
    {
      MoraineCall call = { .caller = caller, .callee = callee };

      known = g_array_append_val (self->graph->calls, call)->len;
      g_hash_table_insert (self->call_of, g_memdup2 (&key, sizeof key), GUINT_TO_POINTER (known));
    }
  return known - 1;
}

static guint
hash_call (gconstpointer key)
{
  return moraine_maths_scatter (*(const guint64 *) key) >> 32;
}

static gboolean
enter (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  Gatherer *self = (Gatherer *) visitor;
  Level *level = &self->levels[node->depth];
  const MoraineStep *step;

  if (node->bytes == 0)
    return FALSE;
  step = moraine_call_path_enter (self->call_path, node);
  if (moraine_step_is_outside (step))
    return FALSE;
  *level = (Level){ self->counted, MORAINE_NONE, MORAINE_NONE };
  self->graph->hides[self->side] |= step->below_threshold;
  if (node->depth == 0 || step->below_threshold)
    return TRUE;

  level->function = find_function (self, step->label);
  ++*get_counter (self->open_functions, level->function);
  if (level[-1].function != MORAINE_NONE)
    {
      level->call = find_call (self, level->function, level[-1].function);
      ++*get_counter (self->open_calls, level->call);
    }
  return TRUE;
}

static void
leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  Gatherer *self = (Gatherer *) visitor;
  const Level *level = &self->levels[depth];
  MoraineOwner owner;

  if (rest > 0 && (owner = moraine_call_path_charge (self->call_path, depth)).name != MORAINE_NONE)
    {
      guint32 function = self->levels[owner.depth].function;

      self->counted += rest;
      if (function != MORAINE_NONE)
        moraine_call_graph_get (self->graph, function)->own[self->side] += rest;
    }

  if (level->function != MORAINE_NONE &&
      --*get_counter (self->open_functions, level->function) == 0)
    moraine_call_graph_get (self->graph, level->function)->inclusive[self->side] +=
        self->counted - level->counted;
  if (level->call != MORAINE_NONE && --*get_counter (self->open_calls, level->call) == 0)
    g_array_index (self->graph->calls, MoraineCall, level->call).bytes[self->side] +=
        self->counted - level->counted;
}

static gboolean
gather (Gatherer *self, const MoraineTreeSpec *spec, const MoraineMoment *moment,
        GCancellable *cancellable, GError **error)
{
  g_autoptr (MoraineCallPath) call_path =
      moraine_tree_spec_new_call_path (spec, &moment->profile->run, self->graph->strings);

  self->call_path = call_path;
  return moraine_profile_walk (moment->profile, moment->index, &self->visitor, cancellable, error);
}

MoraineCallGraph *
moraine_call_graph_new (const MoraineTreeSpec *spec, const MoraineMoment *moment,
                        const MoraineMoment *baseline, GCancellable *cancellable, GError **error)
{
  g_autoptr (MoraineCallGraph) self = g_atomic_rc_box_new0 (MoraineCallGraph);
  g_autoptr (GArray) function_of = g_array_new (FALSE, TRUE, sizeof (guint32));
  g_autoptr (GArray) open_functions = g_array_new (FALSE, TRUE, sizeof (guint32));
  g_autoptr (GArray) open_calls = g_array_new (FALSE, TRUE, sizeof (guint32));
  g_autoptr (GHashTable) call_of = g_hash_table_new_full (hash_call, g_int64_equal, g_free, NULL);
  g_autofree Gatherer *gatherer = g_new0 (Gatherer, 1);
  MoraineTreeSpec settled = *spec;

  moraine_tree_spec_set_baseline (&settled, moment, baseline);
  self->strings = moraine_strings_new ();
  self->functions = g_array_new (FALSE, FALSE, sizeof (MoraineFunction));
  self->calls = g_array_new (FALSE, FALSE, sizeof (MoraineCall));
  self->heap = moraine_moment_get_snapshot (moment)->heap;
  self->measure = moment->profile->timeline->measure;
  self->is_comparison = baseline != NULL;

  gatherer->visitor = (MoraineVisitor){ .enter = enter, .leave = leave };
  gatherer->graph = self;
  gatherer->function_of = function_of;
  gatherer->call_of = call_of;
  gatherer->open_functions = open_functions;
  gatherer->open_calls = open_calls;
  if (!gather (gatherer, &settled, moment, cancellable, error))
    return NULL;
  gatherer->side = MORAINE_BEFORE;
  if (baseline != NULL && !gather (gatherer, &settled, baseline, cancellable, error))
    return NULL;
  return g_steal_pointer (&self);
}

gboolean
moraine_call_graph_is_uncertain (const MoraineCallGraph *self, const guint64 *bytes)
{
  guint lesser = bytes[MORAINE_NOW] < bytes[MORAINE_BEFORE] ? MORAINE_NOW : MORAINE_BEFORE;

  return bytes[MORAINE_NOW] != bytes[MORAINE_BEFORE] && bytes[lesser] == 0 && self->hides[lesser];
}

static void
clear (gpointer data)
{
  MoraineCallGraph *self = data;

  moraine_strings_unref (self->strings);
  g_array_unref (self->functions);
  g_array_unref (self->calls);
}

MORAINE_DEFINE_REFERENCES (MoraineCallGraph, moraine_call_graph, clear)
