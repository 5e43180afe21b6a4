/* The profiles in some files, folders and archives, in brief. A listing never changes, and keeps no
 * file open. */
#pragma once

#include "analysis/findings/growing-owners.h"

typedef struct
{
  /* What to open it by; see MoraineReadOptions. `path` is NULL in a listing of text. */
  char *path;
  guint nth;
  GStrv parts;

  char *name; /* of its file; safe to show */
  GPid pid;   /* as that name tells it, or 0 */
  MoraineRun run;
  MoraineSnapshot peak;
  guint n_snapshots;
  float shape[MORAINE_SHAPE_LENGTH]; /* the total at even steps through the run */

  /*< private >*/
  MoraineProfileFile file; /* as it was then; it is not open */
  char *warning;           /* its first; or NULL */
  gboolean is_moment;      /* it may be one of the snapshots that vgdb asked for */
} MoraineListed;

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
