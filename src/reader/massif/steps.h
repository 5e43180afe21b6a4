/* Profiles of part of a file: one that is too large to wait for, or is still arriving. Each step
 * makes a new profile, and a survey that is handed from step to step sees each tree as it is read.
 *
 * A function that returns NULL without an error leaves the file to moraine_profile_open(). */
#pragma once

#include "reader/profile.h"

/* Reads a few trees from across a raw file, and its end, if it is larger than @least_size. */
MoraineProfile *moraine_partial_open (const char *path, guint64 least_size, MoraineSurvey *survey,
                                      const MoraineReadOptions *options, GError **error);

/* What the `arrived` of MoraineReadOptions is given, as a profile that has yet to be read. */
MoraineProfile *moraine_partial_new_arriving (const char *name, const MoraineRun *run, int fd);

/* Reads about @n_bytes more of the file, which may have grown. The result is whole if that reaches
 * the end. What is arriving never is, and is read to exactly @n_bytes from its start. */
MoraineProfile *moraine_partial_read_on (const MoraineProfile *profile, guint64 n_bytes,
                                         MoraineSurvey *survey, const MoraineReadOptions *options,
                                         GError **error);

/* The profile with a few trees from across it, among them those of the snapshots that have one of
 * the @n_kept numbers. It is @profile itself if a pass over that takes no time anyway. */
MoraineProfile *moraine_partial_thin (MoraineProfile *profile, const guint64 *kept, guint n_kept);

typedef enum
{
  MORAINE_FILE_UNCHANGED,
  MORAINE_FILE_GROWN,   /* and is large, so that only what is new should be read */
  MORAINE_FILE_SIMILAR, /* it may be a longer version of the same run */
  MORAINE_FILE_DIFFERENT,
} MoraineFileChange;

/* What has become of the file at @path, from which @profile was read. */
MoraineFileChange moraine_partial_compare_file (const MoraineProfile *profile, const char *path);

/* Whether @later has the snapshots of @earlier, or those that Massif has kept of them, and more. */
gboolean moraine_partial_is_same_run (const MoraineProfile *earlier, const MoraineProfile *later);

/* Whether a recorder holds the file at @path, as it does until it has finished. */
gboolean moraine_partial_is_being_recorded (const char *path);
