/* The largest input that Moraine accepts. docs/formats.md states the same figures. */
#pragma once

#include <glib.h>

#define MORAINE_MAX_LINE_MIB 4
#define MORAINE_MAX_LINE ((gsize) MORAINE_MAX_LINE_MIB << 20)
#define MORAINE_MAX_DEPTH 10000
#define MORAINE_MAX_NODES 50000000
#define MORAINE_MAX_ADDED_ROWS 5000000 /* that a top-down tree has beyond the recorded nodes */
#define MORAINE_MAX_SNAPSHOTS 10000000
#define MORAINE_MAX_UNPACKED_GIB 256
#define MORAINE_MAX_UNPACKED ((guint64) MORAINE_MAX_UNPACKED_GIB << 30)
