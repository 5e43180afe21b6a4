/* How one run of a list differs from the one before. It holds on to neither, and never changes. */
#pragma once

#include "analysis/findings/outcome.h"

typedef struct
{
  gboolean is_compared; /* if not, it has just its own owners */
  gint64 peak_change;
  GArray *owners; /* MoraineOwnerPair, without the tiny ones */
  GArray *turns;  /* MoraineTurn, without their growth */
  char *words;    /* translated: "log_row +3.3 MiB, and it began to grow" */
  int weight;     /* -1 if it is much worse, 1 if it is much better, or 0 */

  /*< private >*/
  GStringChunk *names;
} MoraineDelta;

/* @baseline may be NULL. */
MoraineDelta *moraine_delta_new (MoraineAnalysis *baseline, MoraineAnalysis *analysis);

MORAINE_DECLARE_REFERENCES (MoraineDelta, moraine_delta)
