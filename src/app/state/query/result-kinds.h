/* The things that are read for a query. A table says of each when it is wanted, when two requests
 * are equal, and how it is read. */
#pragma once

#include "app/state/base/changes.h"
#include "app/state/query/query.h"

typedef enum
{
  MORAINE_RESULT_BANDS,   /* MoraineBands, if they are not the whole run's */
  MORAINE_RESULT_TREE,    /* MoraineTree */
  MORAINE_RESULT_CHANGES, /* MoraineTree: all owners compared, if the tree is not that itself */
  MORAINE_RESULT_GRAPH,   /* MoraineCallGraph */
  MORAINE_RESULT_MATCHES, /* MoraineSeries */
  MORAINE_RESULT_HISTORY, /* MoraineSeries, of the selected row or function */
  MORAINE_RESULT_ADVICE,  /* GStrv */
  MORAINE_RESULT_GROWTH,  /* GArray of MoraineGrowth */
  MORAINE_RESULT_OUTCOME, /* MoraineOutcome */
  MORAINE_RESULT_MATCHES_BEFORE, /* MoraineSeries, of the other run; as is the next */
  MORAINE_RESULT_HISTORY_BEFORE,
  MORAINE_RESULT_LINES,  /* MoraineLineTable */
  MORAINE_RESULT_SOURCE, /* MoraineSourceText */
  MORAINE_RESULT_OFFER,  /* MoraineOffer */
  MORAINE_RESULT_LEFT,   /* MoraineLeft */
  MORAINE_RESULT_SIZES,  /* GArray of MoraineBlocks, of what is selected */
  MORAINE_N_RESULTS
} MoraineResultId;

typedef struct
{
  MoraineChanges change; /* that a new value announces */

  /* All that the result depends on besides the analysis, as text; or NULL if it is not wanted. */
  char *(*make_key) (const MoraineQuery *query);

  /* Runs in another thread. */
  gpointer (*read) (const MoraineQuery *query, GCancellable *cancellable, GError **error);
  GDestroyNotify free;

  /* The old value stays until the new one is there. That is calmer, where it cannot mislead. */
  gboolean stays;

  /* It takes a pass over the file, so for a large one it is first read from a few trees. */
  gboolean is_pass;

  /* It reads trees of its own, and would keep the first one that is shown waiting for a core. */
  gboolean follows_tree;

  /* It is the same however much of the rest of the file has been read. */
  gboolean is_of_one_tree;
} MoraineResultKind;

extern const MoraineResultKind moraine_result_kinds[MORAINE_N_RESULTS];
