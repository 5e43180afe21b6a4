/* Reads the values of options. Each function leaves its result alone if @text is NULL, and
 * names the @option in its error. */
#pragma once

#include "analysis/trees/derived-tree.h"

/* Sets a usage error, and returns FALSE. */
gboolean moraine_arguments_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

gboolean moraine_arguments_read_choice (const char *option, const char *text,
                                        const char *const *choices, guint *choice, GError **error);

/* A size or a count. */
gboolean moraine_arguments_read_amount (const char *option, const char *text,
                                        MoraineMeasure measure, guint64 *amount, GError **error);

/* A number from 0 to @most, with or without a percent sign. */
gboolean moraine_arguments_read_percent (const char *option, const char *text, double most,
                                         double *percent, GError **error);

/* @patterns may be NULL. */
gboolean moraine_arguments_check_patterns (const char *option, GStrv patterns, GError **error);

gboolean moraine_arguments_check_range (const char *option, int value, int least, int most,
                                        GError **error);

/* Sets the index of @moment from a number, or "peak", "first" or "last": the largest, first or
 * last that has a tree; or "end", the last before the program cleans up. NULL means @fallback. */
gboolean moraine_arguments_read_snapshot (const char *text, const char *fallback,
                                          gboolean needs_tree, MoraineMoment *moment,
                                          GError **error);
