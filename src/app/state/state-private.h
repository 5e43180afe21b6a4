/* The state's fields, for the files that write them: state.c and state-*.c. */
#pragma once

#include "app/state/state.h"

struct _MoraineState
{
  GObject parent_instance;
  MoraineLoader loaders[MORAINE_N_INPUTS];
  gboolean baseline_is_new; /* it has yet to be shown, which then starts at the two peaks */
  char *failure;

  MoraineListing *listing;
  MoraineJob *listing_job;
  gboolean awaits_listing; /* to have something to open */
  gboolean seeks_others;   /* of the input that is being opened */
  gboolean has_chosen_process;

  MoraineRecording *recording;
  GStrv recorded_files;     /* as they were last seen */
  MoraineInput earlier_run; /* to compare with, once the recording has a file */
  char *earlier_command;    /* of that run; a process with the same one is shown, not the largest */
  gboolean shows_earlier_command;

  MoraineQuery query;
  gboolean has_chosen_snapshot; /* until then it follows the peak, as more is read */
  GArray *earlier_ranges;
  GStrv added_folders;
  GStrv flame_path; /* of the query's `flame_zoom`, to find it in the next tree */

  MoraineResults *results;
  MoraineTheme theme;

  MoraineChanges untold;
  gboolean is_telling;
};

/* Brings the results in step with the query, and tells the watchers. */
void moraine_state_commit (MoraineState *self, MoraineChanges changes);

void moraine_state_on_loader_event (gpointer state, MoraineLoader *loader,
                                    MoraineLoaderEvent event);

/* These change the query, and return what is to be committed. */
MoraineChanges moraine_state_put_analysis (MoraineState *self, MoraineAnalysis *analysis,
                                           gboolean is_same_run);
MoraineChanges moraine_state_put_baseline (MoraineState *self, MoraineMoment baseline);

/* Finds the selected row and the flame graph's zoom in a new tree. */
void moraine_state_follow_tree (MoraineState *self);

/* Takes the bands that were read for the query, and names the source file that goes with it. */
MoraineChanges moraine_state_follow_bands (MoraineState *self);
MoraineChanges moraine_state_follow_source (MoraineState *self);

/* Moves the other run's snapshot to go with the selected one. */
MoraineChanges moraine_state_pair (MoraineState *self);

/* Closes the baseline, and forgets the listing. */
MoraineChanges moraine_state_leave_run (MoraineState *self);

/* Opens another profile of the same listing or recording. */
void moraine_state_switch_profile (MoraineState *self, const MoraineInput *input);

/* In state-listing.c. */
void moraine_state_init_listing (MoraineState *self);
void moraine_state_list (MoraineState *self, const char *const *paths);
void moraine_state_list_others (MoraineState *self);

/* In state-recording.c. */
void moraine_state_forget_recording (MoraineState *self);
void moraine_state_follow_recorded_file (MoraineState *self);
