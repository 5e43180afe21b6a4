/* What a browser's "Save As" or a web page's source does to a profile. */
#pragma once

#include <glib.h>

/* Whether the @size bytes that a file starts with, or one line of it, have been through that. */
gboolean moraine_html_is_in (const char *text, gsize size);

/* Returns the length of the entity or tag at @text, and appends what it stands for; or 0. */
gsize moraine_html_read (const char *text, const char *end, GString *plain);
