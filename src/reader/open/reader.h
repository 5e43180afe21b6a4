/* Reads a profile, whatever form it is in. A reader can be resumed: each step reads on for a while,
 * and gives a new profile. A @survey may be NULL; it sees each tree as that is read. An error's
 * message starts with the file's name, and the line if there is one. */
#pragma once

#include "reader/profile.h"

typedef enum
{
  MORAINE_READER_HAS_MORE, /* the profile so far is provisional */
  MORAINE_READER_WAITING,  /* all has been read, and the file is still being written */
  MORAINE_READER_FINISHED, /* a step is still worth taking if the file changes */
  MORAINE_READER_REPLACED, /* the file has gone, or is of another run now */
} MoraineReaderStatus;

typedef struct _MoraineReader MoraineReader;

/* @path is "-" for standard input. With a @stream, it is only a name. Without @in_steps, the first
 * step reads all, and there is no other. */
MoraineReader *moraine_reader_new (const char *path, GInputStream *stream, gboolean in_steps);
void moraine_reader_free (MoraineReader *self);

/* Returns NULL without an error if there is nothing new. After an error there is no further step.
 * If it sets @extends, the survey has seen only the trees that the last profile lacked. */
MoraineProfile *moraine_reader_step (MoraineReader *self, MoraineSurvey *survey,
                                     const MoraineReadOptions *options, gboolean *extends,
                                     GError **error);

MoraineReaderStatus moraine_reader_get_status (const MoraineReader *self);

/* Reads all of a file at once. */
MoraineProfile *moraine_reader_open (const char *path, MoraineSurvey *survey,
                                     const MoraineReadOptions *options, GError **error);

/* The same for every profile of an input in turn. With a @stream, @path is only its name. */
gboolean moraine_reader_open_each (const char *path, GInputStream *stream, MoraineProfileFunc func,
                                   gpointer data, const MoraineReadOptions *options,
                                   GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineReader, moraine_reader_free)
