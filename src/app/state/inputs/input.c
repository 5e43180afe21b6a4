#include "app/state/inputs/input.h"

#include "model/safe-text.h"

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
