/* Text in a page. It stays text, whatever it holds, and has ~ for a home folder. */
#pragma once

#include <glib.h>

/* Appends @markup, with the next of the texts for each "%s" in it. It has no other conversions. */
void moraine_markup_add (GString *html, const char *markup, ...) G_GNUC_PRINTF (2, 3);

/* The same for one text, which it takes. An empty one adds nothing. */
void moraine_markup_take (GString *html, const char *markup, char *text);
