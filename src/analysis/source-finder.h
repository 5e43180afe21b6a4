/* Finds and reads the source file that a label names. A profile may come from a stranger, so only
 * regular files of text are read, and the search has bounds. */
#pragma once

#include <gio/gio.h>

#define MORAINE_MAX_SOURCE_MIB 8

/* Where source is looked for: beside the profile, in the @added folders, and in the working folder.
 * Either may be NULL. */
GStrv moraine_source_finder_list_folders (const char *profile_path, const char *const *added);

/* Looks for files under some folders, which it lists only once. */
typedef struct _MoraineSourceFinder MoraineSourceFinder;

MoraineSourceFinder *moraine_source_finder_new (const char *const *folders);
void moraine_source_finder_free (MoraineSourceFinder *self);

/* The files that fit @name best: the one at that path, or else those whose paths end in most of
 * it. Several mean a tie. */
GStrv moraine_source_finder_find (MoraineSourceFinder *self, const char *name,
                                  GCancellable *cancellable);

/* The file's text, made valid UTF-8. Sets @modified, if given, in seconds since 1970. */
char *moraine_source_finder_read (const char *path, gint64 *modified, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineSourceFinder, moraine_source_finder_free)
