/* The owners that two builds of a program call differently, as after another optimisation. */
#pragma once

#include "analysis/bands/analysis.h"

/* From each of an owner's two names to the other. The analyses must outlive it. */
GHashTable *moraine_renamed_find (const MoraineAnalysis *before, const MoraineAnalysis *after);

/* What @analysis, which is one of the two, calls an owner. @renamed may be NULL. */
const char *moraine_renamed_get (GHashTable *renamed, const MoraineAnalysis *analysis,
                                 const char *name);
