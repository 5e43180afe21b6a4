/* An open profile: its header and snapshots, and the file from which trees are read on demand.
 * It never changes, and may be used from several threads at once. */
#pragma once

#include "model/run.h"
#include "model/timeline.h"
#include "reader/massif/index.h"
#include "reader/warnings.h"

typedef struct
{
  char *name; /* for messages; safe to show */
  MoraineRun run;
  MoraineTimeline *timeline;
  GArray *warnings;    /* MoraineWarning */
  guint nth;           /* its place among the profiles of its input, from 1; 0 for a plain file */
  gboolean has_others; /* its input holds more profiles */
  gint64 written;      /* when the user's file last was, in seconds since 1970; 0 if not known */

  /*< private >*/
  MoraineBody body;
  gboolean is_imported;
  MorainePlace next; /* from where the file has yet to be read, or would be if it grew */
  guint n_settled;   /* how many snapshots lie before that */
  guint fingerprint; /* of some of the text, to tell a file that has grown from another */
  gboolean checked;  /* every line was, when it was opened */
  guint64 device;    /* of the user's file, which an imported body is not */
  guint64 inode;
  gint64 modified; /* when the file was last written, in nanoseconds */
} MoraineProfile;

/* Opens the file at @path, or standard input for "-", whatever form it is in. @survey may be
 * NULL. An error's message starts with the file's name, and the line if there is one. */
MoraineProfile *moraine_profile_open (const char *path, MoraineSurvey *survey,
                                      const MoraineReadOptions *options, GError **error);

/* The same for what is not a file, such as the clipboard. */
MoraineProfile *moraine_profile_open_stream (GInputStream *stream, const char *name,
                                             MoraineSurvey *survey,
                                             const MoraineReadOptions *options, GError **error);

/* Is given a profile, or else what is wrong with a file in an archive. */
typedef void (*MoraineProfileFunc) (gpointer data, MoraineProfile *profile, const GError *error);

/* Opens every profile of an input in turn. */
gboolean moraine_profile_open_each (const char *path, MoraineProfileFunc func, gpointer data,
                                    const MoraineReadOptions *options, GError **error);
gboolean moraine_profile_open_each_in_stream (GInputStream *stream, const char *name,
                                              MoraineProfileFunc func, gpointer data,
                                              const MoraineReadOptions *options, GError **error);

MoraineProfile *moraine_profile_ref (MoraineProfile *self);
void moraine_profile_unref (MoraineProfile *self);

/* Whether the file that trees are read from is no longer as it was, other than by growing. */
gboolean moraine_profile_has_changed (const MoraineProfile *self);

static inline gboolean
moraine_profile_is_same_file (const MoraineProfile *self, const MoraineProfile *other)
{
  return self->device == other->device && self->inode == other->inode;
}

/* Fails if writing to @path would destroy the profile. */
gboolean moraine_profile_check_not_at (const MoraineProfile *self, const char *path,
                                       GError **error);

/* Hands @visitor the tree of the snapshot at @index, and fails if any line of it is damaged; what
 * the visitor has gathered must then be thrown away. @visitor may be NULL. */
gboolean moraine_profile_walk (const MoraineProfile *self, guint index, MoraineVisitor *visitor,
                               GCancellable *cancellable, GError **error);

/* Passes over the whole file again, for @survey. */
gboolean moraine_profile_survey (const MoraineProfile *self, MoraineSurvey *survey,
                                 const MoraineReadOptions *options, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineProfile, moraine_profile_unref)
