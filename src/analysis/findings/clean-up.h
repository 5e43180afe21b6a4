/* Finds where a program begins to free its memory before it exits. */
#pragma once

#include "analysis/findings/level.h"

/* How many of @n levels come before that. */
guint moraine_clean_up_find (const MoraineLevel *levels, guint n);

/* The same for any fall that matters beside what they have gained since @time. */
guint moraine_clean_up_find_above (const MoraineLevel *levels, guint n, double time);
