/* Makes the importer something that can be resumed. It pulls its input, and may have to wait for
 * that, so it gets a thread of its own. */
#pragma once

#include "reader/text/import.h"

typedef struct _MoraineImportThread MoraineImportThread;

/* As for moraine_imported_choose(). Both must outlive it. If the stream @can_grow, the thread
 * pauses at the end of a heaptrack file that is not complete, with all that it has unpacked and
 * replayed. */
MoraineImportThread *moraine_import_thread_new (const MoraineProfile *file, GInputStream *stream,
                                                gboolean can_grow);
void moraine_import_thread_free (MoraineImportThread *self);

/* Lets it run until it has ended, failed or paused, and returns TRUE. If the caller @wants_parts,
 * it returns FALSE after a while, with what has arrived; that is imported on meanwhile. */
gboolean moraine_import_thread_run (MoraineImportThread *self, gboolean wants_parts,
                                    const MoraineReadOptions *options, MoraineImport *import,
                                    GError **error);

gboolean moraine_import_thread_is_paused (const MoraineImportThread *self);
