/* Tables of what grows, in one run and from one run to the next. */
#pragma once

#include "analysis/findings/comparison-outcome.h"
#include "writer/text-json-csv.h"

/* Every owner, with its floors and the verdict. */
void moraine_write_growth (MoraineDocument *document, const GArray *growths, MoraineTimeUnit unit);

/* Only the growing ones, under a heading. */
void moraine_write_growing (MoraineDocument *document, const GArray *growths, MoraineTimeUnit unit);

void moraine_write_outcome (MoraineDocument *document, const MoraineOutcome *outcome);
