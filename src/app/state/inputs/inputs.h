/* What a window has open: the profile, a baseline, and the list of other profiles. Each new
 * analysis is handed to the query. */
#pragma once

#include "app/state/inputs/other-profiles.h"
#include "app/state/query/choices.h"

typedef enum
{
  MORAINE_INPUT_PROFILE,
  MORAINE_INPUT_BASELINE,
  MORAINE_N_INPUTS
} MoraineInputId;

typedef struct
{
  MoraineLoader loaders[MORAINE_N_INPUTS];
  char *failure;               /* the last that left a profile on screen, or was the baseline's */
  MoraineListing *listing;     /* or NULL */
  gboolean awaits_listing;     /* to have something to open */
  gboolean has_chosen_profile; /* the user has picked one of the listing */
  gboolean seeks_others;       /* of the input, once it has been read */
  gboolean is_listing;         /* a new one is on its way */
  MoraineInput pinned; /* the run that others are compared with; it has no name if there is none */

  /*< private >*/
  MoraineChoices *choices;
  void (*notify) (gpointer owner);
  gpointer owner;
  MoraineMeasure measure;
  MoraineRules *run_rules; /* under which runs are compared */
  MoraineJob *listing_job;
  gboolean baseline_is_new; /* it has yet to be shown */
} MoraineInputs;

/* @notify is called from the main loop when something has been read, and never from within one of
 * the functions below. */
MoraineInputs *moraine_inputs_new (MoraineChoices *choices, void (*notify) (gpointer owner),
                                   gpointer owner);
void moraine_inputs_free (MoraineInputs *self);

/* A loader that is busy, the profile's before the baseline's; or NULL. */
const MoraineLoader *moraine_inputs_get_busy_loader (const MoraineInputs *self);

/* Must come before the first file is opened. */
void moraine_inputs_set_rules (MoraineInputs *self, MoraineRules *rules, guint n_bands);

/* It goes back to the bytes in use as soon as the profile or the baseline has no other. */
void moraine_inputs_set_measure (MoraineInputs *self, MoraineMeasure measure);

/* Each closes the baseline and forgets the listing. The second shows the largest of the profiles in
 * the files, folders and archives at @paths. */
void moraine_inputs_open (MoraineInputs *self, const MoraineInput *input);
void moraine_inputs_open_all (MoraineInputs *self, const char *const *paths);

/* The parts of those. Only with @is_new_run does the first close and forget. */
void moraine_inputs_switch_profile (MoraineInputs *self, const MoraineInput *input,
                                    gboolean is_new_run);
void moraine_inputs_list (MoraineInputs *self, const char *const *paths, gboolean are_runs);

/* Lists what goes with the profile, which must have been read. */
void moraine_inputs_list_others (MoraineInputs *self);

void moraine_inputs_compare (MoraineInputs *self, const MoraineInput *baseline);

/* @profile is the one shown, the present baseline's, or NULL to stop comparing. */
void moraine_inputs_set_baseline (MoraineInputs *self, MoraineProfile *profile, guint index);

void moraine_inputs_reload (MoraineInputs *self);

/* Returns FALSE if no file was being opened. */
gboolean moraine_inputs_cancel (MoraineInputs *self);

/* Splits the band or owner that has this name, which moraine_analysis_can_split() must allow. */
void moraine_inputs_split (MoraineInputs *self, const char *name, MoraineSplitKind kind);

/* Goes back to when there were @n_splits. */
void moraine_inputs_unsplit (MoraineInputs *self, guint n_splits);

/* NULL unless it has several profiles. */
static inline const MoraineListing *
moraine_inputs_get_listing (const MoraineInputs *self)
{
  return self->listing != NULL && self->listing->profiles->len > 1 ? self->listing : NULL;
}

/* Which of those is open; or MORAINE_NONE. */
static inline guint
moraine_inputs_find_listed (const MoraineInputs *self, MoraineInputId id)
{
  return moraine_other_profiles_find (self->listing, &self->loaders[id]);
}

static inline gboolean
moraine_inputs_has_runs (const MoraineInputs *self)
{
  return moraine_inputs_get_listing (self) != NULL && self->listing->is_of_runs;
}

/* Makes a run the baseline of all others, or with MORAINE_NONE, each that of the next. */
void moraine_inputs_pin (MoraineInputs *self, guint index);
guint moraine_inputs_find_pinned (const MoraineInputs *self);

/* Lists the runs without the one that is shown, and shows the last. */
void moraine_inputs_drop_run (MoraineInputs *self);

/* Opens one of them as the profile or the baseline. The other of the two stays, but a run brings
 * its baseline. */
void moraine_inputs_open_listed (MoraineInputs *self, MoraineInputId id, guint index);
