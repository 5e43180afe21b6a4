#include "render/image.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

#include "model/error.h"

static const char *const extensions[] = { "png", "svg", "pdf" };

const char *
moraine_image_format_get_extension (MoraineImageFormat format)
{
  return extensions[format];
}

gboolean
moraine_image_format_from_path (const char *path, MoraineImageFormat *format, GError **error)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *name = g_filename_display_name (path);

  for (guint i = 0; dot != NULL && i < G_N_ELEMENTS (extensions); i++)
    if (g_ascii_strcasecmp (dot + 1, extensions[i]) == 0)
      {
        *format = i;
        return TRUE;
      }
  g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                       _ ("an image’s name must end in .png, .svg or .pdf"));
  moraine_error_locate (error, name, 0);
  return FALSE;
}

static cairo_status_t
collect (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_surface (const MorainePicture *picture, MoraineImageFormat format, GByteArray *bytes)
{
  cairo_surface_t *surface;

  if (format == MORAINE_IMAGE_PNG)
    return cairo_image_surface_create (CAIRO_FORMAT_RGB24, picture->width, picture->height);
  if (format == MORAINE_IMAGE_PDF)
    return cairo_pdf_surface_create_for_stream (collect, bytes, picture->width, picture->height);
  surface = cairo_svg_surface_create_for_stream (collect, bytes, picture->width, picture->height);
  cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
  return surface;
}

GBytes *
moraine_image_encode (const MorainePicture *picture, MoraineImageFormat format, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  cairo_surface_t *surface = create_surface (picture, format, bytes);
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  moraine_picture_paint (picture, cr);
  status = cairo_status (cr);
  cairo_destroy (cr);
  if (status == CAIRO_STATUS_SUCCESS && format == MORAINE_IMAGE_PNG)
    status = cairo_surface_write_to_png_stream (surface, collect, bytes);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);

  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("cannot draw the image: %s"),
               cairo_status_to_string (status));
  return NULL;
}
