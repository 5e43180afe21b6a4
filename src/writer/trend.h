/* Runs in their order, each with how it differs from the one before. */
#pragma once

#include "analysis/listing.h"
#include "writer/document.h"

void moraine_trend_write (MoraineDocument *document, const MoraineListing *listing);
