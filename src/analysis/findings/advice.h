/* Says where a profile falls short, and which option of Massif or the compiler helps. */
#pragma once

#include "analysis/bands/analysis.h"

/* Sentences, the most pressing first; none if the profile is good. Reads the largest tree. */
GStrv moraine_advice_find (const MoraineAnalysis *analysis, GCancellable *cancellable,
                           GError **error);
