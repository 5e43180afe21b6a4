/* The owners of two runs, paired across changed signatures and names, each with its own largest
 * size. That need not be at the peak. */
#pragma once

#include "analysis/bands/analysis.h"
#include "analysis/owners/sites.h"

typedef struct
{
  const char *name; /* in the new run, if that has the owner; it belongs to an analysis */
  guint64 before;
  guint64 after;
  gint64 sure; /* of the change: without a lone spike, which the other run may have missed */
  const char
      *lasting_name; /* as a comparison's tree has it; it belongs to the `strings` of the sites */
} MoraineOwnerPair;

typedef struct
{
  GArray *owners;    /* MoraineOwnerPair, with the largest sure change first */
  gboolean is_exact; /* no spike of an owner lies unseen between two snapshots */

  MoraineSites sites;

  /*< private >*/
  GHashTable *renames; /* from the id of a name that has gone to that of its new one */
} MorainePairs;

/* Each of the two lists has the earlier run, and then the new one. @with_events reads their files
 * again where those have every event. */
void moraine_pairs_init (MorainePairs *self, const MoraineAnalysis *const runs[2],
                         const GArray *const growths[2], gboolean with_events);
void moraine_pairs_clear (MorainePairs *self);

/* A number that is the same for an owner's names in both runs. */
guint32 moraine_pairs_identify (MorainePairs *self, const char *name);

static inline gint64
moraine_owner_pair_get_change (const MoraineOwnerPair *pair)
{
  return (gint64) (pair->after - pair->before);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MorainePairs, moraine_pairs_clear)
