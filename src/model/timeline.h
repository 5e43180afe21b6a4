/* All of a profile's snapshots in file order, and the ways to find one. Every function takes
 * and gives indices into that order, and gives MORAINE_NONE where there is no answer. */
#pragma once

#include "model/format.h"
#include "model/range.h"
#include "model/snapshot.h"

typedef enum
{
  MORAINE_TIMELINE_WHOLE,
  MORAINE_TIMELINE_THINNED, /* it has every snapshot, but only some of their trees */
  MORAINE_TIMELINE_PARTIAL, /* it has only some snapshots, so its largest may not be the peak */
} MoraineCoverage;

typedef struct
{
  MoraineCoverage coverage;
  MoraineTimeUnit unit;
  MoraineMeasure measure;
  guint n_snapshots; /* at least 1 */
  MoraineSnapshot *snapshots;

  /* Packed apart from the snapshots, because drawing a frame runs through all of them. */
  double *positions; /* the times, except that they never go back */
  guint64 *totals;
  double *allocations; /* how many have been made; or NULL */

  double end;           /* the last snapshot's level is known to hold until here */
  double longest_slope; /* over a longer gap between two snapshots, nothing happened */
  guint early_peak;     /* a snapshot that was taken before its event, not after it */
  gboolean is_part;     /* it is of a range that the user has chosen */

  guint n_trees;
  guint *trees; /* the snapshots that have one */

  guint peak;         /* the largest total; among equals, the first with a tree */
  guint largest_tree; /* the largest total that has a tree */
  guint marked_peak;  /* the one that Massif calls the peak */
} MoraineTimeline;

/* Takes @snapshots, whose numbers must rise. @marked is a snapshot's number, or -1. */
MoraineTimeline *moraine_timeline_new (GArray *snapshots, MoraineTimeUnit unit, gint64 marked);
void moraine_timeline_free (MoraineTimeline *self);

/* Takes @snapshots: some of those of @like, perhaps with other trees or sizes. */
MoraineTimeline *moraine_timeline_new_like (const MoraineTimeline *like, GArray *snapshots);

static inline GArray *
moraine_timeline_copy_snapshots (const MoraineTimeline *self, guint first, guint n)
{
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (MoraineSnapshot)),
                              self->snapshots + first, n);
}

/* The number of the snapshot that Massif marked as the peak, or -1. */
static inline gint64
moraine_timeline_get_marked (const MoraineTimeline *self)
{
  return self->marked_peak != MORAINE_NONE ? (gint64) self->snapshots[self->marked_peak].number
                                           : -1;
}

/* Sets `longest_slope`, for a run that has a snapshot at the first event after each interval. Until
 * Massif's table first fills, that interval is 0. @table_size is 0 if not known. */
void moraine_timeline_find_steps (MoraineTimeline *self, guint table_size);

/* The snapshot whose level holds from the one before @index to the one at it, so that it changes in
 * a step. Where there is none, a slope joins the two. */
guint moraine_timeline_find_held (const MoraineTimeline *self, guint index);

/* A point of the outline: so much of the way from one snapshot's level to another's. */
typedef struct
{
  guint from;
  guint to;
  double way;
} MoraineBlend;

MoraineBlend moraine_timeline_locate (const MoraineTimeline *self, double position);

/* The first and the last snapshot of @range. A level that holds into it counts, and so does the
 * last before it, of what is added up. If there is none
 * at all, they are those on either side, and it returns FALSE. */
gboolean moraine_timeline_find_ends (const MoraineTimeline *self, MoraineRange range, guint *first,
                                     guint *last);

/* Sets `peak` and `largest_tree` from the totals. */
void moraine_timeline_find_peaks (MoraineTimeline *self);

guint moraine_timeline_find_number (const MoraineTimeline *self, guint64 number);

/* The snapshot that is the one at @index of @other, or else the last one before it in time. */
guint moraine_timeline_find_same (const MoraineTimeline *self, const MoraineTimeline *other,
                                  guint index);

/* The whole run. It has a length even if all snapshots share one time. */
MoraineRange moraine_timeline_get_extent (const MoraineTimeline *self);

typedef struct
{
  guint64 heap; /* without the allocator's overhead */
  guint64 extra;
  guint64 stacks;
  guint64 resident;
} MoraineLargestParts;

/* Each part at its own largest. */
MoraineLargestParts moraine_timeline_measure_parts (const MoraineTimeline *self);

/* The total's mean over time, along the steps and slopes of its outline. */
guint64 moraine_timeline_get_mean (const MoraineTimeline *self);

/* How many snapshots lie before @position; and how many before or at it. */
guint moraine_timeline_count_before (const MoraineTimeline *self, double position);
guint moraine_timeline_count_through (const MoraineTimeline *self, double position);

/* How many of the snapshots before @index have a tree: a position in `trees`. */
guint moraine_timeline_count_trees_before (const MoraineTimeline *self, guint index);

/* The position in `trees` of the snapshot that has this number. */
guint moraine_timeline_find_tree (const MoraineTimeline *self, guint64 number);

guint moraine_timeline_previous_tree (const MoraineTimeline *self, guint index);
guint moraine_timeline_next_tree (const MoraineTimeline *self, guint index);

/* @index if it has a tree, or else the snapshot nearest in time that has. */
guint moraine_timeline_nearest_tree (const MoraineTimeline *self, guint index);

/* The first of the largest totals from @first to before @end, which is greater. */
guint moraine_timeline_find_largest (const MoraineTimeline *self, guint first, guint end);

/* The largest total among the snapshots of @range; the peak, if that is one of them. */
guint moraine_timeline_find_highest (const MoraineTimeline *self, MoraineRange range);

/* The snapshot that best stands for @range: the largest with a tree, or else the largest. */
guint moraine_timeline_choose_snapshot (const MoraineTimeline *self, MoraineRange range);

/* Whether Massif's mark is so far below the true peak that both deserve to be shown. */
gboolean moraine_timeline_mark_misleads (const MoraineTimeline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineTimeline, moraine_timeline_free)
