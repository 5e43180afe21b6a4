/* The bytes of each source line. */
#pragma once

#include "analysis/source-finder.h"
#include "analysis/trees/line-table.h"
#include "writer/text-json-csv.h"

/* For people, the user's own lines are quoted where @finder finds exactly one file. */
void moraine_write_line_table (MoraineDocument *document, const MoraineLineTable *table,
                               MoraineSourceFinder *finder);
