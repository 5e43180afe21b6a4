/* One profile that the importer has found in an input. */
#pragma once

#include "reader/profile.h"

typedef struct
{
  MoraineProfile *profile; /* without a timeline, its file has yet to be read */
  gint64 marked;           /* the number of the snapshot that Massif marked as the peak, or -1 */
  gboolean is_member;      /* of an archive */
  gboolean is_piece;       /* it is some lines of a report, without the heading of its table */
  guint64 next_line;       /* where another profile begins in the same file; or 0 */
  guint64 error_line;
} MoraineImport;

static inline void
moraine_import_clear (MoraineImport *self)
{
  g_clear_pointer (&self->profile, moraine_profile_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineImport, moraine_import_clear)
