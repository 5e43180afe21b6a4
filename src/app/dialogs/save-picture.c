#include "app/dialogs/save-picture.h"

#include <glib/gi18n.h>

#include "app/widgets/toast.h"
#include "render/image-formats.h"
#include "writer/atomic-file.h"

typedef struct
{
  MoraineCapture *capture;
  GFile *file;
  char *name;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  moraine_capture_free (request->capture);
  g_object_unref (request->file);
  g_free (request->name);
  g_free (request);
}

static gboolean
save (const Request *request, GError **error)
{
  const MorainePicture *picture = &request->capture->picture;
  MoraineFileContents contents = { request->file,
                                   { picture->moment.profile, picture->baseline.profile },
                                   moraine_file_put_bytes };
  g_autoptr (GBytes) bytes = NULL;
  MoraineImageFormat format;

  if (!moraine_image_format_from_path (request->name, &format, error))
    return FALSE;
  contents.data = bytes = moraine_image_encode (picture, format, error);
  return bytes != NULL && moraine_file_write (&contents, NULL, error);
}

static void
save_in_thread (GTask *task, gpointer application, gpointer request, GCancellable *cancellable)
{
  GError *error = NULL;

  if (save (request, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_saved (GObject *application, GAsyncResult *task, gpointer data)
{
  g_autoptr (GtkWindow) window = data;
  const Request *request = g_task_get_task_data (G_TASK (task));
  /* Translators: %s is a file's name */
  g_autofree char *text = g_strdup_printf (_ ("Exported to %s"), request->name);
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (task), &error);
  moraine_toast_show (window, error != NULL ? error->message : text);
  g_application_release (G_APPLICATION (application));
}

void
moraine_save_picture (GtkWindow *window, MoraineCapture *capture, GFile *file)
{
  GApplication *application = g_application_get_default ();
  g_autoptr (GTask) task = g_task_new (application, NULL, on_saved, g_object_ref (window));
  g_autofree char *name = g_file_get_basename (file);
  Request request = { capture, g_object_ref (file), g_filename_display_name (name) };

  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);
  g_application_hold (application);
  g_task_run_in_thread (task, save_in_thread);
}
