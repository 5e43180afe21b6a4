/* Every function of one snapshot, or of a comparison of two, and the calls between them. A byte
 * counts once for a function or a call, however often recursion puts it on the byte's path. */
#pragma once

#include "analysis/trees/derived-tree.h"

/* Arrays of bytes have the snapshot's first, then the baseline's. */
enum
{
  MORAINE_NOW,
  MORAINE_BEFORE,
  MORAINE_N_SIDES
};

typedef struct
{
  guint32 name;
  guint32 label;
  gboolean is_foreign;
  guint64 own[MORAINE_N_SIDES];       /* bytes of which it is the owner */
  guint64 inclusive[MORAINE_N_SIDES]; /* bytes that have it on their path */
} MoraineFunction;

typedef struct
{
  guint32 caller; /* an index into the functions */
  guint32 callee;
  guint64 bytes[MORAINE_N_SIDES];
} MoraineCall;

typedef struct
{
  MoraineStrings *strings;
  GArray *functions;
  GArray *calls;
  guint64 heap;
  MoraineMeasure measure;
  gboolean is_comparison;
  gboolean hides[MORAINE_N_SIDES]; /* whether any bytes are below the threshold */
} MoraineCallGraph;

/* Of @spec only the rules and the search count. @baseline may be NULL. */
MoraineCallGraph *moraine_call_graph_new (const MoraineTreeSpec *spec, const MoraineMoment *moment,
                                          const MoraineMoment *baseline, GCancellable *cancellable,
                                          GError **error);

/* Whether @bytes are missing on one side of a comparison, where the threshold may hide them. */
gboolean moraine_call_graph_is_uncertain (const MoraineCallGraph *self, const guint64 *bytes);

static inline MoraineFunction *
moraine_call_graph_get (const MoraineCallGraph *self, guint function)
{
  return &g_array_index (self->functions, MoraineFunction, function);
}

MORAINE_DECLARE_REFERENCES (MoraineCallGraph, moraine_call_graph)
