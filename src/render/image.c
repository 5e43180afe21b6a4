#include "render/image.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>

#include "model/error.h"
#include "render/poster.h"
#include "render/svg.h"

const char *const moraine_image_formats[] = { "png", "svg", "pdf", "html", NULL };

gboolean
moraine_image_format_from_path (const char *path, MoraineImageFormat *format, GError **error)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *name = g_filename_display_name (path);

  for (guint i = 0; dot != NULL && moraine_image_formats[i] != NULL; i++)
    if (g_ascii_strcasecmp (dot + 1, moraine_image_formats[i]) == 0)
      {
        *format = i;
        return TRUE;
      }
  g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                       _ ("the name must end in .png, .svg, .pdf or .html"));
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
  g_autoptr (GString) svg = format == MORAINE_IMAGE_SVG ? g_string_new (NULL) : NULL;
  cairo_status_t status;

  moraine_poster_paint (picture, cr, svg);
  status = cairo_status (cr);
  cairo_destroy (cr);
  if (status == CAIRO_STATUS_SUCCESS && format == MORAINE_IMAGE_PNG)
    status = cairo_surface_write_to_png_stream (surface, collect, bytes);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);

  if (status == CAIRO_STATUS_SUCCESS && svg != NULL)
    moraine_svg_finish (svg, bytes);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("cannot draw the image: %s"),
               cairo_status_to_string (status));
  return NULL;
}
