/* Which owners matter most in a stretch of a run: large at its peak, or large for long. */
#pragma once

#include "analysis/bands/owner-table.h"

/* The ids of all owners that have bytes in @range, the most important first. The first @n are in
 * the order of their sizes at the range's peak. */
GArray *moraine_ranking_rank (const MoraineOwnerTable *owner_table, const MoraineTimeline *timeline,
                              MoraineRange range, guint n);

/* Reorders the first @n of @ranking so that the owners named in @earlier keep their places, and so
 * their colours. With @is_final they are still the same @n; if not, an earlier one gives way only
 * to one that matters much more. */
void moraine_ranking_steady (GArray *ranking, const MoraineStrings *owners, guint n,
                             const char *const *earlier, gboolean is_final);
