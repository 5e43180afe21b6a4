/* One row of a profile: a moment, its totals, and how large its tree is. */
#pragma once

#include <glib.h>

/* An index or id that refers to nothing. */
#define MORAINE_NONE G_MAXUINT32

typedef struct
{
  guint64 number; /* as in the file, which need not start at 0 */
  guint64 time;   /* in ticks; see moraine_time_unit_get_ticks() */
  guint64 heap;   /* what its tree weighs */
  guint64 extra;
  guint64 stacks;
  guint32 n_nodes;  /* 0 without a tree; the most that it can have, if it is made from stacks */
  guint32 tables;   /* in KiB: about how much of the next is the profiler's own */
  guint64 resident; /* bytes; 0 if not known */
} MoraineSnapshot;

static inline guint64
moraine_snapshot_total (const MoraineSnapshot *snapshot)
{
  return snapshot->heap + snapshot->extra + snapshot->stacks;
}

static inline gboolean
moraine_snapshot_has_tree (const MoraineSnapshot *snapshot)
{
  return snapshot->n_nodes > 0;
}

/* Whether the total can be told as a signed 64-bit number, given that each part can. */
static inline gboolean
moraine_snapshot_total_fits (const MoraineSnapshot *snapshot)
{
  return snapshot->heap + snapshot->extra <= G_MAXINT64 &&
         moraine_snapshot_total (snapshot) <= G_MAXINT64;
}
