/* A listing as a table, a row for each profile. */
#pragma once

#include "analysis/profile-list.h"
#include "writer/text-json-csv.h"

void moraine_write_listing (MoraineDocument *document, const MoraineListing *listing);
