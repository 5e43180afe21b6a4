/* A listing as a table, a row for each profile. */
#pragma once

#include "analysis/listing.h"
#include "writer/document.h"

void moraine_list_write (MoraineDocument *document, const MoraineListing *listing);
