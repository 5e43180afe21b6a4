/* The state's two sources: opening, comparing, reloading and cancelling. */
#include "app/state/state-private.h"

MoraineStatus
moraine_state_get_status (MoraineState *self)
{
  const MoraineLoader *profile = &self->loaders[MORAINE_INPUT_PROFILE];

  if (profile->analysis != NULL)
    return MORAINE_STATUS_READY;
  if (moraine_state_is_recording (self))
    return MORAINE_STATUS_RECORDING;
  if (profile->is_busy || self->awaits_listing)
    return MORAINE_STATUS_LOADING;
  return profile->error != NULL ? MORAINE_STATUS_FAILED : MORAINE_STATUS_EMPTY;
}

const char *
moraine_state_get_stage (MoraineState *self)
{
  static const char *const stages[] = { "empty", "reading", "failed", "ready", "reading" };
  const MoraineLoader *profile = &self->loaders[MORAINE_INPUT_PROFILE];

  if (profile->analysis != NULL &&
      profile->analysis->profile->timeline->coverage != MORAINE_TIMELINE_WHOLE)
    return "provisional";
  return profile->is_live || (profile->analysis != NULL && moraine_state_is_recording (self))
             ? "live"
             : stages[moraine_state_get_status (self)];
}

gboolean
moraine_state_is_empty (MoraineState *self)
{
  return moraine_state_get_status (self) == MORAINE_STATUS_EMPTY ||
         moraine_state_get_status (self) == MORAINE_STATUS_FAILED;
}

gboolean
moraine_state_is_stale (MoraineState *self)
{
  const MoraineLoader *profile = &self->loaders[MORAINE_INPUT_PROFILE];

  return (profile->is_stale && !(profile->is_opening && self->recording != NULL)) ||
         self->loaders[MORAINE_INPUT_BASELINE].is_stale;
}

const MoraineLoader *
moraine_state_get_busy_loader (MoraineState *self)
{
  for (MoraineInputId id = 0; id < MORAINE_N_INPUTS; id++)
    if (self->loaders[id].is_busy)
      return &self->loaders[id];
  return NULL;
}

const char *
moraine_state_get_failure (MoraineState *self)
{
  return self->failure;
}

/* A baseline that was read again keeps its snapshot's number. */
static MoraineChanges
show_baseline (MoraineState *self)
{
  const MoraineLoader *loader = &self->loaders[MORAINE_INPUT_BASELINE];
  MoraineQuery *query = &self->query;
  MoraineProfile *profile = loader->analysis != NULL ? loader->analysis->profile : NULL;
  guint same = MORAINE_NONE;
  MoraineChanges changes;

  if (profile == NULL || query->analysis == NULL || loader->analysis == query->other_run)
    return profile != NULL && query->analysis != NULL ? moraine_state_pair (self) : 0;

  if (self->baseline_is_new)
    {
      query->pairing = MORAINE_PAIR_PEAKS;
      if (moraine_query_get_timeline (query)->n_trees > 0)
        query->snapshot = moraine_query_get_timeline (query)->largest_tree;
      moraine_selection_clear (&query->selection);
      if (query->only != NULL)
        moraine_selection_set (&query->selection, MORAINE_SELECTED_BAND, *query->only, NULL);
    }
  else if (query->baseline.index != MORAINE_NONE)
    {
      same = moraine_timeline_find_number (profile->timeline,
                                           moraine_moment_get_snapshot (&query->baseline)->number);
    }
  self->baseline_is_new = FALSE;
  changes = moraine_state_put_baseline (
      self, (MoraineMoment){ profile, same != MORAINE_NONE
                                          ? moraine_timeline_nearest_tree (profile->timeline, same)
                                          : profile->timeline->largest_tree });
  g_clear_pointer (&query->other_run, moraine_analysis_unref);
  query->other_run = moraine_analysis_ref (loader->analysis);
  query->baseline_version++;
  return changes | MORAINE_CHANGED_SNAPSHOT | MORAINE_CHANGED_SELECTION | moraine_state_pair (self);
}

/* With nothing to show, the profile's failure is the state's status instead. */
static MoraineChanges
note_failure (MoraineState *self, MoraineLoader *loader)
{
  if (loader == &self->loaders[MORAINE_INPUT_PROFILE] && loader->analysis == NULL)
    return 0;

  g_free (self->failure);
  self->failure = g_strdup (loader->error->message);
  if (loader->analysis == NULL)
    moraine_loader_close (loader);
  return MORAINE_CHANGED_FAILURE;
}

void
moraine_state_on_loader_event (gpointer state, MoraineLoader *loader, MoraineLoaderEvent event)
{
  MoraineState *self = state;
  MoraineChanges changes = MORAINE_CHANGED_INPUTS;
  gboolean has_analysis = event == MORAINE_LOADER_OPENED || event == MORAINE_LOADER_UPDATED;

  if (has_analysis && loader == &self->loaders[MORAINE_INPUT_PROFILE])
    changes |=
        moraine_state_put_analysis (self, loader->analysis, event == MORAINE_LOADER_UPDATED) |
        (event == MORAINE_LOADER_OPENED ? MORAINE_CHANGED_OPENED : 0);
  if (has_analysis)
    changes |= show_baseline (self);
  if (event == MORAINE_LOADER_FAILED)
    changes |= note_failure (self, loader);
  if (has_analysis && loader == &self->loaders[MORAINE_INPUT_PROFILE] && self->seeks_others &&
      !loader->is_opening)
    {
      self->seeks_others = FALSE;
      moraine_state_list_others (self);
    }
  moraine_state_follow_recorded_file (self);
  moraine_state_commit (self, changes);
}

void
moraine_state_set_rules (MoraineState *self, MoraineRules *rules, guint n_bands)
{
  for (MoraineInputId id = 0; id < MORAINE_N_INPUTS; id++)
    moraine_loader_set_rules (&self->loaders[id], rules, n_bands);
  moraine_state_commit (self, MORAINE_CHANGED_INPUTS);
}

MoraineChanges
moraine_state_leave_run (MoraineState *self)
{
  MoraineChanges changes =
      MORAINE_CHANGED_INPUTS | MORAINE_CHANGED_LISTING | MORAINE_CHANGED_RECORDING;

  moraine_loader_close (&self->loaders[MORAINE_INPUT_BASELINE]);
  if (self->query.baseline.profile != NULL)
    changes |= moraine_state_put_baseline (self, (MoraineMoment){ NULL, MORAINE_NONE });
  moraine_job_cancel (self->listing_job);
  g_clear_pointer (&self->listing, moraine_listing_free);
  self->awaits_listing = self->seeks_others = FALSE;
  return changes;
}

void
moraine_state_switch_profile (MoraineState *self, const MoraineInput *input)
{
  MoraineQuery *query = &self->query;
  MoraineChanges changes = MORAINE_CHANGED_INPUTS | MORAINE_CHANGED_RANGE;

  if (query->baseline.profile != NULL && query->other_run == NULL)
    changes |= moraine_state_put_baseline (self, (MoraineMoment){ NULL, MORAINE_NONE });
  if (query->analysis != NULL)
    query->range = moraine_query_get_extent (query);
  self->has_chosen_snapshot = FALSE;
  moraine_loader_open (&self->loaders[MORAINE_INPUT_PROFILE], input);
  moraine_state_commit (self, changes);
}

void
moraine_state_open (MoraineState *self, const MoraineInput *input)
{
  const char *path = moraine_input_get_path (input);

  if (path != NULL && g_file_test (path, G_FILE_TEST_IS_DIR))
    {
      moraine_state_open_all (self, (const char *[]){ path, NULL });
      return;
    }
  self->untold |= moraine_state_leave_run (self);
  moraine_state_forget_recording (self);
  self->seeks_others = TRUE;
  moraine_state_switch_profile (self, input);
}

void
moraine_state_compare (MoraineState *self, const MoraineInput *baseline)
{
  self->baseline_is_new = TRUE;
  moraine_loader_open (&self->loaders[MORAINE_INPUT_BASELINE], baseline);
  moraine_state_commit (self, MORAINE_CHANGED_INPUTS);
}

void
moraine_state_reload (MoraineState *self)
{
  for (MoraineInputId id = 0; id < MORAINE_N_INPUTS; id++)
    moraine_loader_reload (&self->loaders[id]);
  moraine_state_commit (self, MORAINE_CHANGED_INPUTS);
}

void
moraine_state_split (MoraineState *self, const char *name, MoraineSplitKind kind)
{
  GStrv owners = kind == MORAINE_SPLIT_OTHER ? moraine_bands_list_names (self->query.bands)
                                             : g_strdupv ((char *[]){ (char *) name, NULL });

  moraine_loader_split (&self->loaders[MORAINE_INPUT_PROFILE],
                        (MoraineSplit){ kind, g_strdup (name), owners });
  moraine_state_commit (self, MORAINE_CHANGED_INPUTS);
}

/* What was split is selected again. */
void
moraine_state_unsplit (MoraineState *self, guint n_splits)
{
  MoraineLoader *loader = &self->loaders[MORAINE_INPUT_PROFILE];
  g_autofree char *name = NULL;
  MoraineChanges changes;

  if (loader->analysis == NULL || n_splits >= moraine_rules_count_splits (loader->analysis->rules))
    return;
  name = g_strdup (moraine_rules_get_split (loader->analysis->rules, n_splits)->name);
  moraine_loader_unsplit (loader, n_splits);
  changes = moraine_state_put_analysis (self, loader->analysis, TRUE);
  moraine_selection_set (&self->query.selection, MORAINE_SELECTED_BAND, name, NULL);
  moraine_state_commit (self, changes | MORAINE_CHANGED_INPUTS);
}

gboolean
moraine_state_cancel (MoraineState *self)
{
  gboolean was_opening = self->awaits_listing;

  if (self->awaits_listing)
    moraine_job_cancel (self->listing_job);
  self->awaits_listing = FALSE;
  for (MoraineInputId id = 0; id < MORAINE_N_INPUTS; id++)
    {
      was_opening |= self->loaders[id].is_opening;
      moraine_loader_cancel (&self->loaders[id]);
    }
  moraine_state_commit (self, MORAINE_CHANGED_INPUTS);
  return was_opening;
}
