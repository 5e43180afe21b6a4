#include "app/state/query/result-kinds.h"

#include "analysis/bands/series.h"
#include "analysis/findings/advice.h"
#include "analysis/findings/growth.h"
#include "analysis/findings/left.h"
#include "analysis/findings/offer.h"
#include "analysis/findings/outcome.h"
#include "analysis/trees/call-graph.h"
#include "analysis/trees/line-table.h"
#include "app/state/query/source-text.h"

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
  MoraineMoment moment = moraine_query_get_moment (query);

  if (!has_trees (query))
    return NULL;
  return g_strdup_printf (
      "%" G_GUINT64_FORMAT " %u %" G_GUINT64_FORMAT " %d %s",
      moraine_moment_get_snapshot (&moment)->number, baseline != NULL ? query->baseline_version : 0,
      baseline != NULL ? moraine_moment_get_snapshot (baseline)->number : G_MAXUINT64, variant,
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

  return moraine_derived_tree_new (&spec, &moment, moraine_query_get_baseline (query), cancellable,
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

static MoraineProfile *
get_profile_for_pass (const MoraineQuery *query)
{
  return query->thin_profile != NULL ? query->thin_profile : query->analysis->profile;
}

static char *
make_matches_key (const MoraineQuery *query)
{
  return has_trees (query) ? g_strdup (query->search) : NULL;
}

static gpointer
read_matches (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  return moraine_series_search (get_profile_for_pass (query), query->analysis->rules, query->search,
                                &(MoraineReadOptions){ .cancellable = cancellable }, error);
}

/* A band is its own history, and a row that the search has taken away has none. */
static gboolean
wants_history (const MoraineQuery *query)
{
  const MoraineSelection *selection = &query->selection;
  const MoraineBands *bands = query->bands;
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

  if (selection->line != NULL)
    return g_strdup_printf ("line %s\n%s", search, selection->line);
  if (!wants_history (query))
    return NULL;
  if (selection->path == NULL)
    return g_strdup_printf ("function %d %s\n%s", spec.across_runs, search, selection->function);

  path = g_strjoinv ("\n", selection->path);
  return g_strdup_printf ("%d %d %d %s\n%s", spec.kind, spec.comparing, spec.across_runs, search,
                          path);
}

static gpointer
read_history_of (MoraineProfile *profile, const MoraineQuery *query, GCancellable *cancellable,
                 GError **error)
{
  const MoraineSelection *selection = &query->selection;
  MoraineTreeSpec spec = moraine_query_get_tree_spec (query);
  MoraineReadOptions options = { .cancellable = cancellable };

  if (selection->line != NULL)
    return moraine_series_frames (
        profile, &spec, &(MoraineFrameFilter){ .location = selection->line }, &options, error);
  if (selection->path == NULL)
    return moraine_series_frames (
        profile, &spec, &(MoraineFrameFilter){ .function = selection->function }, &options, error);
  return moraine_series_history (profile, &spec, (const char *const *) selection->path, &options,
                                 error);
}

static gpointer
read_history (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  return read_history_of (get_profile_for_pass (query), query, cancellable, error);
}

static gboolean
is_whole (const MoraineQuery *query)
{
  return moraine_query_get_timeline (query)->coverage == MORAINE_TIMELINE_WHOLE;
}

/* Nothing is concluded about a run until all of it has been read. */
static char *
make_finding_key (const MoraineQuery *query)
{
  return is_whole (query) ? g_strdup ("") : NULL;
}

static gpointer
read_advice (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  return moraine_advice_find (query->analysis, cancellable, error);
}

static char *
make_range_key (const MoraineQuery *query)
{
  return is_whole (query) && moraine_query_is_zoomed (query)
             ? g_strdup_printf ("%a %a", query->range.from, query->range.to)
             : make_finding_key (query);
}

static gpointer
read_growth (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  g_autoptr (MoraineAnalysis) part = moraine_query_is_zoomed (query)
                                         ? moraine_analysis_crop (query->analysis, query->range)
                                         : NULL;

  return moraine_growth_find (part != NULL ? part : query->analysis);
}

static gpointer
read_offer (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  return moraine_offer_find (query->analysis, cancellable, error);
}

static char *
make_left_key (const MoraineQuery *query)
{
  return query->analysis->profile->run.end == MORAINE_END_EXIT ? make_finding_key (query) : NULL;
}

static gpointer
read_left (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  return moraine_left_measure (query->analysis->profile, query->analysis->rules, NULL);
}

static char *
make_sizes_key (const MoraineQuery *query)
{
  const MoraineSelection *selection = &query->selection;
  g_autofree char *tree = make_tree_key (query);
  g_autofree char *path =
      selection->path != NULL ? g_strjoinv ("\n", selection->path) : g_strdup ("");

  return query->analysis->profile->run.has_counts &&
                 !moraine_measure_accumulates (moraine_query_get_measure (query)) &&
                 (selection->line != NULL || selection->function != NULL)
             ? g_strjoin ("\t", tree, path,
                          selection->line != NULL ? selection->line : selection->function, NULL)
             : NULL;
}

static gpointer
read_sizes (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  const MoraineSelection *selection = &query->selection;
  MoraineTreeSpec spec = moraine_query_get_tree_spec (query);
  MoraineMoment moment = moraine_query_get_moment (query);
  MoraineFrameFilter filter = { selection->line == NULL ? selection->function : NULL,
                                .location = selection->line };

  return moraine_series_list_sizes (
      &moment, &spec, selection->line == NULL ? (const char *const *) selection->path : NULL,
      &filter);
}

static char *
join (GStrv names)
{
  return names != NULL ? g_strjoinv ("\n", names) : g_strdup ("");
}

static char *
make_bands_key (const MoraineQuery *query)
{
  g_autofree char *only = join (query->only);
  g_autofree char *hidden = join (query->hidden);
  gboolean hides_runtime = moraine_query_get_hidden_runtime (query) > 0;

  if (!moraine_query_is_zoomed (query) && !moraine_query_hides_bands (query) &&
      query->coloured == NULL && query->other_run == NULL && !hides_runtime)
    return NULL;
  return g_strdup_printf ("%a %a %d %s\t%s", query->range.from, query->range.to, hides_runtime,
                          only, hidden);
}

static gpointer
read_bands (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  return moraine_query_choose_bands (query);
}

static gboolean
has_whole_other_run (const MoraineQuery *query)
{
  return moraine_query_get_like_run (query) != NULL &&
         query->other_run->profile->timeline->coverage == MORAINE_TIMELINE_WHOLE;
}

static char *
make_outcome_key (const MoraineQuery *query)
{
  return has_whole_other_run (query) && is_whole (query) && !query->is_live
             ? g_strdup_printf ("%u %a %a", query->baseline_version, query->range.from,
                                query->range.to)
             : NULL;
}

static gpointer
read_outcome (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  if (moraine_query_is_zoomed (query))
    return moraine_outcome_new_for_ranges (query->other_run, moraine_query_get_range_before (query),
                                           query->analysis, query->range);
  return moraine_outcome_new (query->other_run, query->analysis);
}

/* Takes @key. */
static char *
make_key_before (const MoraineQuery *query, char *key)
{
  g_autofree char *own = key;

  return own != NULL && has_whole_other_run (query) &&
                 query->other_run->profile->timeline->n_trees > 0
             ? g_strdup_printf ("%u %s", query->baseline_version, own)
             : NULL;
}

static char *
make_matches_before_key (const MoraineQuery *query)
{
  return make_key_before (query, make_matches_key (query));
}

static gpointer
read_matches_before (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  return moraine_series_search (query->other_run->profile, query->analysis->rules, query->search,
                                &(MoraineReadOptions){ .cancellable = cancellable }, error);
}

/* A line may have had another number. */
static char *
make_history_before_key (const MoraineQuery *query)
{
  return query->selection.line == NULL ? make_key_before (query, make_history_key (query)) : NULL;
}

static gpointer
read_history_before (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  return read_history_of (query->other_run->profile, query, cancellable, error);
}

static char *
make_lines_key (const MoraineQuery *query)
{
  return query->source_name != NULL ? make_moment_key (query, 0, query->search) : NULL;
}

static gpointer
read_lines (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  MoraineTreeSpec spec = moraine_query_get_tree_spec (query);
  MoraineMoment moment = moraine_query_get_moment (query);

  return moraine_line_table_new (&spec, MORAINE_LINES_OF_FILES, &moment,
                                 moraine_query_get_baseline (query), cancellable, error);
}

static char *
make_source_key (const MoraineQuery *query)
{
  g_autofree char *folders = join (query->source_folders);
  g_autofree char *chosen = join (query->chosen_sources);

  return query->source_name != NULL ? g_strjoin ("\t", query->source_name, folders, chosen, NULL)
                                    : NULL;
}

static gpointer
read_source (const MoraineQuery *query, GCancellable *cancellable, GError **error)
{
  return moraine_source_text_read (query, query->source_name, cancellable);
}

const MoraineResultKind moraine_result_kinds[] = {
  [MORAINE_RESULT_TREE] = { MORAINE_CHANGED_TREE, make_tree_key, read_tree,
                            (GDestroyNotify) moraine_tree_unref, TRUE, .is_of_one_tree = TRUE },
  [MORAINE_RESULT_CHANGES] = { MORAINE_CHANGED_FINDINGS, make_changes_key, read_changes,
                               (GDestroyNotify) moraine_tree_unref, .is_of_one_tree = TRUE },
  [MORAINE_RESULT_GRAPH] = { MORAINE_CHANGED_GRAPH, make_graph_key, read_graph,
                             (GDestroyNotify) moraine_call_graph_unref, TRUE,
                             .is_of_one_tree = TRUE },
  [MORAINE_RESULT_MATCHES] = { MORAINE_CHANGED_SERIES, make_matches_key, read_matches,
                               (GDestroyNotify) moraine_series_unref, .is_pass = TRUE },
  [MORAINE_RESULT_HISTORY] = { MORAINE_CHANGED_SERIES, make_history_key, read_history,
                               (GDestroyNotify) moraine_series_unref, .is_pass = TRUE },
  [MORAINE_RESULT_ADVICE] = { MORAINE_CHANGED_FINDINGS, make_finding_key, read_advice,
                              (GDestroyNotify) g_strfreev, .follows_tree = TRUE },
  [MORAINE_RESULT_GROWTH] = { MORAINE_CHANGED_FINDINGS, make_range_key, read_growth,
                              (GDestroyNotify) g_array_unref, TRUE },
  [MORAINE_RESULT_BANDS] = { MORAINE_CHANGED_CHOICE_OF_BANDS, make_bands_key, read_bands,
                             (GDestroyNotify) moraine_bands_unref, TRUE },
  [MORAINE_RESULT_OUTCOME] = { MORAINE_CHANGED_FINDINGS, make_outcome_key, read_outcome,
                               (GDestroyNotify) moraine_outcome_unref },
  [MORAINE_RESULT_MATCHES_BEFORE] = { MORAINE_CHANGED_SERIES, make_matches_before_key,
                                      read_matches_before, (GDestroyNotify) moraine_series_unref,
                                      .is_of_one_tree = TRUE },
  [MORAINE_RESULT_HISTORY_BEFORE] = { MORAINE_CHANGED_SERIES, make_history_before_key,
                                      read_history_before, (GDestroyNotify) moraine_series_unref,
                                      .is_of_one_tree = TRUE },
  [MORAINE_RESULT_LINES] = { MORAINE_CHANGED_TEXT, make_lines_key, read_lines,
                             (GDestroyNotify) moraine_line_table_free, TRUE,
                             .is_of_one_tree = TRUE },
  [MORAINE_RESULT_SOURCE] = { MORAINE_CHANGED_TEXT, make_source_key, read_source,
                              (GDestroyNotify) moraine_source_text_free, TRUE,
                              .is_of_one_tree = TRUE },
  [MORAINE_RESULT_OFFER] = { MORAINE_CHANGED_FINDINGS, make_finding_key, read_offer, g_free,
                             .follows_tree = TRUE },
  [MORAINE_RESULT_LEFT] = { MORAINE_CHANGED_FINDINGS, make_left_key, read_left,
                            (GDestroyNotify) moraine_left_free, .follows_tree = TRUE },
  [MORAINE_RESULT_SIZES] = { MORAINE_CHANGED_FINDINGS, make_sizes_key, read_sizes,
                             (GDestroyNotify) g_array_unref, .is_of_one_tree = TRUE },
};
