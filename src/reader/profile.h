/* A profile is a timeline and a way to walk its trees. Once open it never changes, and may be used
 * from several threads at once. reader/open/open.h opens one. */
#pragma once

#include "model/timeline.h"
#include "reader/options.h"
#include "reader/profile-file.h"
#include "reader/visitor.h"
#include "reader/warnings.h"

/* What each kind of profile fills in: the two functions below, and how to clear its `contents`. */
typedef struct
{
  gboolean (*walk) (const MoraineProfile *self, guint index, MoraineVisitor *visitor,
                    GCancellable *cancellable, GError **error);
  gboolean (*survey) (const MoraineProfile *self, MoraineSurvey *survey,
                      const MoraineReadOptions *options, GError **error);
  GDestroyNotify clear;
} MoraineProfileKind;

struct _MoraineProfile
{
  char *name; /* for messages; safe to show */
  MoraineRun run;
  MoraineTimeline *timeline;
  GArray *warnings;    /* MoraineWarning */
  guint nth;           /* its place among the profiles of its input, from 1; 0 for a plain file */
  gboolean has_others; /* its input holds more profiles */
  MoraineProfileFile file;

  /*< private >*/
  const MoraineProfileKind *kind;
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

/* Is given a profile, or else what is wrong with a file in an archive. */
typedef void (*MoraineProfileFunc) (gpointer data, MoraineProfile *profile, const GError *error);

MoraineProfile *moraine_profile_ref (MoraineProfile *self);
void moraine_profile_unref (MoraineProfile *self);

/* Hands @visitor the tree of the snapshot at @index, and fails if any of it is damaged; what the
 * visitor has gathered must then be thrown away. @visitor may be NULL. */
gboolean moraine_profile_walk (const MoraineProfile *self, guint index, MoraineVisitor *visitor,
                               GCancellable *cancellable, GError **error);

/* Hands every tree to the visitors of @survey, which starts afresh. */
gboolean moraine_profile_survey (const MoraineProfile *self, MoraineSurvey *survey,
                                 const MoraineReadOptions *options, GError **error);

/* For those who make profiles. A copy has the run and the file, but no snapshots and no kind. */
MoraineProfile *moraine_profile_new (const char *name);
MoraineProfile *moraine_profile_copy (const MoraineProfile *profile);

/* Whatever else went wrong in a file that has changed, the change is the cause. Takes @failure,
 * which may be NULL, and says where it was. */
gboolean moraine_profile_conclude (const MoraineProfile *self, GError *failure, guint64 line,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineProfile, moraine_profile_unref)
