/* A few lines of source around each large owner. */
#pragma once

#include "analysis/trees/line-table.h"

typedef struct
{
  const char *const *folders; /* NULL for no source at all */
  gboolean is_confined;       /* a file elsewhere is not read, though the profile has its path */
} MoraineSources;

/* Returns whether any were found. */
gboolean moraine_excerpts_add (GString *html, const MoraineLineTable *table, MoraineMeasure measure,
                               MoraineSources sources);
