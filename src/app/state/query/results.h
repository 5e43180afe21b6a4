/* Keeps what has been read in step with a query, reading off the main thread. */
#pragma once

#include "app/state/query/result-kinds.h"

/* It has a value, an error, or neither. */
typedef struct
{
  gpointer value;
  GError *error;
  gboolean is_current; /* FALSE while it is being read */
} MoraineResult;

/* Called from the main loop when a result has been read. */
typedef void (*MoraineResultFunc) (gpointer owner, MoraineResultId id);

typedef struct _MoraineResults MoraineResults;

MoraineResults *moraine_results_new (MoraineResultFunc arrived, gpointer owner);
void moraine_results_free (MoraineResults *self);

const MoraineResult *moraine_results_get (const MoraineResults *self, MoraineResultId id);

/* Starts to read a result if @query calls for another. Returns whether its value or error has
 * changed already. */
gboolean moraine_results_update (MoraineResults *self, MoraineResultId id,
                                 const MoraineQuery *query);

/* Drops everything, as a new analysis calls for. */
void moraine_results_forget (MoraineResults *self);

/* Keeps the values for a later analysis of the same run, until they have been read again. What is
 * of one tree holds unless @trees_too. */
void moraine_results_outdate (MoraineResults *self, gboolean trees_too);

/* Reads a result at once, in this thread. */
void moraine_results_put (MoraineResults *self, MoraineResultId id, const MoraineQuery *query);
