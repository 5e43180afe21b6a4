/* Reads the snapshots that begin in one stretch of a file: the work of one thread at a time. It
 * knows only text as Massif writes it, cut anywhere. */
#pragma once

#include <stdatomic.h>

#include "reader/massif/body.h"
#include "reader/massif/walker.h"

/* What the threads of one pass share. */
typedef struct
{
  MoraineTimeUnit unit;
  atomic_uint n_snapshots;
  atomic_bool abandoned; /* some stretch has failed, so the others need not go on */
} MorainePass;

typedef struct
{
  guint64 from;
  guint64 to;
  gboolean is_first;    /* a snapshot begins at @from */
  gboolean is_one_tree; /* it ends after its first tree */

  /* Results. Lines are counted from 0 at `first_offset`. */
  GArray *entries;      /* the caller's, to be added to */
  gint64 marked;        /* the number of the last snapshot marked as the peak, or -1 */
  guint64 first_offset; /* where reading began, or MORAINE_END_OF_FILE if no snapshot begins here */
  guint64 next_offset;  /* of the first snapshot after the stretch, or MORAINE_END_OF_FILE */
  guint64 n_lines;
  guint64 last_offset; /* where the last snapshot began, whole or not, and on which line */
  guint64 last_line;
  gboolean has_last;    /* that one is among the snapshots */
  MoraineDamage damage; /* found on the line after those */
} MoraineStretch;

void moraine_stretch_read (MoraineStretch *self, MorainePass *pass, MoraineLineBuffer *lines,
                           MoraineWalker *walker, MoraineVisitor *visitor);
