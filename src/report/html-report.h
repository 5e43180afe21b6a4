/* A run, or a comparison, as one HTML file that fetches nothing. Every figure and every word is
 * made here. The page's script only shows and hides them. */
#pragma once

#include "render/picture.h"
#include "report/excerpts.h"

/* With more owners in its chart, a report could be larger than 3 MiB. */
#define MORAINE_REPORT_MAX_BANDS 30

/* The picture's size, style and flame graph do not matter. */
GBytes *moraine_html_report_encode (const MorainePicture *picture, MoraineSources sources,
                                    GError **error);
