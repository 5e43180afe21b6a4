/* The file of one recorded process. It can be opened from its first piece on, and until then an
 * earlier file of its name is left alone. */
#pragma once

#include "reader/profile.h"

typedef struct
{
  char *path;
  gboolean exists;
  guint64 peak;
  gint64 size;                   /* as the journal has left it */
  MoraineBlindSpots blind_spots; /* a Massif file gets their marks whenever it is replaced */

  /*< private >*/
  int fd; /* has a lock, by which readers know that more is to come */
  char *command;
  guint64 n_snapshots;
  MoraineSnapshot last;
} MoraineJournal;

/* Takes @path. */
void moraine_journal_init (MoraineJournal *self, char *path);
void moraine_journal_clear (MoraineJournal *self);

/* Appends @piece, or begins the file with it. A failure leaves the file as it was. */
gboolean moraine_journal_add_piece (MoraineJournal *self, GBytes *piece, GError **error);

/* The rest are for Massif's snapshots. */

/* The process has become another program, whose first snapshot starts the file afresh. */
void moraine_journal_restart (MoraineJournal *self);

/* Appends the one snapshot of @profile, unless nothing has happened since the last. If the file is
 * to start afresh, it does so with those at @paths merged. A failure leaves it as it was. */
gboolean moraine_journal_add (MoraineJournal *self, const MoraineProfile *profile,
                              const char *const *paths, GError **error);

/* Adds the snapshots of the file at @path, which may be earlier than the last. */
gboolean moraine_journal_insert (MoraineJournal *self, const char *path, GError **error);

/* A name for the snapshots so far that holds even if the file is moved; or NULL. */
char *moraine_journal_get_own_path (const MoraineJournal *self);

/* Replaces the file, in one step, by the files at @paths merged. */
gboolean moraine_journal_replace (MoraineJournal *self, const char *const *paths, GError **error);
