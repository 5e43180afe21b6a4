/* What a reviewer wants to know of two runs: what stopped growing, what began, and how the peak,
 * the end and the counts moved. An outcome never changes. */
#pragma once

#include "analysis/findings/comparison.h"
#include "analysis/findings/growth.h"
#include "analysis/findings/pairs.h"

typedef enum
{
  MORAINE_TURN_BEGAN,
  MORAINE_TURN_STOPPED,
  MORAINE_TURN_GOES_ON,
  MORAINE_TURN_UNKNOWN, /* it grew before, and the new recording cannot tell */
  MORAINE_TURN_SLIGHT,  /* it grows now, by too little to have counted in the earlier run */
  MORAINE_TURN_MOVED,   /* it has stopped, but something else has begun by as much */

  /* For a measure that is counted from the start. */
  MORAINE_TURN_MORE,
  MORAINE_TURN_LESS,
  MORAINE_N_TURNS
} MoraineTurnKind;

/* As JSON has them. */
extern const char *const moraine_turn_names[];

/* A run with less than this share of the other's work proves nothing about growth. */
#define MORAINE_TOO_SHORT 0.1

/* An owner that grows in either run, or whose count has changed. */
typedef struct
{
  MoraineTurnKind kind;
  const char *name;
  guint64 old_amount; /* its late floor, or its count */
  guint64 new_amount;

  /* Only for growth. Where a run does not have the owner, its figures there are 0. */
  MoraineGrowth before;
  MoraineGrowth after;
} MoraineTurn;

/* The largest change that is sure. */
typedef enum
{
  MORAINE_LEAD_NOTHING,
  MORAINE_LEAD_TURNS,
  MORAINE_LEAD_PEAK,
  MORAINE_LEAD_LEFT,
  MORAINE_LEAD_ALLOCATIONS,
  MORAINE_LEAD_OWNER, /* the first of `owners` */
} MoraineLead;

/* Why the lower of the lead's two figures may be no saving. */
typedef enum
{
  MORAINE_HITCH_NONE,
  MORAINE_HITCH_NO_END,  /* its run lacks the end */
  MORAINE_HITCH_SHORTER, /* its run ended where the other was hardly higher yet */
} MoraineHitch;

typedef struct
{
  MoraineAnalysis *baseline;
  MoraineAnalysis *analysis;
  GArray *baseline_growth; /* empty for a count */
  guint64 baseline_end;    /* the totals before each run cleans up */
  guint64 end;
  gboolean has_left; /* both were seen to exit, and left these */
  guint64 baseline_left;
  guint64 left;
  MoraineLead lead;
  MoraineHitch hitch;
  MoraineStrings *lasting_names; /* of the owners */
  gboolean has_exact_owners;
  GArray *owners;          /* as in MorainePairs */
  GArray *turns;           /* by kind, then as they are in their own runs */
  gboolean is_uncertain;   /* one of the recordings cannot tell of some owner */
  gboolean may_have_begun; /* the new one cannot, of an owner that holds far more than before */
  gboolean are_different_programs; /* then there are no turns */
} MoraineOutcome;

static inline MoraineMeasure
moraine_outcome_get_measure (const MoraineOutcome *self)
{
  return self->analysis->profile->timeline->measure;
}

/* Growth is seen at the end of two runs, and anything else at their peaks. */
static inline MorainePairing
moraine_outcome_get_pairing (const MoraineOutcome *self)
{
  return self->turns->len > 0 && self->lead != MORAINE_LEAD_PEAK &&
                 moraine_outcome_get_measure (self) != MORAINE_MEASURE_BLOCKS
             ? MORAINE_PAIR_ENDS
             : MORAINE_PAIR_PEAKS;
}

/* Both must have been analysed under the same rules. Files of heaptrack are read once more. */
MoraineOutcome *moraine_outcome_new (MoraineAnalysis *baseline, MoraineAnalysis *analysis);

/* The same of a range of each, for which nothing is read. */
MoraineOutcome *moraine_outcome_new_for_ranges (MoraineAnalysis *baseline,
                                                MoraineRange range_before,
                                                MoraineAnalysis *analysis, MoraineRange range);

gboolean moraine_outcome_are_different_programs (const MoraineAnalysis *baseline,
                                                 const MoraineAnalysis *analysis);

/* How many times the work of the earlier run the new one has done. */
double moraine_outcome_get_length_ratio (const MoraineOutcome *self);

/* The two figures of a lead other than the turns. */
void moraine_outcome_get_figures (const MoraineOutcome *self, MoraineLead lead, guint64 *before,
                                  guint64 *after);

/* 1 if the lead is good news and nothing is bad; -1 if anything is bad; or 0. */
int moraine_outcome_weigh (const MoraineOutcome *self);

/* Whether something grew, and all of it has stopped. */
gboolean moraine_outcome_is_fixed (const MoraineOutcome *self);

MORAINE_DECLARE_REFERENCES (MoraineOutcome, moraine_outcome)
