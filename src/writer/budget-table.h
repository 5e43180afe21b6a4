/* The table of budgets. */
#pragma once

#include "analysis/findings/budget.h"
#include "writer/document.h"

/* @checks is an array of MoraineCheck. With @is_strict, one that measures nothing has not passed.
 */
void moraine_budget_table_write (MoraineDocument *document, const GArray *checks,
                                 gboolean is_strict);
