/* Where a profile is read from. */
#pragma once

#include "reader/open/reader.h"

/* A file; or else, with a name, a stream or a text. */
typedef struct
{
  GFile *file;
  GInputStream *stream;
  GBytes *text;
  char *name;

  /* As in MoraineReadOptions. */
  guint nth;
  GStrv parts;
} MoraineInput;

/* The copy always has a name, which is safe to show. */
void moraine_input_copy (MoraineInput *copy, const MoraineInput *input);
void moraine_input_clear (MoraineInput *self);

/* A reader that takes steps. It may wait for a remote file. */
MoraineReader *moraine_input_open (const MoraineInput *self, GCancellable *cancellable,
                                   GError **error);

/* Whether it can be read again. */
static inline gboolean
moraine_input_lasts (const MoraineInput *self)
{
  return self->file != NULL || self->text != NULL;
}

/* NULL unless it is a local file. */
static inline const char *
moraine_input_get_path (const MoraineInput *self)
{
  return self->file != NULL ? g_file_peek_path (self->file) : NULL;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineInput, moraine_input_clear)
