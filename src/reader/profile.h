/* A profile is a timeline and a way to walk its trees. Once open it never changes, and may be used
 * from several threads at once. reader/open/reader.h opens one. */
#pragma once

#include <gio/gio.h>

#include "model/timeline.h"
#include "reader/profile-file.h"
#include "reader/progress.h"
#include "reader/visitor.h"
#include "reader/warnings.h"

typedef struct _MoraineProfile MoraineProfile;

/* How a file is to be read. Zero is the default for every field. */
typedef struct
{
  GCancellable *cancellable;
  MoraineProgress *progress;

  /* Which profile to read, from 1, of an input that holds several. By default it is the first that
   * is more than a piece, with a warning of the others unless the caller @lists_others. */
  guint nth;
  gboolean lists_others;

  /* Files of one run, to be read as one timeline in place of the file that is opened. */
  const char *const *parts;

  MoraineMeasure measure; /* if the profile has it */

  /* Check every tree line even in a large file, where skipped lines are otherwise only counted. */
  gboolean check_all;

  /* Set by the reader: the file may still be being written, so an end that is cut is waited for. */
  gboolean may_grow;

  /* Set by import-thread.c. The first is called now and then, from any thread, with what has come
   * so far; a part without a timeline has yet to be read, and must be copied to outlast the call.
   * The second is called at the end of a file that could go on, and returns whether to read on. */
  void (*arrived) (gpointer data, MoraineProfile *part);
  gboolean (*paused) (gpointer data, MoraineProfile *profile);
  gpointer data;

  /* Is told of each event of a heaptrack file, from another thread; or NULL. */
  void (*watch) (gpointer data, guint32 stack, gint64 change, guint64 time);
  gpointer watcher;

  /* These change how the work is done, never its result. */
  guint64 step_size;
  guint n_threads;
  gsize block_size;
  gsize range_size;
  gboolean portable;
} MoraineReadOptions;

#define MORAINE_N_PARTS 32

/* The blocks in use of one size, from one stack. */
typedef struct
{
  guint64 size;
  guint64 count;
  guint32 key;
  guint32 parts; /* a bit for each part of the run, by its allocations, whose blocks the stack still
                    has */
} MoraineBlocks;

/* What each kind of profile fills in: the functions below, and how to clear its `contents`. */
typedef struct
{
  gboolean (*walk) (const MoraineProfile *self, guint index, MoraineVisitor *visitor,
                    GCancellable *cancellable, GError **error);
  gboolean (*survey) (const MoraineProfile *self, MoraineSurvey *survey,
                      const MoraineReadOptions *options, GError **error);
  GDestroyNotify clear;
  GArray *(*list_blocks) (const MoraineProfile *self, guint index, MoraineVisitor *visitor,
                          gboolean with_parts);
  gboolean surveys_at_once; /* all trees take hardly longer than a few */
} MoraineProfileKind;

typedef guint64 MoraineTotals[MORAINE_N_MEASURES];

struct _MoraineProfile
{
  char *name; /* for messages; safe to show */
  char *path; /* of a regular file, which can be read again; or NULL */
  MoraineRun run;
  MoraineTimeline *timeline;
  GArray *totals;      /* MoraineTotals of each snapshot, if the run `has_counts` */
  GArray *warnings;    /* MoraineWarning */
  guint nth;           /* its place among the profiles of its input, from 1; 0 for a plain file */
  gboolean has_others; /* its input holds more profiles */
  MoraineProfileFile file;
  MoraineProfile *whole; /* from which this one was cropped; or NULL */

  /*< private >*/
  const MoraineProfileKind *kind;
  guint first;       /* how many snapshots of the contents lie before its own */
  guint uncounted;   /* and the last of those whose counts are left out */
  gpointer contents; /* the kind's own, in an atomic reference-counted box */
};

/* A snapshot of a profile, by its index. */
typedef struct
{
  MoraineProfile *profile;
  guint index;
} MoraineMoment;

static inline const MoraineSnapshot *
moraine_moment_get_snapshot (const MoraineMoment *moment)
{
  return &moment->profile->timeline->snapshots[moment->index];
}

/* Whether its tree is made from so many stacks that showing every one would take many seconds. */
gboolean moraine_moment_has_huge_tree (const MoraineMoment *moment);

/* Is given a profile, or else what is wrong with a file in an archive. */
typedef void (*MoraineProfileFunc) (gpointer data, MoraineProfile *profile, const GError *error);

/* Hands @visitor the tree of the snapshot at @index, and fails if any of it is damaged; what the
 * visitor has gathered must then be thrown away. @visitor may be NULL. */
gboolean moraine_profile_walk (const MoraineProfile *self, guint index, MoraineVisitor *visitor,
                               GCancellable *cancellable, GError **error);

/* Hands every tree to the visitors of @survey, which starts afresh. */
gboolean moraine_profile_survey (const MoraineProfile *self, MoraineSurvey *survey,
                                 const MoraineReadOptions *options, GError **error);

/* The MoraineBlocks at a snapshot that the @visitor of a survey tallies, under one key each. The
 * run must have counts. */
static inline GArray *
moraine_profile_list_blocks (const MoraineProfile *self, guint index, MoraineVisitor *visitor,
                             gboolean with_parts)
{
  return self->kind->list_blocks (self, index, visitor, with_parts);
}

/* The same run under another measure, if it has that; or else @profile. Nothing is read again. */
MoraineProfile *moraine_profile_measure (MoraineProfile *profile, MoraineMeasure measure);

/* The last snapshot's total. The run must have counts. */
static inline guint64
moraine_profile_get_total (const MoraineProfile *self, MoraineMeasure measure)
{
  return g_array_index (self->totals, MoraineTotals, self->totals->len - 1)[measure];
}

/* The part of the run in @range. What is counted is counted from its start. */
MoraineProfile *moraine_profile_crop (MoraineProfile *profile, MoraineRange range);

/* Makes the timeline of a profile that has `totals`. Takes @snapshots. @like may be NULL. */
void moraine_profile_apply_totals (MoraineProfile *self, const MoraineTimeline *like,
                                   GArray *snapshots, MoraineMeasure measure);

/* One with the trees of @profile, and no timeline yet. */
MoraineProfile *moraine_profile_share (const MoraineProfile *profile);

/* For those who make profiles. A copy has the run and the file, but no snapshots and no kind. */
MoraineProfile *moraine_profile_new (const char *name);
MoraineProfile *moraine_profile_copy (const MoraineProfile *profile);

/* Whatever else went wrong in a file that has changed, the change is the cause. Takes @failure,
 * which may be NULL, and says where it was. */
gboolean moraine_profile_conclude (const MoraineProfile *self, GError *failure, guint64 line,
                                   GError **error);

MORAINE_DECLARE_REFERENCES (MoraineProfile, moraine_profile)
