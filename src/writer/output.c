#include "writer/output.h"

#include <string.h>

#include "model/text.h"

#define BUFFER_SIZE (64 << 10)

void
moraine_output_init (MoraineOutput *self, GOutputStream *stream)
{
  *self = (MoraineOutput){ .text = g_string_new (NULL), .stream = stream };
}

void
moraine_output_clear (MoraineOutput *self)
{
  if (self->text != NULL)
    g_string_free (g_steal_pointer (&self->text), TRUE);
  g_clear_error (&self->error);
}

static void
drain (MoraineOutput *self)
{
  if (self->error == NULL)
    g_output_stream_write_all (self->stream, self->text->str, self->text->len, NULL,
                               self->cancellable, &self->error);
  g_string_truncate (self->text, 0);
}

void
moraine_output_end_line (MoraineOutput *self)
{
  g_string_append_c (self->text, '\n');
  if (self->stream != NULL && self->text->len >= BUFFER_SIZE)
    drain (self);
}

void
moraine_output_line (MoraineOutput *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_string_append_vprintf (self->text, format, arguments);
  va_end (arguments);
  moraine_output_end_line (self);
}

void
moraine_output_repeat (MoraineOutput *self, char c, gsize count)
{
  g_string_set_size (self->text, self->text->len + count);
  memset (self->text->str + self->text->len - count, c, count);
}

void
moraine_output_label (MoraineOutput *self, const char *label, gsize length)
{
  g_autofree char *cleaned =
      moraine_text_is_clean (label, length) ? NULL : moraine_text_clean (label, length);

  if (cleaned != NULL)
    g_string_append (self->text, cleaned);
  else
    g_string_append_len (self->text, label, (gssize) length);
}

gboolean
moraine_output_flush (MoraineOutput *self, GError **error)
{
  drain (self);
  if (self->error == NULL)
    return TRUE;
  g_propagate_error (error, g_error_copy (self->error));
  return FALSE;
}
