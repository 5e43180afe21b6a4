/* The lines of one file. The last ones can be read again. */
#pragma once

#include "reader/unpack/unpacker.h"

typedef struct
{
  const char *text; /* not terminated */
  const char *end;
  guint64 number;
  gboolean terminated; /* FALSE for a last line that has no line end, and so may be cut */
  gboolean touched;    /* tidying has changed it */
  gsize n_trimmed;     /* how many spaces tidying has taken from its end */
} MoraineLine;

typedef struct _MoraineLineReader MoraineLineReader;

/* Reads the file that @unpacker is at. */
MoraineLineReader *moraine_line_reader_new (MoraineUnpacker *unpacker);
void moraine_line_reader_free (MoraineLineReader *self);

/* Moves @line on to the next line, which is valid until the next call. Returns FALSE at the end
 * and on failure; MORAINE_ERROR_DAMAGED means that the rest cannot be unpacked. */
gboolean moraine_line_reader_next (MoraineLineReader *self, MoraineLine *line, GError **error);

/* The same, but with all the whole lines that are at hand, which are not counted. */
gboolean moraine_line_reader_next_many (MoraineLineReader *self, MoraineLine *lines,
                                        GError **error);

/* The start of the file, with at least its first line. It is for before any line is read. */
const GString *moraine_line_reader_peek (MoraineLineReader *self);

/* Keeps @line, which is the one that was read last, among those that can be read again. */
void moraine_line_reader_remember (MoraineLineReader *self, const MoraineLine *line);

/* Makes the remembered lines from @number on come next. */
void moraine_line_reader_go_back (MoraineLineReader *self, guint64 number);

/* How many bytes have been unpacked so far. */
guint64 moraine_line_reader_get_size (const MoraineLineReader *self);

/* The first few kilobytes, once a line has been read. */
const GString *moraine_line_reader_get_start (const MoraineLineReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MoraineLineReader, moraine_line_reader_free)
