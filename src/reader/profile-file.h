/* The file behind a profile: which one the user opened, and whether it is still as it was. */
#pragma once

#include <glib.h>

typedef struct
{
  /* Of the user's file; 0 if there is none. */
  guint64 device;
  guint64 inode;
  gint64 written; /* in seconds since 1970 */

  /* Of what trees are read from. */
  int fd;
  gboolean is_in_place; /* that is the user's file, and not a copy that nobody else can change */
  guint64 size;
  gint64 modified;   /* in nanoseconds */
  guint fingerprint; /* of some of the text, to tell a file that has grown from another */
} MoraineProfileFile;

/* @path is "-" for standard input. */
gboolean moraine_profile_file_open (MoraineProfileFile *self, const char *path, GError **error);
void moraine_profile_file_close (MoraineProfileFile *self);

/* Notes the size and the state of the file as it is now. */
void moraine_profile_file_measure (MoraineProfileFile *self);

/* Whether it is no longer as it was, other than by growing. */
gboolean moraine_profile_file_has_changed (const MoraineProfileFile *self);

/* Whether the file at @path is this one, just as it was. */
gboolean moraine_profile_file_is_at (const MoraineProfileFile *self, const char *path);

static inline gboolean
moraine_profile_file_is_same (const MoraineProfileFile *self, const MoraineProfileFile *other)
{
  return self->device == other->device && self->inode == other->inode;
}
