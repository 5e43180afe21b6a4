#include "app/state/state-private.h"

#include "model/error.h"

G_DEFINE_FINAL_TYPE (MoraineState, moraine_state, G_TYPE_OBJECT)

static const MoraineChanges result_changes[MORAINE_N_RESULTS] = {
  [MORAINE_RESULT_TREE] = MORAINE_CHANGED_TREE,
  [MORAINE_RESULT_CHANGES] = MORAINE_CHANGED_FINDINGS,
  [MORAINE_RESULT_GRAPH] = MORAINE_CHANGED_GRAPH,
  [MORAINE_RESULT_MATCHES] = MORAINE_CHANGED_SERIES,
  [MORAINE_RESULT_HISTORY] = MORAINE_CHANGED_SERIES,
  [MORAINE_RESULT_ADVICE] = MORAINE_CHANGED_FINDINGS,
  [MORAINE_RESULT_GROWTH] = MORAINE_CHANGED_FINDINGS,
  [MORAINE_RESULT_BANDS] = MORAINE_CHANGED_CHOICE_OF_BANDS,
  [MORAINE_RESULT_OUTCOME] = MORAINE_CHANGED_FINDINGS,
  [MORAINE_RESULT_BEFORE] = MORAINE_CHANGED_SERIES,
  [MORAINE_RESULT_LINES] = MORAINE_CHANGED_TEXT,
  [MORAINE_RESULT_SOURCE] = MORAINE_CHANGED_TEXT,
  [MORAINE_RESULT_OFFER] = MORAINE_CHANGED_FINDINGS,
};

typedef struct
{
  GClosure closure;
  MoraineChanges changes;
  void (*callback) (gpointer watcher, MoraineChanges changes);
} Watch;

static void
call_watcher (GClosure *closure, GValue *result, guint n_values, const GValue *values,
              gpointer hint, gpointer data)
{
  const Watch *watch = (Watch *) closure;
  MoraineChanges changes = g_value_get_uint (&values[1]);

  if (changes & watch->changes)
    watch->callback (closure->data, changes);
}

void
moraine_state_watch (MoraineState *self, MoraineChanges changes, GCallback callback,
                     gpointer watcher)
{
  Watch *watch = (Watch *) g_closure_new_object (sizeof (Watch), watcher);

  watch->changes = changes;
  watch->callback = (void (*) (gpointer, MoraineChanges)) callback;
  g_closure_set_marshal (&watch->closure, call_watcher);
  g_signal_connect_closure (self, "changed", &watch->closure, FALSE);
  g_object_set_data_full (watcher, "moraine-state", g_object_ref (self), g_object_unref);
}

/* The bands and the tree come first, because what else is wanted depends on what is selected in
 * them. */
static MoraineChanges
update_results (MoraineState *self, MoraineChanges changes)
{
  self->query.is_live = self->loaders[MORAINE_INPUT_PROFILE].is_live;
  for (MoraineResultId id = 0; id < MORAINE_N_RESULTS && self->query.analysis != NULL; id++)
    {
      if (moraine_results_update (self->results, id, &self->query))
        changes |= result_changes[id];
      if (id == MORAINE_RESULT_TREE && (changes & MORAINE_CHANGED_TREE))
        moraine_state_follow_tree (self);
      if (id == MORAINE_RESULT_TREE)
        changes |= moraine_state_follow_source (self);
      if (id == MORAINE_RESULT_BANDS)
        changes |= moraine_state_follow_bands (self);
    }
  return changes;
}

static void
keep_trees_in_use (MoraineState *self)
{
  const MoraineQuery *query = &self->query;
  guint64 *kept = self->loaders[MORAINE_INPUT_PROFILE].kept;

  if (query->analysis == NULL)
    return;
  kept[0] = kept[1] = moraine_query_get_timeline (query)->snapshots[query->snapshot].number;
  if (query->baseline.profile == query->analysis->profile)
    kept[1] = moraine_moment_get_snapshot (&query->baseline)->number;
}

void
moraine_state_commit (MoraineState *self, MoraineChanges changes)
{
  G_GNUC_UNUSED g_autoptr (MoraineState) kept = g_object_ref (self);

  self->untold |= changes;
  if (self->is_telling)
    return;

  self->is_telling = TRUE;
  while (self->untold != 0)
    {
      changes = update_results (self, self->untold);
      self->untold = 0;
      keep_trees_in_use (self);
      g_signal_emit_by_name (self, "changed", changes);
    }
  self->is_telling = FALSE;
}

static void
on_result (gpointer owner, MoraineResultId id)
{
  MoraineState *self = owner;
  gboolean file_changed = g_error_matches (moraine_state_get_result (self, id)->error,
                                           MORAINE_ERROR, MORAINE_ERROR_CHANGED);

  for (MoraineInputId loader = 0; file_changed && loader < MORAINE_N_INPUTS; loader++)
    moraine_loader_check (&self->loaders[loader]);
  moraine_state_commit (self, result_changes[id] | (file_changed ? MORAINE_CHANGED_INPUTS : 0));
}

const MoraineLoader *
moraine_state_get_loader (MoraineState *self, MoraineInputId id)
{
  return &self->loaders[id];
}

const MoraineQuery *
moraine_state_get_query (MoraineState *self)
{
  return &self->query;
}

const MoraineResult *
moraine_state_get_result (MoraineState *self, MoraineResultId id)
{
  return moraine_results_get (self->results, id);
}

const MoraineTheme *
moraine_state_get_theme (MoraineState *self)
{
  return &self->theme;
}

void
moraine_state_set_theme (MoraineState *self, const MoraineTheme *theme)
{
  moraine_theme_clear (&self->theme);
  self->theme = *theme;
  moraine_state_commit (self, MORAINE_CHANGED_THEME);
}

static void
finalize (GObject *object)
{
  MoraineState *self = MORAINE_STATE (object);

  for (MoraineInputId id = 0; id < MORAINE_N_INPUTS; id++)
    moraine_loader_clear (&self->loaders[id]);
  moraine_state_forget_recording (self);
  moraine_job_free (self->listing_job);
  g_clear_pointer (&self->listing, moraine_listing_free);
  g_free (self->failure);
  moraine_results_free (self->results);
  moraine_query_clear (&self->query);
  g_array_unref (self->earlier_ranges);
  g_strfreev (self->flame_path);
  g_strfreev (self->added_folders);
  moraine_theme_clear (&self->theme);
  G_OBJECT_CLASS (moraine_state_parent_class)->finalize (object);
}

static void
moraine_state_class_init (MoraineStateClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = finalize;
  g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
moraine_state_init (MoraineState *self)
{
  for (MoraineInputId id = 0; id < MORAINE_N_INPUTS; id++)
    moraine_loader_init (&self->loaders[id], moraine_state_on_loader_event, self);
  self->loaders[MORAINE_INPUT_PROFILE].is_progressive = TRUE;
  moraine_state_init_listing (self);
  self->query.selection.node = MORAINE_NONE;
  self->earlier_ranges = g_array_new (FALSE, FALSE, sizeof (MoraineRange));
  self->results = moraine_results_new (on_result, self);
}

MoraineState *
moraine_state_new (void)
{
  return g_object_new (moraine_state_get_type (), NULL);
}
