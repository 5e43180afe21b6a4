#include "app/state/inputs/input.h"

#include "model/text.h"

void
moraine_input_copy (MoraineInput *copy, const MoraineInput *input)
{
  g_autofree char *name =
      input->name != NULL ? g_strdup (input->name) : g_file_get_basename (input->file);

  if (name == NULL)
    name = g_file_get_uri (input->file);
  *copy = (MoraineInput){ input->file != NULL ? g_object_ref (input->file) : NULL,
                          input->stream != NULL ? g_object_ref (input->stream) : NULL,
                          input->text != NULL ? g_bytes_ref (input->text) : NULL,
                          moraine_text_clean (name, strlen (name)),
                          input->nth,
                          g_strdupv (input->parts) };
}

void
moraine_input_clear (MoraineInput *self)
{
  g_clear_object (&self->file);
  g_clear_object (&self->stream);
  g_clear_pointer (&self->text, g_bytes_unref);
  g_free (self->name);
  g_strfreev (self->parts);
  *self = (MoraineInput){ 0 };
}

MoraineReader *
moraine_input_open (const MoraineInput *self, GCancellable *cancellable, GError **error)
{
  g_autofree char *name =
      self->file != NULL ? g_file_get_parse_name (self->file) : g_strdup (self->name);
  g_autoptr (GInputStream) stream = NULL;

  if (moraine_input_get_path (self) != NULL)
    return moraine_reader_new (moraine_input_get_path (self), NULL, TRUE);
  if (self->file != NULL)
    stream = G_INPUT_STREAM (g_file_read (self->file, cancellable, error));
  else
    stream = self->text != NULL ? g_memory_input_stream_new_from_bytes (self->text)
                                : g_object_ref (self->stream);
  return stream != NULL ? moraine_reader_new (name, stream, TRUE) : NULL;
}
