/* The arithmetic that sorting and hashing share. */
#pragma once

#include <glib.h>

/* -1, 0 or 1 for a comparison function, where a difference could overflow. */
#define MORAINE_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* For qsort(), of doubles. */
static inline int
moraine_maths_compare (const void *a, const void *b)
{
  return MORAINE_COMPARE (*(const double *) a, *(const double *) b);
}

/* Spreads the bits of @key over the upper half of the result: Fibonacci hashing. */
static inline guint64
moraine_maths_scatter (guint64 key)
{
  return key * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15);
}
