/* Finds where each line's text starts: at the first byte after a line end that is not a space.
 * This is the only code that looks at every byte of a profile. */
#pragma once

#include <glib.h>

/* How many entries a scan may write beyond those that it counts. */
#define MORAINE_SCAN_SLACK 2

/* Writes to @starts the offsets from @base of the starts in [@from, @to), and returns how many
 * there are. @indenting says whether only spaces have come since the last line end; it is
 * updated, so that the next block can go on from this one. */
typedef gsize (*MoraineScanFunc) (const char *base, guint32 from, guint32 to, gboolean *indenting,
                                  guint32 *starts);

gsize moraine_scan_portable (const char *base, guint32 from, guint32 to, gboolean *indenting,
                             guint32 *starts);

#define MORAINE_MAX_SCANS 3

/* Lists the scans that this processor can run, the fastest first, and returns how many. */
guint moraine_scan_list (MoraineScanFunc scans[MORAINE_MAX_SCANS]);
