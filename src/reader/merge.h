/* Puts the snapshots of several files of one run in the order of time. Those that vgdb asks for
 * each come in a file of their own, and Massif's own file lacks them. */
#pragma once

#include "reader/profile.h"

/* @number counts from 0 in the merged run. Only the first file has a snapshot that @is_marked as
 * the peak. */
typedef gboolean (*MoraineMergeFunc) (gpointer data, const MoraineProfile *profile, guint index,
                                      guint64 number, gboolean is_marked, GError **error);

/* Calls @func for each snapshot. A file whose command is not that of the first is left out, and so
 * is a snapshot that another file has too. */
gboolean moraine_merge (const char *const *paths, MoraineMergeFunc func, gpointer data,
                        GCancellable *cancellable, GError **error);
