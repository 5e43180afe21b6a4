/* One step into a band: the chart then holds only that band's bytes, divided in another way. */
#pragma once

#include <glib.h>

#define MORAINE_MAX_SPLITS 8

typedef enum
{
  MORAINE_SPLIT_CALLERS,
  MORAINE_SPLIT_LINES,
  MORAINE_SPLIT_OTHER, /* into the owners that have no band */
} MoraineSplitKind;

typedef struct
{
  MoraineSplitKind kind;
  char *name;   /* the band's, or the pattern that chose several */
  GStrv owners; /* whose bytes are split; for Other, the bands that are not */
  GStrv passed; /* callers that are passed over, because all of the bytes come through them */
} MoraineSplit;

static inline void
moraine_split_clear (MoraineSplit *self)
{
  g_free (self->name);
  g_strfreev (self->owners);
  g_strfreev (self->passed);
}
