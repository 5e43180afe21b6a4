/* A tree as rows of a page, which open without a script. */
#pragma once

#include "analysis/findings/outcome.h"

/* Appends the heaviest rows that fit into about @room bytes. What is left out under a row is added
 * up in one more. Returns whether there was any. @outcome is of a comparison's runs; or NULL. */
gboolean moraine_rows_add (GString *html, const MoraineTree *tree, const MoraineBands *bands,
                           const MoraineOutcome *outcome, gsize room);

/* A row that is not in @tree, with the figures of @node. */
void moraine_rows_add_plain (GString *html, const MoraineTree *tree, const char *name,
                             const MoraineNode *node);
