/* What was still allocated when a run ended: the program's, and what its runtime keeps for itself,
 * such as the buffers of stdio and the tables of the loader. */
#pragma once

#include "analysis/owners/rules.h"
#include "reader/profile.h"

typedef struct
{
  guint64 bytes;
  guint64 of_runtime;
} MoraineLeft;

/* The run must have counts. With a @pattern, only the program's bytes that pass through such
 * functions count. Free it with g_free(). */
MoraineLeft *moraine_left_measure (MoraineProfile *profile, MoraineRules *rules,
                                   const char *pattern, GCancellable *cancellable, GError **error);

/* A sentence that does not call it left at exit unless the program did exit. */
char *moraine_left_describe (const MoraineLeft *self, MoraineRunEnd end);
