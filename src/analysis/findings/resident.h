/* Whether a process holds on to memory that its heap does not explain. The profiler's own tables
 * are taken off first. */
#pragma once

#include "reader/profile.h"

typedef enum
{
  MORAINE_RESIDENT_FOLLOWS, /* the heap; or it is not known */
  MORAINE_RESIDENT_CLIMBS,  /* beyond the most that the heap has been */
  MORAINE_RESIDENT_STAYS,   /* high, long after the heap has fallen */
} MoraineResidentTrend;

typedef struct
{
  MoraineResidentTrend trend;
  guint64 largest;
  guint64 resident; /* late in the run, like the next */
  guint64 heap;
} MoraineResident;

MoraineResident moraine_resident_find (const MoraineProfile *profile);

/* Whether it may have been above @limit between two readings, as the heap was, or was never read.
 */
gboolean moraine_resident_may_hide (const MoraineProfile *profile, guint64 limit);

/* "Resident size climbs to 354.4 MiB"; NULL if it follows the heap. */
char *moraine_resident_describe (MoraineResident self);

/* Sentences on what that usually means; or NULL likewise. */
char *moraine_resident_explain (MoraineResident self);
