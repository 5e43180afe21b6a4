/* The bands of one chart: those of the owners that matter in its range, without what is hidden. */
#pragma once

#include "analysis/bands/analysis.h"

/* The lists have names of owners and bands, and may be NULL. */
typedef struct
{
  MoraineRange range;
  const char *const *only;
  const char *const *hidden;
  const char *const *coloured; /* owners that keep the colour of their place in this list */
  gboolean is_for_chart;       /* where what is below the threshold is a part of Other */
  gboolean hides_runtime;

  const MoraineAnalysis *before; /* an earlier run that gets the same bands; or NULL */
  MoraineRange range_before;
} MoraineBandChoice;

/* The owners of the first colours, for `coloured`. */
GStrv moraine_band_choice_list_coloured (const MoraineBandChoice *choice,
                                         const MoraineAnalysis *analysis);

/* Each owner has the same colour in any range, whatever is hidden. The analysis must outlive them.
 */
MoraineBands *moraine_band_choice_apply (const MoraineBandChoice *choice,
                                         const MoraineAnalysis *analysis);
