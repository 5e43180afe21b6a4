/* Tables of what grows, in one run and from one run to the next. */
#pragma once

#include "analysis/findings/outcome.h"
#include "writer/document.h"

/* Every owner, with its floors and the verdict. */
void moraine_growth_table_write (MoraineDocument *document, const GArray *growths,
                                 MoraineTimeUnit unit);

/* Only the growing ones, under a heading. */
void moraine_growth_table_write_growing (MoraineDocument *document, const GArray *growths,
                                         MoraineTimeUnit unit);

void moraine_growth_table_write_outcome (MoraineDocument *document, const MoraineOutcome *outcome);
