/* The profiles in some files, folders and archives, in brief. A listing never changes, and keeps no
 * file open. */
#pragma once

#include "analysis/listed.h"

typedef struct
{
  GArray *profiles; /* MoraineListed, the largest peak first; or runs, in their order */
  gboolean is_of_runs;
  MoraineRules *rules; /* under which those have been compared; or NULL */
  GStrv warnings;      /* of what could not be read */
  GBytes *text;        /* that it was made from; or NULL */
} MoraineListing;

typedef struct
{
  GStrv paths;             /* a folder stands for the files right in it, by their names */
  MoraineListing *earlier; /* whose files are not read again, unless they have changed; or NULL */
  char *command;           /* only its profiles count; or NULL */
  gboolean finds_runs; /* they are taken for runs if they are of one program, and not of one run */
  MoraineRules *rules; /* they are runs, and each is compared with the one before; or NULL */
} MoraineListingRequest;

/* Snapshot files of one run become one profile. Fails if there is no profile at all. */
MoraineListing *moraine_listing_new (const MoraineListingRequest *request,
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

/* Of its files, each once. */
GStrv moraine_listing_list_paths (const MoraineListing *self);

MORAINE_DECLARE_REFERENCES (MoraineListing, moraine_listing)
