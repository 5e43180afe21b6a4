/* A profile on one screen: its peak, who owns that, what keeps growing, and what falls short. */
#pragma once

#include "analysis/analysis.h"
#include "writer/document.h"

void moraine_write_summary (MoraineDocument *document, const MoraineAnalysis *analysis,
                            const char *const *advice);
