/* Opens profiles, whatever form they are in. A @survey may be NULL; it sees each tree as that is
 * read. An error's message starts with the file's name, and the line if there is one. */
#pragma once

#include "reader/profile.h"

/* @path is "-" for standard input. */
MoraineProfile *moraine_profile_open (const char *path, MoraineSurvey *survey,
                                      const MoraineReadOptions *options, GError **error);

/* The same for what is not a file, such as the clipboard. */
MoraineProfile *moraine_profile_open_stream (GInputStream *stream, const char *name,
                                             MoraineSurvey *survey,
                                             const MoraineReadOptions *options, GError **error);

/* Opens every profile of an input in turn. With a @stream, @path is only its name. */
gboolean moraine_profile_open_each (const char *path, GInputStream *stream, MoraineProfileFunc func,
                                    gpointer data, const MoraineReadOptions *options,
                                    GError **error);

/* The next two read in steps, each of which makes a new profile; one survey is handed from step to
 * step. NULL without an error leaves the file to moraine_profile_open(). */

/* Reads a few trees from across a file, and its end, if it is larger than @least_size. */
MoraineProfile *moraine_profile_open_sample (const char *path, guint64 least_size,
                                             MoraineSurvey *survey,
                                             const MoraineReadOptions *options, GError **error);

/* Reads about @n_bytes more of the file, which may have grown. The result is whole if that reaches
 * the end. What is arriving never is, and is read to exactly @n_bytes from its start. */
MoraineProfile *moraine_profile_read_on (const MoraineProfile *profile, guint64 n_bytes,
                                         MoraineSurvey *survey, const MoraineReadOptions *options,
                                         GError **error);
