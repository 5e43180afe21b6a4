/* Paints a picture with its heading, its labelled axes and its legend. */
#pragma once

#include "render/picture.h"

/* Text and tooltips go to @svg, unless that is NULL. */
void moraine_poster_paint (const MorainePicture *picture, cairo_t *cr, GString *svg);
