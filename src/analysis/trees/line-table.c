#include "analysis/trees/line-table.h"

#include "model/limits.h"
#include "model/maths.h"

#define NO_LINE (MORAINE_NONE - 1)

/* Gathers the lines of one snapshot. */
typedef struct
{
  MoraineVisitor visitor;
  MoraineCallPath *call_path;
  MoraineLineKind kind;
  GArray *lines;
  GArray *line_of;    /* by label: a position + 1, or NO_LINE */
  GHashTable *places; /* by what makes a line: a position + 1 */
  GArray *n_open;     /* by position: how often it is on the path at hand */
  guint64 counted;
  guint32 path[MORAINE_MAX_DEPTH + 1];           /* each open node's position, or NO_LINE */
  guint64 counted_before[MORAINE_MAX_DEPTH + 1]; /* when it was entered */
} Gatherer;

static guint32
add_line (Gatherer *self, guint32 label)
{
  MoraineSites *sites = &self->call_path->sites;
  g_auto (MoraineFrame) frame = { 0 };
  MoraineSourceLine line = { .label = label };
  char *place;
  guint known;

  moraine_frame_parse (&frame, moraine_strings_get (sites->strings, label));
  if ((line.line = moraine_frame_get_line (&frame)) == 0)
    return NO_LINE;
  line.function = moraine_sites_name (sites, label, MORAINE_GROUP_BY_FUNCTION);
  line.file = moraine_strings_intern (sites->strings, frame.file);
  line.is_foreign = moraine_code_is_foreign (moraine_sites_get_judged (sites, label, TRUE)->code);

  place = g_strdup_printf ("%u %u %u", line.file, line.line,
                           self->kind == MORAINE_LINES_OF_FUNCTIONS ? line.function : 0);
  if ((known = GPOINTER_TO_UINT (g_hash_table_lookup (self->places, place))) == 0)
    known = g_array_append_val (self->lines, line)->len;
  g_hash_table_insert (self->places, place, GUINT_TO_POINTER (known));
  g_array_set_size (self->n_open, self->lines->len);
  return known;
}

static gboolean
enter (MoraineVisitor *visitor, const MoraineNodeInfo *node)
{
  Gatherer *self = (Gatherer *) visitor;
  const MoraineStep *step;
  guint32 *known;

  if (node->bytes == 0 ||
      moraine_step_is_outside (step = moraine_call_path_enter (self->call_path, node)))
    return FALSE;

  if (step->label >= self->line_of->len)
    g_array_set_size (self->line_of, step->label + 1);
  known = &g_array_index (self->line_of, guint32, step->label);
  if (*known == 0)
    *known = node->depth > 0 ? add_line (self, step->label) : NO_LINE;
  self->path[node->depth] = *known != NO_LINE ? *known - 1 : NO_LINE;
  self->counted_before[node->depth] = self->counted;
  if (*known != NO_LINE)
    g_array_index (self->n_open, guint32, *known - 1)++;
  return TRUE;
}

static void
leave (MoraineVisitor *visitor, guint depth, guint64 rest)
{
  Gatherer *self = (Gatherer *) visitor;
  MoraineSourceLine *lines = (MoraineSourceLine *) self->lines->data;
  guint32 position = self->path[depth];
  MoraineOwner owner;

  if (rest > 0 && (owner = moraine_call_path_charge (self->call_path, depth)).name != MORAINE_NONE)
    {
      self->counted += rest;
      if (self->path[owner.depth] != NO_LINE)
        lines[self->path[owner.depth]].own[MORAINE_NOW] += rest;
    }
  if (position != NO_LINE && --g_array_index (self->n_open, guint32, position) == 0)
    lines[position].inclusive[MORAINE_NOW] += self->counted - self->counted_before[depth];
}

/* Each line's bytes are on the side MORAINE_NOW. */
static GArray *
gather (const MoraineTreeSpec *spec, MoraineLineKind kind, const MoraineMoment *moment,
        MoraineStrings *strings, GCancellable *cancellable, GError **error)
{
  g_autoptr (MoraineCallPath) call_path =
      moraine_tree_spec_new_call_path (spec, &moment->profile->run, strings);
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (MoraineSourceLine));
  g_autoptr (GArray) line_of = g_array_new (FALSE, TRUE, sizeof (guint32));
  g_autoptr (GArray) n_open = g_array_new (FALSE, TRUE, sizeof (guint32));
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree Gatherer *self = g_new0 (Gatherer, 1);

  self->visitor = (MoraineVisitor){ enter, leave, .skips_unnamed = TRUE };
  self->call_path = call_path;
  self->kind = kind;
  self->lines = lines;
  self->line_of = line_of;
  self->places = places;
  self->n_open = n_open;
  return moraine_profile_walk (moment->profile, moment->index, &self->visitor, cancellable, error)
             ? g_steal_pointer (&lines)
             : NULL;
}

static int
compare_functions (gconstpointer a, gconstpointer b)
{
  const MoraineSourceLine *first = a;
  const MoraineSourceLine *second = b;

  return first->function != second->function ? MORAINE_COMPARE (first->function, second->function)
                                             : MORAINE_COMPARE (first->line, second->line);
}

static guint
count_of_function (const GArray *lines, guint first, guint32 function)
{
  guint n = 0;

  while (first + n < lines->len &&
         g_array_index (lines, MoraineSourceLine, first + n).function == function)
    n++;
  return n;
}

static gboolean
have_same_gaps (const MoraineSourceLine *old, const MoraineSourceLine *new, guint n)
{
  for (guint i = 1; i < n; i++)
    if (old[i].line - old[0].line != new[i].line - new[0].line)
      return FALSE;
  return TRUE;
}

/* A function whose lines lie as far apart as before has the same ones. Of any other that both runs
 * have, or only the earlier, no line can be paired, and all get the number 0. */
static void
follow_moved_lines (GArray *old_lines, GArray *new_lines)
{
  g_array_sort (old_lines, compare_functions);
  g_array_sort (new_lines, compare_functions);
  for (guint i = 0, k = 0, n_old; i < old_lines->len; i += n_old)
    {
      MoraineSourceLine *old = &g_array_index (old_lines, MoraineSourceLine, i);
      MoraineSourceLine *new;
      guint n_new;
      gboolean is_sure;

      while (k < new_lines->len &&
             g_array_index (new_lines, MoraineSourceLine, k).function < old->function)
        k++;
      n_old = count_of_function (old_lines, i, old->function);
      n_new = count_of_function (new_lines, k, old->function);
      new = n_new > 0 ? &g_array_index (new_lines, MoraineSourceLine, k) : old;
      is_sure = n_old == n_new && have_same_gaps (old, new, n_old);
      for (guint j = 0; j < n_old; j++)
        {
          old[j].line = is_sure ? new[j].line : 0;
          old[j].file = new[is_sure ? j : 0].file;
        }
      for (guint j = 0; !is_sure && j < n_new; j++)
        new[j].line = 0;
    }
}

/* Leaves one row for each function whose lines have no number, with the bytes that it has in all.
 */
static gboolean
join_unpaired_lines (MoraineLineTable *self, const MoraineTreeSpec *spec,
                     const MoraineMoment *moment, const MoraineMoment *baseline,
                     GCancellable *cancellable, GError **error)
{
  g_autoptr (MoraineCallGraph) graph = NULL;
  g_autoptr (GHashTable) functions = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->lines->len; i++)
    {
      MoraineSourceLine *line = moraine_line_table_get (self, i);
      MoraineFunction *function = NULL;

      if (line->line > 0)
        continue;
      if (graph == NULL &&
          (graph = moraine_call_graph_new (spec, moment, baseline, cancellable, error)) == NULL)
        return FALSE;
      for (guint k = g_hash_table_size (functions); k < graph->functions->len; k++)
        g_hash_table_insert (functions,
                             (gpointer) moraine_strings_get (
                                 graph->strings, moraine_call_graph_get (graph, k)->name),
                             moraine_call_graph_get (graph, k));
      function =
          g_hash_table_lookup (functions, moraine_strings_get (self->strings, line->function));
      for (guint side = 0; function != NULL && side < MORAINE_N_SIDES; side++)
        {
          line->own[side] = function->own[side];
          line->inclusive[side] = function->inclusive[side];
          function->inclusive[side] = 0;
        }
    }
  return TRUE;
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const MoraineSourceLine *first = a;
  const MoraineSourceLine *second = b;

  return first->file != second->file ? MORAINE_COMPARE (first->file, second->file)
                                     : MORAINE_COMPARE (first->line, second->line);
}

static void
add_baseline (GArray *lines, const GArray *old_lines)
{
  guint n_new = lines->len;

  g_array_sort (lines, compare_places);
  for (guint i = 0; i < old_lines->len; i++)
    {
      const MoraineSourceLine *old = &g_array_index (old_lines, MoraineSourceLine, i);
      MoraineSourceLine *line = n_new > 0 && old->line > 0
                                    ? bsearch (old, lines->data, n_new, sizeof *old, compare_places)
                                    : NULL;

      if (line == NULL)
        {
          MoraineSourceLine gone = { old->function, old->file, old->label, old->line,
                                     old->is_foreign };

          g_array_append_val (lines, gone);
          line = &g_array_index (lines, MoraineSourceLine, lines->len - 1);
        }
      line->own[MORAINE_BEFORE] += old->own[MORAINE_NOW];
      line->inclusive[MORAINE_BEFORE] += old->inclusive[MORAINE_NOW];
    }
}

static guint64
get_weight (const guint64 *bytes)
{
  return MAX (bytes[MORAINE_NOW], bytes[MORAINE_BEFORE]) -
         MIN (bytes[MORAINE_NOW], bytes[MORAINE_BEFORE]);
}

static int
compare_weights (gconstpointer a, gconstpointer b)
{
  const MoraineSourceLine *first = a;
  const MoraineSourceLine *second = b;
  int order = MORAINE_COMPARE (get_weight (second->own), get_weight (first->own));

  return order != 0
             ? order
             : MORAINE_COMPARE (get_weight (second->inclusive), get_weight (first->inclusive));
}

static void
drop_empty_lines (GArray *lines)
{
  MoraineSourceLine *all = (MoraineSourceLine *) lines->data;
  guint n_kept = 0;

  for (guint i = 0; i < lines->len; i++)
    if (all[i].inclusive[MORAINE_NOW] > 0 || all[i].inclusive[MORAINE_BEFORE] > 0)
      all[n_kept++] = all[i];
  g_array_set_size (lines, n_kept);
}

MoraineLineTable *
moraine_line_table_new (const MoraineTreeSpec *spec, MoraineLineKind kind,
                        const MoraineMoment *moment, const MoraineMoment *baseline,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr (MoraineLineTable) self = g_new0 (MoraineLineTable, 1);
  g_autoptr (GArray) old_lines = NULL;
  MoraineTreeSpec settled = *spec;

  moraine_tree_spec_set_baseline (&settled, moment, baseline);
  self->strings = moraine_strings_new ();
  self->is_comparison = baseline != NULL;
  if ((self->lines = gather (&settled, kind, moment, self->strings, cancellable, error)) == NULL ||
      (baseline != NULL &&
       (old_lines = gather (&settled, kind, baseline, self->strings, cancellable, error)) == NULL))
    return NULL;

  if (old_lines != NULL && settled.across_runs)
    follow_moved_lines (old_lines, self->lines);
  if (old_lines != NULL)
    add_baseline (self->lines, old_lines);
  if (!join_unpaired_lines (self, spec, moment, baseline, cancellable, error))
    return NULL;
  drop_empty_lines (self->lines);
  g_array_sort (self->lines, compare_weights);
  return g_steal_pointer (&self);
}

void
moraine_line_table_free (MoraineLineTable *self)
{
  moraine_strings_unref (self->strings);
  g_clear_pointer (&self->lines, g_array_unref);
  g_free (self);
}
