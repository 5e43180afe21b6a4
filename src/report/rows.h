/* A tree as rows of a page, which open without a script. */
#pragma once

#include "analysis/bands/bands.h"
#include "model/tree.h"

/* Appends the heaviest rows that fit into about @room bytes. What is left out under a row is added
 * up in one more. Returns whether there was any. */
gboolean moraine_rows_add (GString *html, const MoraineTree *tree, const MoraineBands *bands,
                           gsize room);
