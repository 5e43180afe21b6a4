/* The most that each owner has held at any one event, which no snapshot need have caught. */
#pragma once

#include "analysis/bands/analysis.h"

/* From each owner's name to its guint64; or NULL if the run's events cannot be read again. The file
 * is read at the first call, and the analysis keeps the answer. */
GHashTable *moraine_owner_highs_get (const MoraineAnalysis *analysis);
