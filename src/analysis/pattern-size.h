/* The most that the functions which match a pattern hold, in any tree, or where a file has
 * every event, at any of those. */
#pragma once

#include "analysis/owners/rules.h"
#include "reader/profile.h"

typedef struct
{
  const char *pattern;
  guint64 limit;
  gboolean is_inclusive; /* all that passes through the functions, and not only what they own */

  /* Results. */
  gboolean matches_a_frame; /* in any tree, as an owner or not */
  gboolean misses_inlined;  /* it names a class, and owners that were inlined have none */
  guint64 largest;          /* the largest sum */
  guint index;              /* the first snapshot whose tree has most */
  MoraineBlindSpots spots;  /* that could hide an excess over the limit */
} MorainePatternSize;

gboolean moraine_pattern_size_measure (const MoraineProfile *profile, MoraineRules *rules,
                                       MorainePatternSize *sizes, guint n_sizes,
                                       const MoraineReadOptions *options, GError **error);
