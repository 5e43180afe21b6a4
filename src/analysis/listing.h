/* The profiles in some files, folders and archives, in brief. A listing never changes, and keeps no
 * file open. */
#pragma once

#include "analysis/listed.h"

typedef struct
{
  GArray *profiles; /* MoraineListed, the largest peak first */
  GStrv warnings;   /* of what could not be read */
  GBytes *text;     /* that it was made from; or NULL */
} MoraineListing;

/* A folder stands for the files right in it. Snapshot files of one run become one profile. Fails if
 * there is no profile at all. Files that have not changed since @earlier, if given, are not read.
 */
MoraineListing *moraine_listing_new (const char *const *paths, const MoraineListing *earlier,
                                     GCancellable *cancellable, GError **error);
MoraineListing *moraine_listing_new_for_text (GBytes *text, const char *name,
                                              GCancellable *cancellable, GError **error);

/* @profile, which was read from @path, and its siblings; NULL without an error if it has none. */
MoraineListing *moraine_listing_new_for_siblings (const MoraineProfile *profile, const char *path,
                                                  GCancellable *cancellable, GError **error);

static inline const MoraineListed *
moraine_listing_get (const MoraineListing *self, guint index)
{
  return &g_array_index (self->profiles, MoraineListed, index);
}

MORAINE_DECLARE_REFERENCES (MoraineListing, moraine_listing)
