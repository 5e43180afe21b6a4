#include "app/state/result-kinds.h"

#include "analysis/advice.h"
#include "analysis/call-graph.h"
#include "analysis/growth.h"
#include "analysis/series.h"

static gboolean
has_trees (const MoraineQuery *query)
{
  return moraine_query_get_timeline (query)->n_trees > 0;
}

/* For what is read from the selected snapshot, and from the baseline. */
static char *
make_moment_key (const MoraineQuery *query, int variant, const char *search)
{
  const MoraineMoment *baseline = moraine_query_get_baseline (query);

  if (!has_trees (query))
    return NULL;
  return g_strdup_printf ("%u %u %u %d %s", moraine_query_get_moment (query).index,
                          baseline != NULL ? query->baseline_version : 0,
                          baseline != NULL ? baseline->index : MORAINE_NONE, variant,
                          search != NULL ? search : "");
}

static char *
make_tree_key (const MoraineQuery *query)
{
  return make_moment_key (query, query->tree_kind, query->search);
}

static gpointer
read_tree (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  MoraineTreeSpec spec = moraine_query_get_tree_spec (query);
  MoraineMoment moment = moraine_query_get_moment (query);

  return moraine_tree_spec_build (&spec, &moment, moraine_query_get_baseline (query), cancellable,
                                  error);
}

static char *
make_changes_key (const MoraineQuery *query)
{
  return moraine_query_get_baseline (query) != NULL && !moraine_query_shows_all_owners (query)
             ? make_moment_key (query, 0, NULL)
             : NULL;
}

static gpointer
read_changes (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  MoraineQuery all_owners = *query;

  all_owners.tree_kind = MORAINE_TREE_OWNERS;
  all_owners.search = NULL;
  return read_tree (&all_owners, cancellable, error);
}

static char *
make_graph_key (const MoraineQuery *query)
{
  return query->needs & MORAINE_NEEDS_GRAPH ? make_moment_key (query, 0, query->search) : NULL;
}

static gpointer
read_graph (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  MoraineTreeSpec spec = moraine_query_get_tree_spec (query);
  MoraineMoment moment = moraine_query_get_moment (query);

  return moraine_call_graph_new (&spec, &moment, moraine_query_get_baseline (query), cancellable,
                                 error);
}

static char *
make_matches_key (const MoraineQuery *query)
{
  return has_trees (query) ? g_strdup (query->search) : NULL;
}

static gpointer
read_matches (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  return moraine_series_search (query->analysis->profile, query->analysis->rules, query->search,
                                &(MoraineReadOptions){ .cancellable = cancellable }, error);
}

/* A band is its own history, and a row that the search has taken away has none. */
static gboolean
wants_history (const MoraineQuery *query)
{
  const MoraineSelection *selection = &query->selection;
  const MoraineBands *bands = query->analysis->bands;
  guint band = moraine_bands_find (bands, selection->owner);

  if (!has_trees (query) || selection->function == NULL)
    return FALSE;
  if (selection->kind != MORAINE_SELECTED_ROW)
    return selection->owner == NULL;
  if (query->search != NULL && selection->node == MORAINE_NONE)
    return FALSE;
  return query->tree_kind != MORAINE_TREE_OWNERS || selection->path[1] != NULL ||
         band == MORAINE_NONE || bands->bands[band].kind == MORAINE_BAND_OTHER;
}

static char *
make_history_key (const MoraineQuery *query)
{
  const MoraineSelection *selection = &query->selection;
  MoraineTreeSpec spec = moraine_query_get_tree_spec (query);
  const char *search = query->search != NULL ? query->search : "";
  g_autofree char *path = NULL;

  if (!wants_history (query))
    return NULL;
  if (selection->path == NULL)
    return g_strdup_printf ("function %d %s\n%s", spec.across_runs, search, selection->function);

  path = g_strjoinv ("\n", selection->path);
  return g_strdup_printf ("%d %d %d %s\n%s", spec.kind, spec.comparing, spec.across_runs, search,
                          path);
}

static gpointer
read_history (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  const MoraineSelection *selection = &query->selection;
  MoraineProfile *profile = query->analysis->profile;
  MoraineTreeSpec spec = moraine_query_get_tree_spec (query);
  MoraineReadOptions options = { .cancellable = cancellable };

  if (selection->path == NULL)
    return moraine_series_function (profile, &spec, selection->function, &options, error);
  return moraine_series_history (profile, &spec, (const char *const *) selection->path, &options,
                                 error);
}

static char *
make_constant_key (const MoraineQuery *query)
{
  return g_strdup ("");
}

static gpointer
read_advice (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  return moraine_advice_find (query->analysis, cancellable, error);
}

static gpointer
read_growth (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  return moraine_growth_find (query->analysis);
}

const MoraineResultKind moraine_result_kinds[] = {
  [MORAINE_RESULT_TREE] = { make_tree_key, read_tree, (GDestroyNotify) moraine_tree_unref, TRUE },
  [MORAINE_RESULT_CHANGES] = { make_changes_key, read_changes,
                               (GDestroyNotify) moraine_tree_unref },
  [MORAINE_RESULT_GRAPH] = { make_graph_key, read_graph, (GDestroyNotify) moraine_call_graph_unref,
                             TRUE },
  [MORAINE_RESULT_MATCHES] = { make_matches_key, read_matches,
                               (GDestroyNotify) moraine_series_unref },
  [MORAINE_RESULT_HISTORY] = { make_history_key, read_history,
                               (GDestroyNotify) moraine_series_unref },
  [MORAINE_RESULT_ADVICE] = { make_constant_key, read_advice, (GDestroyNotify) g_strfreev },
  [MORAINE_RESULT_GROWTH] = { make_constant_key, read_growth, (GDestroyNotify) g_array_unref },
};
