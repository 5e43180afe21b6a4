/* Compares each run of a list with the last one like it, while holding on to hardly more. A run
 * that is not whole is compared with nothing, and spoils no other. */
#pragma once

#include "analysis/listed.h"

typedef struct
{
  MoraineRules *rules;
  const MoraineReadOptions *options;

  /*< private >*/
  MoraineAnalysis *last;
  MoraineAnalysis *other; /* the one before that, if it is of another program or engine */
  guint places[2];        /* of those two */
  guint passed;           /* the position, from 1, of a last one that has yet to be read; or 0 */
} MoraineRuns;

/* Gives the last of @all, which describes @profile, its delta; or a warning. */
void moraine_runs_add (MoraineRuns *self, GArray *all, MoraineProfile *profile);

/* Takes note that the last of @listed has its delta already. */
void moraine_runs_pass (MoraineRuns *self, const GArray *listed);

void moraine_runs_clear (MoraineRuns *self);
