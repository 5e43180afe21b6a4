/* The budgets that hold a run to "no worse than the baseline". Each has what was measured, and its
 * doubt. */
#pragma once

#include "analysis/findings/budget.h"
#include "analysis/findings/outcome.h"

/* The largest rise of any owner's own largest size. */
MoraineBudget moraine_regression_of_owners (const MoraineOutcome *outcome, gint64 limit);

/* The gain of all that has begun to grow. */
MoraineBudget moraine_regression_of_growth (const MoraineOutcome *outcome);
