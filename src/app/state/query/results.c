#include "app/state/query/results.h"

#include "app/state/base/job.h"
#include "model/tree.h"
#include "reader/thinning.h"

/* The trees that were shown last, so that stepping back to one reads nothing. */

/* How many bytes of trees are kept, besides the newest. */
#define BUDGET (12 << 20)

typedef struct
{
  char *key;
  MoraineTree *tree;
} Entry;

static void
entry_free (gpointer data)
{
  Entry *entry = data;

  g_free (entry->key);
  moraine_tree_unref (entry->tree);
  g_free (entry);
}

/* Each function takes a GQueue that starts empty. */
static void
recent_trees_add (GQueue *trees, const char *key, MoraineTree *tree)
{
  Entry newest = { g_strdup (key), moraine_tree_ref (tree) };
  gsize size = 0;
  guint n_kept = 0;

  for (GList *link = trees->head;
       link != NULL && (size += moraine_tree_footprint (((Entry *) link->data)->tree)) <= BUDGET;
       link = link->next)
    n_kept++;
  while (trees->length > n_kept)
    entry_free (g_queue_pop_tail (trees));
  g_queue_push_head (trees, g_memdup2 (&newest, sizeof newest));
}

/* A new reference, or NULL. */
static MoraineTree *
recent_trees_find (const GQueue *trees, const char *key)
{
  for (GList *link = trees->head; link != NULL; link = link->next)
    if (g_str_equal (((Entry *) link->data)->key, key))
      return moraine_tree_ref (((Entry *) link->data)->tree);
  return NULL;
}

static void
recent_trees_clear (GQueue *trees)
{
  g_queue_clear_full (trees, entry_free);
}

typedef struct
{
  MoraineResult result;
  MoraineResults *results;
  MoraineResultId id;
  char *key; /* of the last request; NULL if none was wanted */
  MoraineJob *job;
  MoraineAnalysis *analysis; /* that the value was read from, and may point into */
  gboolean is_rough;         /* the value is from a few trees, and is to be read from all */
  gboolean is_outdated;      /* the run has gone on since it was asked for */
} Slot;

struct _MoraineResults
{
  Slot slots[MORAINE_N_RESULTS];
  GQueue recent_trees;
  MoraineResultFunc arrived;
  gpointer owner;
};

/* Takes @value. Returns whether there was, or now is, anything. */
static gboolean
set_result (Slot *slot, gpointer value, const GError *error)
{
  MoraineResult earlier = slot->result;

  slot->result = (MoraineResult){ value, error != NULL ? g_error_copy (error) : NULL, TRUE };
  if (earlier.value != NULL)
    moraine_result_kinds[slot->id].free (earlier.value);
  if (earlier.error != NULL)
    g_error_free (earlier.error);
  g_clear_pointer (&slot->analysis, moraine_analysis_unref);
  return earlier.value != NULL || earlier.error != NULL || value != NULL || error != NULL;
}

static void
on_read (gpointer owner, gpointer data, gpointer value, const GError *error)
{
  Slot *slot = owner;
  const MoraineQuery *query = data;
  MoraineResults *self = slot->results;

  if (slot->id == MORAINE_RESULT_TREE && value != NULL && !slot->is_outdated)
    recent_trees_add (&self->recent_trees, slot->key, value);
  set_result (slot, value, error);
  slot->analysis = moraine_analysis_ref (query->analysis);
  slot->is_rough = query->thin_profile != NULL && value != NULL;
  self->arrived (self->owner, slot->id);
}

static void
start (Slot *slot, const MoraineQuery *query, gboolean roughly)
{
  MoraineQuery *copy = moraine_query_copy (query);
  guint64 selected = moraine_query_get_timeline (query)->snapshots[query->snapshot].number;

  if (roughly)
    copy->thin_profile = moraine_thinning_apply (query->analysis->profile, &selected, 1);
  if (copy->thin_profile == query->analysis->profile)
    g_clear_pointer (&copy->thin_profile, moraine_profile_unref);
  slot->is_rough = slot->is_outdated = FALSE;
  slot->result.is_current = FALSE;
  moraine_job_start (slot->job, copy);
}

/* A value that could be better stays while the better one is read. Until the whole file has been
 * read, another pass over it would only slow that down. */
static void
improve (Slot *slot, const MoraineQuery *query)
{
  if ((slot->is_rough || slot->is_outdated) && slot->key != NULL && slot->result.is_current &&
      (!moraine_result_kinds[slot->id].is_pass ||
       moraine_query_get_timeline (query)->coverage == MORAINE_TIMELINE_WHOLE))
    start (slot, query, FALSE);
}

MoraineResults *
moraine_results_new (MoraineResultFunc arrived, gpointer owner)
{
  MoraineResults *self = g_new0 (MoraineResults, 1);

  self->arrived = arrived;
  self->owner = owner;
  for (MoraineResultId id = 0; id < MORAINE_N_RESULTS; id++)
    {
      Slot *slot = &self->slots[id];
      MoraineJobKind kind = { (MoraineJobFunc) moraine_result_kinds[id].read, on_read,
                              (GDestroyNotify) moraine_query_free, moraine_result_kinds[id].free };

      *slot = (Slot){ .result.is_current = TRUE, .results = self, .id = id };
      slot->job = moraine_job_new (&kind, slot);
    }
  return self;
}

void
moraine_results_free (MoraineResults *self)
{
  moraine_results_forget (self);
  for (MoraineResultId id = 0; id < MORAINE_N_RESULTS; id++)
    moraine_job_free (self->slots[id].job);
  g_free (self);
}

const MoraineResult *
moraine_results_get (const MoraineResults *self, MoraineResultId id)
{
  return &self->slots[id].result;
}

gboolean
moraine_results_update (MoraineResults *self, MoraineResultId id, const MoraineQuery *query)
{
  const MoraineResultKind *kind = &moraine_result_kinds[id];
  Slot *slot = &self->slots[id];
  g_autofree char *earlier_key = slot->key;
  MoraineTree *recent;
  gboolean changed;

  if (kind->follows_tree && earlier_key == NULL &&
      !self->slots[MORAINE_RESULT_TREE].result.is_current)
    return FALSE;
  slot->key = kind->make_key (query);
  if (g_strcmp0 (slot->key, earlier_key) == 0)
    {
      improve (slot, query);
      return FALSE;
    }

  moraine_job_cancel (slot->job);
  slot->is_rough = slot->is_outdated = FALSE;
  if (slot->key == NULL)
    return set_result (slot, NULL, NULL);
  if (id == MORAINE_RESULT_TREE &&
      (recent = recent_trees_find (&self->recent_trees, slot->key)) != NULL)
    return set_result (slot, recent, NULL);

  changed = !kind->stays && set_result (slot, NULL, NULL);
  start (slot, query, kind->is_pass);
  return changed;
}

void
moraine_results_forget (MoraineResults *self)
{
  for (Slot *slot = self->slots; slot < self->slots + MORAINE_N_RESULTS; slot++)
    {
      moraine_job_cancel (slot->job);
      g_clear_pointer (&slot->key, g_free);
      set_result (slot, NULL, NULL);
    }
  recent_trees_clear (&self->recent_trees);
}

void
moraine_results_outdate (MoraineResults *self, gboolean trees_too)
{
  for (Slot *slot = self->slots; slot < self->slots + MORAINE_N_RESULTS; slot++)
    slot->is_outdated |= trees_too || !moraine_result_kinds[slot->id].is_of_one_tree;
  if (trees_too)
    recent_trees_clear (&self->recent_trees);
}

void
moraine_results_put (MoraineResults *self, MoraineResultId id, const MoraineQuery *query)
{
  Slot *slot = &self->slots[id];

  moraine_job_cancel (slot->job);
  g_free (slot->key);
  slot->key = moraine_result_kinds[id].make_key (query);
  slot->is_outdated = FALSE;
  set_result (slot, slot->key != NULL ? moraine_result_kinds[id].read (query, NULL, NULL) : NULL,
              NULL);
}
