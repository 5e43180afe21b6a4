/* The table of budgets, and the list of what a recording has not seen. */
#pragma once

#include "analysis/findings/budget.h"
#include "analysis/findings/sight.h"
#include "writer/document.h"

/* @budgets is an array of MoraineBudget. With @is_strict, one that is not checked has not passed.
 * With @names_files, each says which process it is of. */
void moraine_budget_table_write (MoraineDocument *document, const GArray *budgets,
                                 gboolean is_strict, gboolean names_files);

/* People are not told again what is among the sentences @told. */
void moraine_budget_table_write_sight (MoraineDocument *document, MoraineSight sight,
                                       const char *const *told);
