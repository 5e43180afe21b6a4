/* Buffered text on its way to a stream. The first failure is kept and the rest is dropped, so
 * that writers need not check each line. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  GString *text;         /* append to it, then call moraine_output_end_line() */
  GOutputStream *stream; /* NULL to keep all in `text` */
  GCancellable *cancellable;
  GError *error;
} MoraineOutput;

void moraine_output_init (MoraineOutput *self, GOutputStream *stream);
void moraine_output_clear (MoraineOutput *self);

void moraine_output_end_line (MoraineOutput *self);
void moraine_output_line (MoraineOutput *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Appends @count copies of @c. */
void moraine_output_repeat (MoraineOutput *self, char c, gsize count);

/* Appends a label from the reader, cleaned. */
void moraine_output_label (MoraineOutput *self, const char *label, gsize length);

gboolean moraine_output_flush (MoraineOutput *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineOutput, moraine_output_clear)
