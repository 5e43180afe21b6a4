/* Reads any input (packed, piped, pasted or damaged) in one sequential pass. heaptrack's files are
 * replayed. All else is rewritten as clean raw Massif text, each profile into a file without a
 * name. */
#pragma once

#include "reader/text/import.h"

typedef struct _MoraineImporter MoraineImporter;

/* The profiles get their names, and what they know of the user's file, from @input. */
MoraineImporter *moraine_importer_new (GInputStream *stream, const MoraineProfile *input,
                                       const MoraineReadOptions *options);
void moraine_importer_free (MoraineImporter *self);

/* Reads the next profile, and with @tells, tells the options what has arrived of it. Returns FALSE
 * after the last, with an error unless there was one. In an archive, the files after one that has
 * failed can still be read. @import is to be cleared in any case. */
gboolean moraine_importer_next (MoraineImporter *self, MoraineImport *import, gboolean tells,
                                GError **error);

/* Passes over the rest, if that has a checksum for what came before. */
gboolean moraine_importer_verify (MoraineImporter *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineImporter, moraine_importer_free)
