/* Turns allocations and frees into about a thousand samples, evenly spaced in time, and more where
 * allocations crowd. Each interval
 * keeps its highest moment, so the first moment of the peak is always one. So are the start, the
 * end, and the first moment with the most blocks. */
#pragma once

#include "model/format.h"
#include "reader/heaptrack/stack-table.h"

/* What is counted for each allocation site. With the sites' sizes, these give every measure. */
typedef enum
{
  MORAINE_SAMPLED_BLOCKS, /* in use */
  MORAINE_SAMPLED_ALLOCATIONS,
  MORAINE_SAMPLED_TEMPORARY,
  MORAINE_N_SAMPLED
} MoraineSampled;

typedef struct
{
  guint64 time;     /* in milliseconds */
  guint64 resident; /* the most in its interval; 0 if not known */
  guint64 totals[MORAINE_N_MEASURES];
  guint32 n_nodes;                    /* in the table of stacks by then */
  gboolean is_extra;                  /* it is there only because it had the most blocks so far */
  GBytes *changes[MORAINE_N_SAMPLED]; /* since the sample before; see change-sums.h */
} MoraineSample;

typedef struct _MoraineSampler MoraineSampler;

MoraineSampler *moraine_sampler_new (MoraineStackTable *table);
void moraine_sampler_watch (MoraineSampler *self,
                            void (*watch) (gpointer data, guint32 stack, gint64 change,
                                           guint64 time),
                            gpointer data);
void moraine_sampler_free (MoraineSampler *self);

/* Returns FALSE if all the bytes would be more than a number can hold. */
gboolean moraine_sampler_allocate (MoraineSampler *self, guint32 number);

/* Returns FALSE if there is no such block. */
gboolean moraine_sampler_release (MoraineSampler *self, guint32 number, gboolean is_temporary);

/* Events have no time of their own: they are at the last one that was set. */
void moraine_sampler_set_time (MoraineSampler *self, guint64 time);
void moraine_sampler_set_resident (MoraineSampler *self, guint64 bytes);

/* The samples, if the run ended here. It may still go on. */
GArray *moraine_sampler_list (MoraineSampler *self);
