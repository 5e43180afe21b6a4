/* The profiles of an input that the importer reads: the one that is wanted, or each in turn. */
#pragma once

#include "reader/text/import.h"

/* @file has the input's name and size, and no snapshots. */
gboolean moraine_imported_choose (const MoraineProfile *file, GInputStream *stream,
                                  const MoraineReadOptions *options, MoraineImport *import,
                                  GError **error);

/* Makes a profile of what has been imported, and shows its trees to @survey. */
MoraineProfile *moraine_imported_adopt (const MoraineImport *import, MoraineSurvey *survey,
                                        const MoraineReadOptions *options, GError **error);

gboolean moraine_imported_open_each (const MoraineProfile *file, GInputStream *stream,
                                     MoraineProfileFunc func, gpointer data,
                                     const MoraineReadOptions *options, GError **error);
