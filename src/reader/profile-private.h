/* What profile.c shares with the other files that make profiles. */
#pragma once

#include "reader/profile.h"

/* Checking every line of a file up to this size takes too little time to be noticed. */
#define MORAINE_SMALL_FILE (32 << 20)

MoraineProfile *moraine_profile_new (const char *name);

/* Opens the file, and sets @in_place to whether it is a raw profile, whose header is then read. */
MoraineProfile *moraine_profile_begin (const char *path, gboolean *in_place, GError **error);

/* Notes the size and the state of the file as it is now. */
void moraine_profile_measure (MoraineProfile *self);

/* Gives the profile the snapshots of @index, which has reached the end of the file. Returns FALSE
 * if their numbers are not as Massif writes them. */
gboolean moraine_profile_complete (MoraineProfile *self, MoraineIndex *index, gboolean may_grow);

/* Whatever else went wrong in a file that has changed, the change is the cause. Takes @failure,
 * which may be NULL. */
gboolean moraine_profile_conclude (const MoraineProfile *self, GError *failure, guint64 line,
                                   GError **error);

gboolean moraine_profile_build_index (MoraineProfile *self, MoraineIndex *index,
                                      MoraineSurvey *survey, const MoraineReadOptions *options,
                                      GError **error);

/* In profile-import.c. Each reads the @file that moraine_profile_begin() has opened. */
MoraineProfile *moraine_profile_import (const MoraineProfile *file, MoraineSurvey *survey,
                                        const MoraineReadOptions *options, GError **error);
gboolean moraine_profile_import_each (const MoraineProfile *file, MoraineProfileFunc func,
                                      gpointer data, const MoraineReadOptions *options,
                                      GError **error);
MoraineProfile *moraine_profile_merge_parts (const MoraineProfile *file, MoraineSurvey *survey,
                                             const MoraineReadOptions *options, GError **error);
