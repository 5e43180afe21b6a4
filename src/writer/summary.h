/* A profile on one screen: its peak, who owns that, what keeps growing, and what falls short. */
#pragma once

#include "analysis/bands/analysis.h"
#include "analysis/findings/left.h"
#include "model/tree.h"
#include "writer/document.h"

/* @recharged is the largest tree's Owners view under the other way of charging; or NULL. */
void moraine_summary_write (MoraineDocument *document, const MoraineAnalysis *analysis,
                            const MoraineTree *recharged, const MoraineLeft *left,
                            const char *const *advice);
