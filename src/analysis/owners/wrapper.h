/* Judges by a function's name alone whether it allocates on behalf of its callers. */
#pragma once

#include <glib.h>

typedef enum
{
  MORAINE_WRAPPER_NO,
  MORAINE_WRAPPER_MAYBE, /* it says what it allocates, as alloc_tiles does */
  MORAINE_WRAPPER_YES,   /* it says no more than how, as xmalloc_aligned and Arena::grow do */
} MoraineWrapper;

/* @name is in the form MORAINE_SYMBOL_QUALIFIED. */
MoraineWrapper moraine_wrapper_judge (const char *name);
