/* The bytes of each source line. */
#pragma once

#include "analysis/source-finder.h"
#include "analysis/trees/line-table.h"
#include "writer/document.h"

/* For people, the user's own lines are quoted where @finder finds exactly one file. */
void moraine_lines_write (MoraineDocument *document, const MoraineLineTable *table,
                          MoraineSourceFinder *finder);
