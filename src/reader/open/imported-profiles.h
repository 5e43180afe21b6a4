/* The profiles of an input that the importer reads: the one that is wanted, or each in turn. */
#pragma once

#include "reader/profile.h"

/* @file has the input's name and size, and no snapshots. */
MoraineProfile *moraine_imported_choose (const MoraineProfile *file, GInputStream *stream,
                                         MoraineSurvey *survey, const MoraineReadOptions *options,
                                         GError **error);
gboolean moraine_imported_open_each (const MoraineProfile *file, GInputStream *stream,
                                     MoraineProfileFunc func, gpointer data,
                                     const MoraineReadOptions *options, GError **error);
