/* The bands of one chart: those of the owners that matter in its range, without what is hidden. */
#pragma once

#include "analysis/bands/analysis.h"

/* The lists have names of owners and bands, and may be NULL. */
typedef struct
{
  MoraineRange range;
  const char *const *only;
  const char *const *hidden;
} MoraineBandChoice;

/* They are in the order of the analysis' own, and each owner has the same colour in any choice.
 * The analysis must outlive them. */
MoraineBands *moraine_band_choice_apply (const MoraineBandChoice *choice,
                                         const MoraineAnalysis *analysis);
