/* What changed between two snapshots, owner by owner. */
#pragma once

#include "analysis/findings/outcome.h"
#include "analysis/trees/derived-tree.h"
#include "writer/document.h"

typedef struct
{
  MoraineMoment baseline;
  MoraineMoment moment;
  const MoraineTree *owners;     /* their comparison in the Owners tree */
  guint n_shown;                 /* how many changes people are shown; programs get every row */
  const MoraineOutcome *outcome; /* of two runs; may be NULL */
} MoraineDiff;

void moraine_diff_write (MoraineDocument *document, const MoraineDiff *diff);

/* Only the table of the owners that grew, under @key. If `owners` is no comparison, they grew from
 * nothing. */
void moraine_diff_write_growth (MoraineDocument *document, const MoraineDiff *diff,
                                const char *key);
