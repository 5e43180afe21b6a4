/* The most that the functions which match a pattern hold, in any tree. */
#pragma once

#include "analysis/owners/rules.h"
#include "reader/profile.h"

typedef struct
{
  const char *pattern;
  guint64 limit;
  gboolean is_inclusive; /* all that passes through the functions, and not only what they own */

  /* Results, which start as 0. */
  gboolean matches_a_frame; /* in any tree, as an owner or not */
  gboolean misses_inlined;  /* it names a class, and owners that were inlined have none */
  guint64 largest;          /* the largest sum */
  guint index;              /* the first snapshot with that sum */
} MorainePatternSize;

gboolean moraine_pattern_size_measure (const MoraineProfile *profile, MoraineRules *rules,
                                       MorainePatternSize *sizes, guint n_sizes,
                                       const MoraineReadOptions *options, GError **error);
