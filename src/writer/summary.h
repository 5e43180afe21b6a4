/* A profile on one screen: its peak, who owns that, what keeps growing, and what falls short. */
#pragma once

#include "analysis/bands/analysis.h"
#include "model/tree.h"
#include "writer/document.h"

/* @my_code is the largest tree's Owners view under My Code, if the analysis is of Any Code. */
void moraine_write_summary (MoraineDocument *document, const MoraineAnalysis *analysis,
                            const MoraineTree *my_code, const char *const *advice);
