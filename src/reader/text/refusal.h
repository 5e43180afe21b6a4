/* Says what a file is, and what it lacks, when it has no snapshot. */
#pragma once

#include <glib.h>

/* @start is the file's first few kilobytes. The result is translated. */
const char *moraine_refusal_explain (const GString *start);

gboolean moraine_refusal_is_binary (const GString *start);
