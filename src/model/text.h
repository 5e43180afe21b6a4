/* Makes bytes from a profile safe to show. */
#pragma once

#include <glib.h>

/* In bytes: more than any screen shows of one text. Laying out megabytes would take seconds. */
#define MORAINE_MOST_SHOWN 2000

/* Whether @text is UTF-8 without control characters, marks of direction included. */
gboolean moraine_text_is_clean (const char *text, gsize length);

/* Copies @text, with U+FFFD for each control character and each byte that is not UTF-8. */
char *moraine_text_clean (const char *text, gsize length);

/* The same for text of several lines, whose line ends are kept. */
char *moraine_text_clean_lines (const char *text, gsize length);

/* Copies @text, with an ellipsis for its middle if it has more than @most bytes. */
char *moraine_text_clip (const char *text, gsize most);

/* Copies @text, with a space for each line end. */
char *moraine_text_one_line (const char *text);

/* Copies @text, with ~ for each home folder. */
char *moraine_text_hide_home (const char *text);

/* The same for a command, which also loses the value of each NAME=value and of an option such
 * as --password, and the user of a URL. */
char *moraine_text_hide_private (const char *command);

/* Copies @text for a label that wraps, so that no line ends between a number and its unit. */
char *moraine_text_bind_units (const char *text);
