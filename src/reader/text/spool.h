/* The importer's output: a buffered file without a name, in the user's cache folder, in which
 * what was written can be corrected or taken back. After a failure, writing does nothing. */
#pragma once

#include <glib.h>

typedef struct _MoraineSpool MoraineSpool;

MoraineSpool *moraine_spool_new (void);
void moraine_spool_free (MoraineSpool *self);

void moraine_spool_write (MoraineSpool *self, const char *text, gsize length);
void moraine_spool_print (MoraineSpool *self, const char *text);

guint64 moraine_spool_tell (const MoraineSpool *self);

/* Replaces text that was written at @offset. */
void moraine_spool_overwrite (MoraineSpool *self, guint64 offset, const char *text, gsize length);

/* Takes back all from @offset on. */
void moraine_spool_rewind (MoraineSpool *self, guint64 offset);

gboolean moraine_spool_has_failed (const MoraineSpool *self);

/* Hands over the file, or returns -1 with the first failure. */
int moraine_spool_finish (MoraineSpool *self, GError **error);

/* Writes out all that has been added, and returns the file, which stays the spool's; or -1. */
int moraine_spool_share (MoraineSpool *self);
