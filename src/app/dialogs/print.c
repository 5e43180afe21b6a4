#include "app/dialogs/print.h"

#include "app/views/pages.h"
#include "app/widgets/toast.h"
#include "render/poster.h"

static gpointer
record (gpointer capture, GCancellable *cancellable, GError **error)
{
  cairo_surface_t *recording = cairo_recording_surface_create (CAIRO_CONTENT_COLOR_ALPHA, NULL);
  cairo_t *cr = cairo_create (recording);

  moraine_poster_paint (&((MoraineCapture *) capture)->picture, cr, NULL);
  cairo_destroy (cr);
  return recording;
}

static void
draw_page (GtkPrintOperation *operation, GtkPrintContext *context, int page,
           cairo_surface_t *recording)
{
  cairo_t *cr = gtk_print_context_get_cairo_context (context);
  double scale = MIN (gtk_print_context_get_width (context) / MORAINE_PICTURE_WIDTH,
                      gtk_print_context_get_height (context) / MORAINE_PICTURE_HEIGHT);

  cairo_scale (cr, scale, scale);
  cairo_set_source_surface (cr, recording, 0, 0);
  cairo_paint (cr);
}

static void
on_recorded (gpointer window, gpointer capture, gpointer recording, const GError *unused)
{
  g_autoptr (GtkPrintOperation) operation = gtk_print_operation_new ();
  g_autoptr (GtkPageSetup) setup = gtk_page_setup_new ();
  g_autoptr (GError) error = NULL;

  gtk_page_setup_set_orientation (setup, GTK_PAGE_ORIENTATION_LANDSCAPE);
  g_object_set (operation, "n-pages", 1, "default-page-setup", setup, "embed-page-setup", TRUE,
                "allow-async", TRUE, NULL);
  g_object_set_data_full (G_OBJECT (operation), "recording", recording,
                          (GDestroyNotify) cairo_surface_destroy);
  g_signal_connect (operation, "draw-page", G_CALLBACK (draw_page), recording);
  if (gtk_print_operation_run (operation, GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG, window,
                               &error) == GTK_PRINT_OPERATION_RESULT_ERROR)
    moraine_toast_show (window, error->message);
}

void
moraine_print_present (GtkWindow *window, MoraineState *state)
{
  static const MoraineJobKind kind = { record, on_recorded, (GDestroyNotify) moraine_capture_free,
                                       (GDestroyNotify) cairo_surface_destroy };

  moraine_job_start_for (window, &kind,
                         moraine_capture_new (state, moraine_pages_get_current (state)->picture));
}
