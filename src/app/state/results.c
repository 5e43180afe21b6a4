#include "app/state/results.h"

#include "analysis/advice.h"
#include "analysis/growth.h"
#include "app/state/job.h"
#include "model/error.h"

/* How many bytes of recent trees are kept, besides the newest. */
#define TREE_BUDGET (12 << 20)

typedef enum
{
  TREE,
  CHANGES,
  GRAPH,
  MATCHES,
  HISTORY,
  INSIGHTS,
  N_SUBJECTS
} Subject;

typedef struct
{
  char *key;
  MoraineTree *tree;
} RecentTree;

typedef struct
{
  GStrv advice;
  GArray *growing;
} Insights;

struct _MoraineFetcher
{
  GObject parent_instance;
  MoraineState *state;
  MoraineJob *jobs[N_SUBJECTS];
  char *keys[N_SUBJECTS]; /* all that the last request depended on; NULL if none was needed */
  GQueue recent_trees;    /* the newest first */
  guint idle;
};

G_DEFINE_FINAL_TYPE (MoraineFetcher, moraine_fetcher, G_TYPE_OBJECT)

static gpointer
read_tree (gpointer sight, GCancellable *cancellable, GError **error)
{
  MoraineTreeSpec view = moraine_sight_get_view (sight);
  MoraineMoment moment = moraine_sight_get_moment (sight);

  return moraine_tree_spec_build (&view, &moment, moraine_sight_get_baseline (sight), cancellable,
                                  error);
}

static gpointer
read_changes (gpointer data, GCancellable *cancellable, GError **error)
{
  MoraineSight sight = *(MoraineSight *) data;

  sight.view = MORAINE_TREE_OWNERS;
  sight.search = NULL;
  return read_tree (&sight, cancellable, error);
}

static gpointer
read_graph (gpointer sight, GCancellable *cancellable, GError **error)
{
  MoraineTreeSpec view = moraine_sight_get_view (sight);
  MoraineMoment moment = moraine_sight_get_moment (sight);

  return moraine_call_graph_new (&view, &moment, moraine_sight_get_baseline (sight), cancellable,
                                 error);
}

static gpointer
read_matches (gpointer data, GCancellable *cancellable, GError **error)
{
  const MoraineSight *sight = data;

  return moraine_series_search (sight->analysis->profile, sight->analysis->rules, sight->search,
                                &(MoraineReadOptions){ .cancellable = cancellable }, error);
}

static gpointer
read_history (gpointer data, GCancellable *cancellable, GError **error)
{
  const MoraineSight *sight = data;
  MoraineProfile *profile = sight->analysis->profile;
  MoraineTreeSpec view = moraine_sight_get_view (sight);
  MoraineReadOptions options = { .cancellable = cancellable };

  if (sight->path == NULL)
    return moraine_series_function (profile, &view, sight->row_name, &options, error);
  return moraine_series_history (profile, &view, (const char *const *) sight->path, &options,
                                 error);
}

static gpointer
read_insights (gpointer data, GCancellable *cancellable, GError **error)
{
  const MoraineAnalysis *analysis = ((MoraineSight *) data)->analysis;
  /* A tree that cannot be read gives no advice, and says so itself when it is shown. */
  Insights insights = { moraine_advice_find (analysis, cancellable, NULL),
                        moraine_growth_find (analysis) };

  return g_memdup2 (&insights, sizeof insights);
}

static void
insights_free (gpointer data)
{
  Insights *insights = data;

  g_strfreev (insights->advice);
  g_clear_pointer (&insights->growing, g_array_unref);
  g_free (insights);
}

static void
recent_tree_free (gpointer data)
{
  RecentTree *recent = data;

  g_free (recent->key);
  moraine_tree_unref (recent->tree);
  g_free (recent);
}

static void
keep_tree (MoraineFetcher *self, MoraineTree *tree)
{
  RecentTree newest = { g_strdup (self->keys[TREE]), moraine_tree_ref (tree) };
  gsize size = 0;
  guint n_kept = 0;

  for (GList *link = self->recent_trees.head;
       link != NULL &&
       (size += moraine_tree_footprint (((RecentTree *) link->data)->tree)) <= TREE_BUDGET;
       link = link->next)
    n_kept++;
  while (self->recent_trees.length > n_kept)
    recent_tree_free (g_queue_pop_tail (&self->recent_trees));
  g_queue_push_head (&self->recent_trees, g_memdup2 (&newest, sizeof newest));
}

static MoraineTree *
find_tree (MoraineFetcher *self, const char *key)
{
  for (GList *link = self->recent_trees.head; link != NULL; link = link->next)
    if (g_str_equal (((RecentTree *) link->data)->key, key))
      return moraine_tree_ref (((RecentTree *) link->data)->tree);
  return NULL;
}

static void
announce (MoraineFetcher *self, MoraineProps props, const GError *error)
{
  if (g_error_matches (error, MORAINE_ERROR, MORAINE_ERROR_CHANGED))
    {
      self->state->loading.stale = TRUE;
      props |= MORAINE_PROP_LOADING;
    }
  moraine_state_notify (self->state, props);
}

static void
on_tree (gpointer owner, gpointer sight, gpointer tree, const GError *error)
{
  if (tree != NULL)
    keep_tree (owner, tree);
  moraine_state_set_tree (((MoraineFetcher *) owner)->state, tree,
                          error != NULL ? error->message : NULL);
  announce (owner, 0, error);
}

static void
on_changes (gpointer owner, gpointer sight, gpointer tree, const GError *error)
{
  MoraineSight *now = &((MoraineFetcher *) owner)->state->sight;

  g_clear_pointer (&now->changes, moraine_tree_unref);
  now->changes = tree;
  announce (owner, MORAINE_PROP_INSIGHTS, error);
}

static void
on_graph (gpointer owner, gpointer sight, gpointer graph, const GError *error)
{
  MoraineSight *now = &((MoraineFetcher *) owner)->state->sight;

  g_clear_pointer (&now->graph, moraine_call_graph_unref);
  now->graph = graph;
  announce (owner, MORAINE_PROP_GRAPH, error);
}

static void
set_series (MoraineFetcher *self, MoraineSeries **field, MoraineSeries *series, const GError *error)
{
  g_clear_pointer (field, moraine_series_unref);
  *field = series;
  announce (self, MORAINE_PROP_SERIES, error);
}

static void
on_matches (gpointer owner, gpointer sight, gpointer series, const GError *error)
{
  set_series (owner, &((MoraineFetcher *) owner)->state->sight.matches, series, error);
}

static void
on_history (gpointer owner, gpointer sight, gpointer series, const GError *error)
{
  set_series (owner, &((MoraineFetcher *) owner)->state->sight.history, series, error);
}

static void
on_insights (gpointer owner, gpointer sight, gpointer result, const GError *error)
{
  MoraineState *state = ((MoraineFetcher *) owner)->state;
  Insights *insights = result;

  if (insights == NULL)
    return;
  g_strfreev (state->advice);
  g_clear_pointer (&state->growing, g_array_unref);
  state->advice = g_steal_pointer (&insights->advice);
  state->growing = g_steal_pointer (&insights->growing);
  insights_free (insights);
  announce (owner, MORAINE_PROP_INSIGHTS, error);
}

static const MoraineJobKind kinds[N_SUBJECTS] = {
  [TREE] = { read_tree, on_tree, (GDestroyNotify) moraine_sight_free,
             (GDestroyNotify) moraine_tree_unref },
  [CHANGES] = { read_changes, on_changes, (GDestroyNotify) moraine_sight_free,
                (GDestroyNotify) moraine_tree_unref },
  [GRAPH] = { read_graph, on_graph, (GDestroyNotify) moraine_sight_free,
              (GDestroyNotify) moraine_call_graph_unref },
  [MATCHES] = { read_matches, on_matches, (GDestroyNotify) moraine_sight_free,
                (GDestroyNotify) moraine_series_unref },
  [HISTORY] = { read_history, on_history, (GDestroyNotify) moraine_sight_free,
                (GDestroyNotify) moraine_series_unref },
  [INSIGHTS] = { read_insights, on_insights, (GDestroyNotify) moraine_sight_free, insights_free },
};

static char *
make_key (const MoraineSight *sight, Subject subject)
{
  const MoraineMoment *baseline = moraine_sight_get_baseline (sight);
  MoraineTreeSpec view = moraine_sight_get_view (sight);
  guint index = moraine_sight_get_moment (sight).index;
  const char *search = sight->search != NULL ? sight->search : "";
  g_autofree char *moments = g_strdup_printf (
      "%u %u %d", index, baseline != NULL ? baseline->index : MORAINE_NONE, view.across_runs);
  g_autofree char *path = NULL;

  if (subject == INSIGHTS)
    return g_strdup ("");
  if (index == MORAINE_NONE)
    return NULL;
  if (subject == TREE)
    return g_strdup_printf ("%s %d %s", moments, view.kind, search);
  if (subject == CHANGES)
    return baseline != NULL && !moraine_sight_shows_all_owners (sight) ? g_steal_pointer (&moments)
                                                                       : NULL;
  if (subject == GRAPH)
    return sight->page == MORAINE_PAGE_FUNCTIONS ? g_strdup_printf ("%s %s", moments, search)
                                                 : NULL;
  if (subject == MATCHES)
    return g_strdup (sight->search);

  /* A band that was chosen is its own history. */
  if (sight->row_name == NULL || (sight->path_follows_owner && sight->owner != NULL))
    return NULL;
  if (sight->path == NULL)
    return g_strdup_printf ("function %d %s\n%s", view.across_runs, search, sight->row_name);

  path = g_strjoinv ("\n", sight->path);
  return g_strdup_printf ("%d %d %d %s\n%s", view.kind, view.comparing, view.across_runs, search,
                          path);
}

static void
fetch (MoraineFetcher *self, Subject subject)
{
  g_autofree char *key = make_key (&self->state->sight, subject);
  MoraineTree *recent;

  if (g_strcmp0 (key, self->keys[subject]) == 0)
    return;
  g_free (self->keys[subject]);
  self->keys[subject] = g_strdup (key);
  moraine_job_cancel (self->jobs[subject]);
  if (subject == TREE)
    self->state->sight.tree_is_current = FALSE;

  /* An old tree stays until the new one is there, which is calmer; anything else would mislead. */
  if (key == NULL || (subject != TREE && subject != GRAPH))
    kinds[subject].done (self, NULL, NULL, NULL);
  if (key != NULL && subject == TREE && (recent = find_tree (self, key)) != NULL)
    moraine_state_set_tree (self->state, recent, NULL);
  else if (key != NULL)
    moraine_job_start (self->jobs[subject], moraine_sight_copy (&self->state->sight, FALSE));
}

static gboolean
on_idle (gpointer data)
{
  MoraineFetcher *self = data;

  self->idle = 0;
  for (Subject subject = 0; subject < N_SUBJECTS && self->state->sight.analysis != NULL; subject++)
    fetch (self, subject);
  return G_SOURCE_REMOVE;
}

/* Ahead of any result that is about to come in, which may by now be the wrong one. */
static void
schedule (MoraineFetcher *self)
{
  if (self->idle == 0)
    self->idle = g_idle_add_full (G_PRIORITY_HIGH, on_idle, self, NULL);
}

static void
forget (MoraineFetcher *self, Subject first, Subject last)
{
  for (Subject subject = first; subject <= last; subject++)
    {
      moraine_job_cancel (self->jobs[subject]);
      g_clear_pointer (&self->keys[subject], g_free);
    }
  g_queue_clear_full (&self->recent_trees, recent_tree_free);
}

static void
on_analysis_changed (MoraineFetcher *self)
{
  forget (self, TREE, INSIGHTS);
}

/* Keys do not tell one other run from the next. */
static void
on_baseline_changed (MoraineFetcher *self)
{
  if (self->state->sight.baseline.profile != NULL)
    forget (self, TREE, GRAPH);
}

static void
finalize (GObject *object)
{
  MoraineFetcher *self = MORAINE_FETCHER (object);

  forget (self, TREE, INSIGHTS);
  for (Subject subject = 0; subject < N_SUBJECTS; subject++)
    moraine_job_free (self->jobs[subject]);
  g_clear_handle_id (&self->idle, g_source_remove);
  G_OBJECT_CLASS (moraine_fetcher_parent_class)->finalize (object);
}

static void
moraine_fetcher_class_init (MoraineFetcherClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
}

static void
moraine_fetcher_init (MoraineFetcher *self)
{
  for (Subject subject = 0; subject < N_SUBJECTS; subject++)
    self->jobs[subject] = moraine_job_new (&kinds[subject], self);
}

MoraineFetcher *
moraine_fetcher_new (MoraineState *state)
{
  MoraineFetcher *self = g_object_new (moraine_fetcher_get_type (), NULL);

  self->state = state;
  moraine_state_watch (state, MORAINE_PROP_ANALYSIS, G_CALLBACK (on_analysis_changed), self);
  moraine_state_watch (state, MORAINE_PROP_BASELINE, G_CALLBACK (on_baseline_changed), self);
  moraine_state_watch (state,
                       MORAINE_PROP_ANALYSIS | MORAINE_PROP_SNAPSHOT | MORAINE_PROP_BASELINE |
                           MORAINE_PROP_PAGE | MORAINE_PROP_VIEW | MORAINE_PROP_SEARCH |
                           MORAINE_PROP_SELECTION,
                       G_CALLBACK (schedule), self);
  return self;
}
