/* Rewrites any input (packed, piped, pasted, damaged, or a report of ms_print) as the snapshots
 * of clean raw profiles, in one sequential pass, each into a file that has no name. */
#pragma once

#include "model/run.h"
#include "reader/options.h"
#include "reader/warnings.h"

/* One profile of an input. */
typedef struct
{
  MoraineRun run;
  GArray *warnings; /* MoraineWarning */
  int fd;
  gint64 marked;     /* the number of the snapshot that Massif marked as the peak, or -1 */
  char *member;      /* the name of its file in an archive; or NULL */
  gboolean is_piece; /* it is some lines of a report, without the heading of its table */
  guint64 next_line; /* where another profile begins in the same file; or 0 */
  guint64 error_line;
} MoraineImport;

void moraine_import_clear (MoraineImport *self);

typedef struct _MoraineImporter MoraineImporter;

MoraineImporter *moraine_importer_new (GInputStream *stream, const MoraineReadOptions *options);
void moraine_importer_free (MoraineImporter *self);

/* Reads the next profile, and with @tells, tells the options what has arrived of it. Returns FALSE
 * after the last, with an error unless there was one. In an archive, the files after one that has
 * failed can still be read. @import is to be cleared in any case. */
gboolean moraine_importer_next (MoraineImporter *self, MoraineImport *import, gboolean tells,
                                GError **error);

/* Passes over the rest, if that has a checksum for what came before. */
gboolean moraine_importer_verify (MoraineImporter *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineImporter, moraine_importer_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineImport, moraine_import_clear)
