/* A picture as the bytes of a PNG, SVG or PDF file. */
#pragma once

#include "render/picture.h"

typedef enum
{
  MORAINE_IMAGE_PNG,
  MORAINE_IMAGE_SVG,
  MORAINE_IMAGE_PDF,
  MORAINE_IMAGE_HTML, /* which html-report.h makes */
} MoraineImageFormat;

/* As the ends of files' names have them; it ends in NULL. */
extern const char *const moraine_image_formats[];

gboolean moraine_image_format_from_path (const char *path, MoraineImageFormat *format,
                                         GError **error);

GBytes *moraine_image_encode (const MorainePicture *picture, MoraineImageFormat format,
                              GError **error);
