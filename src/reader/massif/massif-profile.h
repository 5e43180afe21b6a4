/* The kind of profile whose trees are read, when they are wanted, from a file of raw Massif text.
 */
#pragma once

#include "reader/massif/index.h"

/* Makes @self one, whose snapshots lie from @start on and have yet to be read. */
MoraineBody *moraine_massif_profile_begin (MoraineProfile *self, MorainePlace start);

/* Reads all of a user's file. Returns FALSE without an error if it has to be imported instead. */
gboolean moraine_massif_profile_read (MoraineProfile *self, MoraineSurvey *survey,
                                      const MoraineReadOptions *options, GError **error);

/* Begins and reads what the importer has written. @marked is as for moraine_timeline_new(). */
gboolean moraine_massif_profile_read_imported (MoraineProfile *self, gint64 marked,
                                               MoraineSurvey *survey,
                                               const MoraineReadOptions *options, GError **error);

/* The parts of those, for reading in steps. */

/* Notes how large the file is now, and the layout of its code unless that is known. */
void moraine_massif_profile_measure (MoraineProfile *self, GCancellable *cancellable);

/* As moraine_profile_conclude(), but damage is no error: that is for the importer to tell. */
gboolean moraine_massif_profile_conclude (const MoraineProfile *self, GError *failure,
                                          GError **error);

/* Takes the entries of @index. With the second, that has reached the end of the file,
 * and FALSE means that their numbers are not as Massif writes them. */
void moraine_massif_profile_fill (MoraineProfile *self, MoraineIndex *index);
gboolean moraine_massif_profile_complete (MoraineProfile *self, MoraineIndex *index,
                                          gboolean may_grow);
