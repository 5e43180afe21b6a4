#include "app/state/inputs/inputs.h"

#include "app/state/query/carry-over.h"

/* The baseline is split as the profile is. */
static void
share_rules (MoraineInputs *self)
{
  MoraineLoader *baseline = &self->loaders[MORAINE_INPUT_BASELINE];
  MoraineRules *rules = self->choices->query.analysis->rules;

  if (!moraine_rules_are_alike (baseline->rules, rules) &&
      self->loaders[MORAINE_INPUT_PROFILE].deriving == NULL)
    moraine_loader_set_rules (baseline, rules, baseline->n_bands);
}

static void
apply_rules (MoraineInputs *self, const MoraineRules *rules, guint n_bands)
{
  g_autoptr (MoraineRules) measuring = moraine_rules_new_measuring (rules, self->measure);

  for (MoraineInputId id = 0; id < MORAINE_N_INPUTS; id++)
    moraine_loader_set_rules (&self->loaders[id], measuring, n_bands);
}

/* The snapshot that stands for a run is another under each measure. */
static void
apply_measure (MoraineInputs *self, MoraineMeasure measure)
{
  const MoraineLoader *loader = &self->loaders[MORAINE_INPUT_PROFILE];

  if (measure == self->measure)
    return;
  self->measure = measure;
  self->choices->has_chosen_snapshot = FALSE;
  apply_rules (self, loader->rules, loader->n_bands);
}

static MoraineChanges
show_baseline (MoraineInputs *self)
{
  MoraineAnalysis *other = self->loaders[MORAINE_INPUT_BASELINE].analysis;
  gboolean is_new = self->baseline_is_new;

  if (other == NULL || self->choices->query.analysis == NULL)
    return 0;
  if (other == self->choices->query.other_run)
    return moraine_query_pair (&self->choices->query);

  self->baseline_is_new = FALSE;
  return moraine_carry_over_to_other_run (self->choices, other, is_new);
}

/* With nothing to show, the profile's failure is its stage instead. */
static MoraineChanges
note_failure (MoraineInputs *self, MoraineLoader *loader)
{
  if (loader == &self->loaders[MORAINE_INPUT_PROFILE] && loader->analysis == NULL)
    return 0;

  g_free (self->failure);
  self->failure = g_strdup (loader->error->message);
  if (loader->analysis == NULL)
    moraine_loader_close (loader);
  return MORAINE_CHANGED_FAILURE;
}

static void
list_others (MoraineInputs *self, const MoraineLoader *loader)
{
  MoraineProfile *profile = loader->whole->profile;

  self->seeks_others = FALSE;
  if (moraine_input_get_path (&loader->input) != NULL ||
      (loader->input.text != NULL && profile->has_others))
    moraine_other_profiles_list (self->listing_job,
                                 &(MoraineOtherProfilesRequest){ .input = loader->input, profile });
}

static void
on_loader_event (gpointer owner, MoraineLoader *loader, MoraineLoaderEvent event)
{
  MoraineInputs *self = owner;
  MoraineChanges changes = MORAINE_CHANGED_INPUTS;
  gboolean has_analysis = event == MORAINE_LOADER_OPENED || event == MORAINE_LOADER_UPDATED;

  if (has_analysis && loader == &self->loaders[MORAINE_INPUT_PROFILE])
    {
      changes |= moraine_carry_over_to_analysis (self->choices, loader->analysis,
                                                 event == MORAINE_LOADER_UPDATED);
      changes |= event == MORAINE_LOADER_OPENED ? MORAINE_CHANGED_OPENED : 0;
      share_rules (self);
      if (self->seeks_others && !moraine_loader_is_opening (loader))
        list_others (self, loader);
    }
  if (has_analysis)
    changes |= show_baseline (self);
  if (has_analysis && !loader->analysis->profile->run.has_counts)
    apply_measure (self, MORAINE_MEASURE_BYTES);
  if (event == MORAINE_LOADER_FAILED)
    changes |= note_failure (self, loader);
  moraine_choices_note (self->choices, changes);
  self->notify (self->owner);
}

guint
moraine_inputs_find_pinned (const MoraineInputs *self)
{
  for (guint i = 0; self->pinned.name != NULL && moraine_inputs_has_runs (self) &&
                    i < self->listing->profiles->len;
       i++)
    if (g_str_equal (moraine_listing_get (self->listing, i)->path,
                     moraine_input_get_path (&self->pinned)) &&
        moraine_listing_get (self->listing, i)->nth == self->pinned.nth)
      return i;
  return MORAINE_NONE;
}

/* With the pinned run, or else with the one that its row speaks of. */
static void
compare_run (MoraineInputs *self, guint index)
{
  guint before = self->listing->rules != NULL ? moraine_listing_get (self->listing, index)->baseline
                                              : index - 1;
  g_auto (MoraineInput) input = { 0 };

  before = moraine_inputs_find_pinned (self) != MORAINE_NONE ? moraine_inputs_find_pinned (self)
                                                             : before;
  if (before == MORAINE_NONE || before == index)
    {
      moraine_loader_close (&self->loaders[MORAINE_INPUT_BASELINE]);
      if (self->choices->query.baseline.profile != NULL)
        moraine_inputs_set_baseline (self, NULL, MORAINE_NONE);
      return;
    }
  input = moraine_other_profiles_make_input (self->listing, before);
  moraine_inputs_compare (self, &input);
}

void
moraine_inputs_pin (MoraineInputs *self, guint index)
{
  guint shown = moraine_inputs_find_listed (self, MORAINE_INPUT_PROFILE);

  moraine_input_clear (&self->pinned);
  if (index != MORAINE_NONE)
    self->pinned = moraine_other_profiles_make_input (self->listing, index);
  if (shown != MORAINE_NONE)
    compare_run (self, shown);
  moraine_choices_note (self->choices, MORAINE_CHANGED_LISTING);
}

/* Runs are listed at once, and compared after that. */
static void
compare_runs (MoraineInputs *self)
{
  g_auto (GStrv) paths =
      moraine_inputs_has_runs (self) ? moraine_listing_list_paths (self->listing) : NULL;

  if (paths != NULL)
    moraine_inputs_list (self, (const char *const *) paths, TRUE);
}

static void
open_listed (MoraineInputs *self, MoraineInputId id, guint index)
{
  g_auto (MoraineInput) input = moraine_other_profiles_make_input (self->listing, index);

  if (id == MORAINE_INPUT_BASELINE)
    moraine_inputs_compare (self, &input);
  else
    moraine_inputs_switch_profile (self, &input, FALSE);
  if (id == MORAINE_INPUT_PROFILE && self->listing->is_of_runs)
    compare_run (self, index);
}

static void
on_listed (gpointer owner, gpointer data, gpointer listing, const GError *error)
{
  MoraineInputs *self = owner;
  const MoraineProfile *profile = ((MoraineOtherProfilesRequest *) data)->profile;
  MoraineLoader *loader = &self->loaders[MORAINE_INPUT_PROFILE];
  gboolean was_awaited = self->awaits_listing;
  gboolean was_asked_for = was_awaited || (profile != NULL && profile->has_others);

  self->awaits_listing = self->is_listing = FALSE;
  g_clear_pointer (&self->listing, moraine_listing_unref);
  self->listing = listing;
  if (was_awaited && listing == NULL)
    {
      on_loader_event (self, loader, moraine_loader_fail (loader, error));
      return;
    }

  if (listing != NULL && self->listing->is_of_runs && self->listing->rules != self->run_rules)
    {
      const MoraineListingRequest *request = &((MoraineOtherProfilesRequest *) data)->listing;

      /* What was asked for by name is asked for again, so that its warnings stay. */
      if (request->paths != NULL)
        moraine_inputs_list (self, (const char *const *) request->paths, TRUE);
      else
        compare_runs (self);
    }
  if (was_asked_for && moraine_inputs_has_runs (self))
    open_listed (self, MORAINE_INPUT_PROFILE, self->listing->profiles->len - 1);
  /* Of the runs in one text, the first is the one that its author means. */
  else if (was_awaited ||
           (was_asked_for && listing != NULL && moraine_listing_get (listing, 0)->path != NULL &&
            moraine_inputs_find_listed (self, MORAINE_INPUT_PROFILE) != 0 &&
            !g_str_equal (moraine_listing_get (listing, 0)->name, profile->name)))
    open_listed (self, MORAINE_INPUT_PROFILE, 0);
  moraine_choices_note (self->choices, MORAINE_CHANGED_INPUTS | MORAINE_CHANGED_LISTING |
                                           (was_asked_for ? MORAINE_CHANGED_OPENED_SEVERAL : 0));
  self->notify (self->owner);
}

MoraineInputs *
moraine_inputs_new (MoraineChoices *choices, void (*notify) (gpointer owner), gpointer owner)
{
  MoraineInputs *self = g_new (MoraineInputs, 1);

  *self = (MoraineInputs){ .choices = choices, .notify = notify, .owner = owner };
  self->listing_job = moraine_other_profiles_new_job (on_listed, self);
  for (MoraineInputId id = 0; id < MORAINE_N_INPUTS; id++)
    moraine_loader_init (&self->loaders[id], on_loader_event, self);
  self->loaders[MORAINE_INPUT_PROFILE].lists_others = TRUE;
  return self;
}

void
moraine_inputs_free (MoraineInputs *self)
{
  for (MoraineInputId id = 0; id < MORAINE_N_INPUTS; id++)
    moraine_loader_clear (&self->loaders[id]);
  moraine_job_free (self->listing_job);
  g_clear_pointer (&self->listing, moraine_listing_unref);
  moraine_input_clear (&self->pinned);
  moraine_rules_unref (self->run_rules);
  g_free (self->failure);
  g_free (self);
}

const MoraineLoader *
moraine_inputs_get_busy_loader (const MoraineInputs *self)
{
  for (MoraineInputId id = 0; id < MORAINE_N_INPUTS; id++)
    if (moraine_loader_is_busy (&self->loaders[id]))
      return &self->loaders[id];
  return NULL;
}

void
moraine_inputs_set_rules (MoraineInputs *self, MoraineRules *rules, guint n_bands)
{
  apply_rules (self, rules, n_bands);
  moraine_rules_unref (self->run_rules);
  self->run_rules = moraine_rules_new_measuring (rules, MORAINE_MEASURE_BYTES);
  if (!self->is_listing)
    compare_runs (self);
  moraine_choices_note (self->choices, MORAINE_CHANGED_INPUTS);
}

void
moraine_inputs_set_measure (MoraineInputs *self, MoraineMeasure measure)
{
  if (moraine_query_has_counts (&self->choices->query))
    apply_measure (self, measure);
  moraine_choices_note (self->choices, MORAINE_CHANGED_INPUTS);
}

static MoraineChanges
leave_run (MoraineInputs *self)
{
  MoraineChanges changes =
      MORAINE_CHANGED_INPUTS | MORAINE_CHANGED_LISTING | MORAINE_CHANGED_RECORDING;

  moraine_loader_close (&self->loaders[MORAINE_INPUT_BASELINE]);
  if (self->choices->query.baseline.profile != NULL)
    changes |=
        moraine_carry_over_to_baseline (self->choices, (MoraineMoment){ NULL, MORAINE_NONE });
  moraine_job_cancel (self->listing_job);
  g_clear_pointer (&self->listing, moraine_listing_unref);
  moraine_input_clear (&self->pinned);
  self->awaits_listing = self->is_listing = self->seeks_others = FALSE;
  return changes;
}

void
moraine_inputs_switch_profile (MoraineInputs *self, const MoraineInput *input, gboolean is_new_run)
{
  MoraineQuery *query = &self->choices->query;
  MoraineChanges changes = is_new_run ? leave_run (self) : MORAINE_CHANGED_INPUTS;

  if (query->baseline.profile != NULL && query->other_run == NULL)
    changes |=
        moraine_carry_over_to_baseline (self->choices, (MoraineMoment){ NULL, MORAINE_NONE });
  if (query->analysis != NULL)
    query->range = moraine_query_get_extent (query);
  self->choices->has_chosen_snapshot = FALSE;
  moraine_loader_open (&self->loaders[MORAINE_INPUT_PROFILE], input);
  moraine_choices_note (self->choices, changes | MORAINE_CHANGED_RANGE);
}

void
moraine_inputs_list (MoraineInputs *self, const char *const *paths, gboolean are_runs)
{
  self->is_listing = TRUE;
  moraine_other_profiles_list (
      self->listing_job,
      &(MoraineOtherProfilesRequest){
          { (GStrv) paths, self->listing, .rules = are_runs ? self->run_rules : NULL } });
}

void
moraine_inputs_drop_run (MoraineInputs *self)
{
  guint shown = moraine_inputs_find_listed (self, MORAINE_INPUT_PROFILE);
  g_autoptr (GStrvBuilder) others = g_strv_builder_new ();
  g_auto (GStrv) paths = NULL;

  if (!moraine_inputs_has_runs (self))
    return;
  for (guint i = 0; i < self->listing->profiles->len; i++)
    if (i != shown)
      g_strv_builder_add (others, moraine_listing_get (self->listing, i)->path);
  paths = g_strv_builder_end (others);
  self->awaits_listing = TRUE;
  moraine_inputs_list (self, (const char *const *) paths, TRUE);
}

void
moraine_inputs_list_others (MoraineInputs *self)
{
  list_others (self, &self->loaders[MORAINE_INPUT_PROFILE]);
}

void
moraine_inputs_open (MoraineInputs *self, const MoraineInput *input)
{
  moraine_inputs_switch_profile (self, input, TRUE);
  self->seeks_others = TRUE;
}

void
moraine_inputs_open_all (MoraineInputs *self, const char *const *paths)
{
  MoraineChanges changes = leave_run (self);

  self->awaits_listing = TRUE;
  self->is_listing = TRUE;
  moraine_other_profiles_list (
      self->listing_job, &(MoraineOtherProfilesRequest){ { (GStrv) paths, .finds_runs = TRUE } });
  moraine_choices_note (self->choices, changes);
}

void
moraine_inputs_open_listed (MoraineInputs *self, MoraineInputId id, guint index)
{
  self->has_chosen_profile |= id == MORAINE_INPUT_PROFILE;
  open_listed (self, id, index);
}

void
moraine_inputs_compare (MoraineInputs *self, const MoraineInput *baseline)
{
  self->baseline_is_new = TRUE;
  moraine_loader_open (&self->loaders[MORAINE_INPUT_BASELINE], baseline);
  moraine_choices_note (self->choices, MORAINE_CHANGED_INPUTS);
}

void
moraine_inputs_set_baseline (MoraineInputs *self, MoraineProfile *profile, guint index)
{
  MoraineQuery *query = &self->choices->query;
  MoraineChanges changes = 0;

  if (profile != query->baseline.profile)
    {
      moraine_loader_close (&self->loaders[MORAINE_INPUT_BASELINE]);
      /* A new comparison opens on its largest change, and recorded rows have other names in one. */
      if (profile != NULL || query->tree_kind == MORAINE_TREE_RECORDED)
        moraine_selection_clear (&query->selection);
      changes = MORAINE_CHANGED_INPUTS | MORAINE_CHANGED_SELECTION;
    }
  query->pairing = MORAINE_PAIR_FREELY;
  self->choices->compares_range = FALSE;
  changes |= moraine_carry_over_to_baseline (self->choices, (MoraineMoment){ profile, index });
  moraine_choices_note (self->choices, changes);
}

void
moraine_inputs_reload (MoraineInputs *self)
{
  for (MoraineInputId id = 0; id < MORAINE_N_INPUTS; id++)
    moraine_loader_reload (&self->loaders[id]);
  moraine_choices_note (self->choices, MORAINE_CHANGED_INPUTS);
}

gboolean
moraine_inputs_cancel (MoraineInputs *self)
{
  gboolean was_opening = self->awaits_listing;

  if (self->awaits_listing)
    moraine_job_cancel (self->listing_job);
  self->is_listing &= !self->awaits_listing;
  self->awaits_listing = FALSE;
  for (MoraineInputId id = 0; id < MORAINE_N_INPUTS; id++)
    {
      was_opening |= moraine_loader_is_opening (&self->loaders[id]);
      moraine_loader_cancel (&self->loaders[id]);
    }
  moraine_choices_note (self->choices, MORAINE_CHANGED_INPUTS);
  return was_opening;
}

void
moraine_inputs_split (MoraineInputs *self, const char *name, MoraineSplitKind kind)
{
  const MoraineBands *bands = self->choices->query.bands;
  guint band = moraine_bands_find_name (bands, name);
  char *name_before = bands->before != NULL && band != MORAINE_NONE
                          ? (char *) bands->before->bands[band].name
                          : NULL;
  GStrv owners = kind == MORAINE_SPLIT_OTHER
                     ? moraine_bands_list_names (bands)
                     : g_strdupv ((char *[]){ (char *) name, name_before, NULL });

  moraine_loader_split (&self->loaders[MORAINE_INPUT_PROFILE],
                        (MoraineSplit){ kind, g_strdup (name), owners });
  moraine_choices_note (self->choices, MORAINE_CHANGED_INPUTS);
}

/* What was split is selected again. */
void
moraine_inputs_unsplit (MoraineInputs *self, guint n_splits)
{
  MoraineLoader *loader = &self->loaders[MORAINE_INPUT_PROFILE];
  g_autofree char *name = NULL;
  MoraineChanges changes;

  if (loader->analysis == NULL || n_splits >= moraine_rules_count_splits (loader->analysis->rules))
    return;
  name = g_strdup (moraine_rules_get_split (loader->analysis->rules, n_splits)->name);
  moraine_loader_unsplit (loader, n_splits);
  changes = moraine_carry_over_to_analysis (self->choices, loader->analysis, TRUE);
  share_rules (self);
  moraine_selection_set (&self->choices->query.selection, MORAINE_SELECTED_BAND, name, NULL);
  moraine_choices_note (self->choices, changes | MORAINE_CHANGED_INPUTS);
}
