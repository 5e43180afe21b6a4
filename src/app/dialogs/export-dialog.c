#include "app/dialogs/export-dialog.h"

#include <glib/gi18n.h>
#include <gtk/gtk.h>

#include "analysis/source-finder.h"
#include "app/dialogs/clipboard.h"
#include "app/dialogs/file-chooser.h"
#include "app/state/capture.h"
#include "app/views/pages.h"
#include "app/widgets/accessible.h"
#include "app/widgets/toast.h"
#include "render/image.h"
#include "render/poster.h"
#include "report/html-report.h"
#include "writer/atomic-file.h"

/* Paints and saves a picture in another thread, which outlasts the window if it must. */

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
                                   moraine_atomic_file_put_bytes };
  g_autoptr (GBytes) bytes = NULL;
  MoraineImageFormat format;

  if (!moraine_image_format_from_path (request->name, &format, error))
    return FALSE;
  contents.data = bytes =
      format == MORAINE_IMAGE_HTML
          ? moraine_html_report_encode (
                picture, (MoraineSources){ (const char *const *) request->capture->source_folders },
                error)
          : moraine_image_encode (picture, format, error);
  return bytes != NULL && moraine_atomic_file_write (&contents, NULL, error);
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

/* Takes @capture. The name of @file decides the format, and @window is told how it went. */
static void
save_picture (GtkWindow *window, MoraineCapture *capture, GFile *file)
{
  GApplication *application = g_application_get_default ();
  g_autoptr (GTask) task = g_task_new (application, NULL, on_saved, g_object_ref (window));
  g_autofree char *name = g_file_get_basename (file);
  Request request = { capture, g_object_ref (file), g_filename_display_name (name) };

  g_task_set_task_data (task, g_memdup2 (&request, sizeof request), request_free);
  g_application_hold (application);
  g_task_run_in_thread (task, save_in_thread);
}

struct _MoraineExportDialog
{
  AdwWindow parent_instance;
  MoraineState *state;    /* NULL until the dialog is set up */
  cairo_surface_t *image; /* for the preview; NULL until it has been painted */

  GtkDrawingArea *preview;
  GtkDropDown *content;
  GtkDropDown *format;
  GtkSpinButton *width;
  GtkSpinButton *height;
  GtkDropDown *style;
  GtkEditable *heading;
  GtkEditable *before;
  GtkEditable *after;
  GtkWidget *of_image;
  GtkWidget *of_report;
  GtkWidget *copy;
  GtkCheckButton *source;
};

G_DEFINE_FINAL_TYPE (MoraineExportDialog, moraine_export_dialog, ADW_TYPE_WINDOW)

/* In pixels: enough for the preview on a dense screen. */
#define PREVIEW_SIDE 1200.0

#define LAST_FORMAT "moraine-export-format"

static gboolean
is_report (MoraineExportDialog *self)
{
  return gtk_drop_down_get_selected (self->format) == MORAINE_IMAGE_HTML;
}

static MoraineCapture *
capture (MoraineExportDialog *self)
{
  MoraineCapture *capture = moraine_capture_new (
      self->state,
      is_report (self) ? MORAINE_CAPTURE_CHART : gtk_drop_down_get_selected (self->content));

  moraine_capture_name (capture, gtk_editable_get_text (self->heading),
                        gtk_editable_get_text (self->before), gtk_editable_get_text (self->after));
  if (is_report (self) && gtk_check_button_get_active (self->source))
    capture->source_folders = moraine_source_finder_list_folders (
        moraine_input_get_path (&self->state->inputs->loaders[MORAINE_INPUT_PROFILE].input),
        (const char *const *) self->state->choices->added_folders);
  capture->picture.width = gtk_spin_button_get_value_as_int (self->width);
  capture->picture.height = gtk_spin_button_get_value_as_int (self->height);
  capture->picture.dark = gtk_drop_down_get_selected (self->style) == 1;
  return capture;
}

static gpointer
paint_image (gpointer capture, GCancellable *cancellable, GError **error)
{
  const MorainePicture *picture = &((MoraineCapture *) capture)->picture;
  double scale = PREVIEW_SIDE / MAX (picture->width, picture->height);
  cairo_surface_t *image = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, (int) (picture->width * scale), (int) (picture->height * scale));
  cairo_t *cr = cairo_create (image);

  cairo_scale (cr, scale, scale);
  moraine_poster_paint (picture, cr, NULL);
  cairo_destroy (cr);
  return image;
}

static void
on_painted (gpointer owner, gpointer capture, gpointer image, const GError *error)
{
  MoraineExportDialog *self = owner;

  cairo_surface_destroy (self->image);
  self->image = image;
  if (self->preview != NULL)
    gtk_widget_queue_draw (GTK_WIDGET (self->preview));
}

static void
draw_preview (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  cairo_surface_t *image = MORAINE_EXPORT_DIALOG (data)->image;
  double image_width;
  double image_height;
  double scale;

  if (image == NULL)
    return;
  image_width = cairo_image_surface_get_width (image);
  image_height = cairo_image_surface_get_height (image);
  scale = MIN (width / image_width, height / image_height);
  cairo_translate (cr, (width - image_width * scale) / 2, (height - image_height * scale) / 2);
  cairo_scale (cr, scale, scale);
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_paint (cr);
}

static void
on_changed (MoraineExportDialog *self)
{
  static const MoraineJobKind kind = { paint_image, on_painted,
                                       (GDestroyNotify) moraine_capture_free,
                                       (GDestroyNotify) cairo_surface_destroy };

  if (self->state == NULL)
    return;
  g_object_set_data (G_OBJECT (self->state), LAST_FORMAT,
                     GUINT_TO_POINTER (gtk_drop_down_get_selected (self->format)));
  gtk_widget_set_visible (self->of_image, !is_report (self));
  gtk_widget_set_visible (self->copy, !is_report (self));
  gtk_widget_set_visible (self->of_report, is_report (self));
  moraine_job_start_for (self, &kind, capture (self));
}

static void
save_to (GtkWindow *dialog, GFile *file, gpointer self)
{
  save_picture (gtk_window_get_transient_for (dialog), capture (self), file);
  gtk_window_close (dialog);
}

static void
on_save (MoraineExportDialog *self)
{
  const MoraineLoader *loader = &self->state->inputs->loaders[MORAINE_INPUT_PROFILE];
  g_autofree char *name =
      g_strconcat (loader->input.name, ".",
                   moraine_image_formats[gtk_drop_down_get_selected (self->format)], NULL);
  const MoraineRecorderThread *recording = self->state->recorded->recording;
  g_autoptr (GFile) beside_program = NULL;

  /* A recording's own folder is a hidden one. */
  if (recording != NULL)
    beside_program = g_file_new_build_filename (
        recording->request.folder != NULL ? recording->request.folder : ".", name, NULL);
  moraine_file_chooser_present (
      GTK_WINDOW (self),
      &(MoraineFileRequest){
          is_report (self) ? _ ("Save Report") : _ ("Save Image"), GTK_FILE_CHOOSER_ACTION_SAVE,
          recording != NULL ? beside_program : loader->input.file, name, save_to, self });
}

static void
on_copy (MoraineExportDialog *self)
{
  moraine_clipboard_copy_picture (gtk_window_get_transient_for (GTK_WINDOW (self)), capture (self));
  gtk_window_close (GTK_WINDOW (self));
}

static void
dispose (GObject *object)
{
  MORAINE_EXPORT_DIALOG (object)->state = NULL;
  gtk_widget_dispose_template (GTK_WIDGET (object), moraine_export_dialog_get_type ());
  G_OBJECT_CLASS (moraine_export_dialog_parent_class)->dispose (object);
}

static void
finalize (GObject *object)
{
  cairo_surface_destroy (MORAINE_EXPORT_DIALOG (object)->image);
  G_OBJECT_CLASS (moraine_export_dialog_parent_class)->finalize (object);
}

static void
moraine_export_dialog_class_init (MoraineExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = dispose;
  G_OBJECT_CLASS (klass)->finalize = finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/moraine/Moraine/export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, content);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, format);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, width);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, height);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, style);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, before);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, after);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, of_image);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, of_report);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, copy);
  gtk_widget_class_bind_template_child (widget_class, MoraineExportDialog, source);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_save);
  gtk_widget_class_bind_template_callback (widget_class, on_copy);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

/* It is the button inside a drop-down that takes the focus, and GTK 4.8 leaves it nameless. */
static void
name_button (GtkDropDown *choice)
{
  moraine_accessible_set_name (gtk_widget_get_first_child (GTK_WIDGET (choice)),
                               gtk_widget_get_tooltip_text (GTK_WIDGET (choice)));
}

static void
set_up_side (GtkSpinButton *side, int pixels)
{
  gtk_spin_button_set_range (side, MORAINE_PICTURE_MIN_SIDE, MORAINE_PICTURE_MAX_SIDE);
  gtk_spin_button_set_increments (side, 100, 500);
  gtk_spin_button_set_value (side, pixels);
}

static void
moraine_export_dialog_init (MoraineExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  name_button (self->content);
  name_button (self->style);
  name_button (self->format);
  set_up_side (self->width, MORAINE_PICTURE_WIDTH);
  set_up_side (self->height, MORAINE_PICTURE_HEIGHT);
  gtk_drawing_area_set_draw_func (self->preview, draw_preview, self, NULL);
}

void
moraine_export_dialog_present (GtkWindow *window, MoraineState *state)
{
  MoraineExportDialog *self =
      g_object_new (moraine_export_dialog_get_type (), "transient-for", window, NULL);
  gboolean has_tree = moraine_state_get_tree (state) != NULL;

  gtk_drop_down_set_selected (self->content, has_tree ? moraine_pages_get_current (state)->picture
                                                      : MORAINE_CAPTURE_CHART);
  gtk_widget_set_sensitive (GTK_WIDGET (self->content), has_tree);
  gtk_drop_down_set_selected (self->format,
                              GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (state), LAST_FORMAT)));
  gtk_drop_down_set_selected (self->style, state->theme.dark);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->before)),
                          moraine_state_get_query (state)->other_run != NULL);
  self->state = state;
  moraine_state_watch (state, MORAINE_CHANGED_ANYTHING & ~MORAINE_CHANGED_INPUTS,
                       G_CALLBACK (on_changed), self);
  on_changed (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (gtk_window_get_default_widget (GTK_WINDOW (self)));
}
