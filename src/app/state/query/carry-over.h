/* What is kept of the user's choices when the profile or the baseline is read again, or another
 * takes its place. Each function returns what is to be committed. */
#pragma once

#include "app/state/query/choices.h"

MoraineChanges moraine_carry_over_to_analysis (MoraineChoices *self, MoraineAnalysis *analysis,
                                               gboolean is_same_run);

/* Its profile is NULL to stop comparing. */
MoraineChanges moraine_carry_over_to_baseline (MoraineChoices *self, MoraineMoment baseline);

/* A run that has ended may need another time axis. */
MoraineChanges moraine_carry_over_to_liveness (MoraineChoices *self, gboolean is_live);

/* A run that @is_new to the comparison starts at the two peaks. One that was read again keeps its
 * snapshot's number. */
MoraineChanges moraine_carry_over_to_other_run (MoraineChoices *self, MoraineAnalysis *other,
                                                gboolean is_new);

/* Takes the bands that were read for the query. */
MoraineChanges moraine_carry_over_to_bands (MoraineChoices *self);
