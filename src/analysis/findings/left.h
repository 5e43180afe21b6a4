/* What was still allocated when a run ended: the program's, its known leaks, and what its runtime
 * keeps for itself, such as the buffers of stdio and the tables of the loader. */
#pragma once

#include "analysis/owners/rules.h"
#include "model/strings.h"
#include "reader/profile.h"

/* Some blocks: those of one owner's line that piled up, or those of one suppression. */
typedef struct
{
  const char *name;  /* the owner, or the pattern */
  const char *label; /* of the owner's frame; or NULL */
  guint64 bytes;
  guint64 count;
} MoraineLeak;

typedef struct
{
  guint64 bytes;
  guint64 of_runtime;
  guint64 suppressed;
  GArray *piles; /* MoraineLeak: among the program's bytes, with the most blocks first */
  GArray *known; /* MoraineLeak, one for each suppression */

  /*< private >*/
  MoraineStrings *strings;
} MoraineLeft;

/* The run must have counts. With a @pattern, only the program's bytes that pass through such
 * functions count. */
MoraineLeft *moraine_left_measure (MoraineProfile *profile, MoraineRules *rules,
                                   const char *pattern);
void moraine_left_free (MoraineLeft *self);

/* A sentence that does not call it left at exit unless the program did exit. */
char *moraine_left_describe (const MoraineLeft *self, MoraineRunEnd end);

/* "600 blocks piled up at labels.cpp:22" */
char *moraine_left_describe_pile (const MoraineLeak *pile);

/* A line for each suppression, with what it hid or that it matches nothing. */
GStrv moraine_left_describe_known (const MoraineLeft *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineLeft, moraine_left_free)
