/* Turns allocations and frees into about a thousand samples, evenly spaced in time, and more where
 * allocations crowd. Each interval
 * keeps its highest moment, so the first moment of the peak is always one. So are the start and the
 * end. */
#pragma once

#include "model/format.h"

typedef struct
{
  guint64 time;     /* in milliseconds */
  guint64 resident; /* the most in its interval; 0 if not known */
  guint64 totals[MORAINE_N_MEASURES];
  GBytes *changes[MORAINE_N_MEASURES]; /* since the sample before; see change-sums.h */
} MoraineSample;

typedef struct _MoraineSampler MoraineSampler;

MoraineSampler *moraine_sampler_new (void);
void moraine_sampler_watch (MoraineSampler *self,
                            void (*watch) (gpointer data, guint32 stack, gint64 change,
                                           guint64 time),
                            gpointer data);
void moraine_sampler_free (MoraineSampler *self);

/* Blocks of one size and stack are of one sort. Sorts are numbered from 0. */
void moraine_sampler_add_sort (MoraineSampler *self, guint64 size, guint32 stack);

/* Returns FALSE if all the bytes would be more than a number can hold. */
gboolean moraine_sampler_allocate (MoraineSampler *self, guint32 number);

/* Returns FALSE if there is no such block. */
gboolean moraine_sampler_release (MoraineSampler *self, guint32 number, gboolean is_temporary);

/* Events have no time of their own: they are at the last one that was set. */
void moraine_sampler_set_time (MoraineSampler *self, guint64 time);
void moraine_sampler_set_resident (MoraineSampler *self, guint64 bytes);

/* The samples, if the run ended here. It may still go on. */
GArray *moraine_sampler_list (MoraineSampler *self);
