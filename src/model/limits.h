/* The largest input that Moraine accepts. docs/formats.md states the same figures. */
#pragma once

#include <glib.h>

/* A fuzzer's inputs are tiny. With smaller limits and buffers it reaches their ends, and does not
 * spend its time on clearing memory. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define MORAINE_SCALED(size) ((size) / 256)
#else
#define MORAINE_SCALED(size) (size)
#endif

#define MORAINE_MAX_LINE_MIB 4
#define MORAINE_MAX_LINE MORAINE_SCALED ((gsize) MORAINE_MAX_LINE_MIB << 20)
#define MORAINE_MAX_DEPTH MORAINE_SCALED (10000)
#define MORAINE_MAX_NODES 50000000
#define MORAINE_MAX_ADDED_ROWS 5000000 /* that a top-down tree has beyond the recorded nodes */
#define MORAINE_MAX_SNAPSHOTS 10000000
#define MORAINE_MAX_ENTRIES MORAINE_SCALED (250000000) /* in each of heaptrack's tables */
#define MORAINE_MAX_NAMES_MIB 1024
#define MORAINE_MAX_NAMES MORAINE_SCALED ((gsize) MORAINE_MAX_NAMES_MIB << 20)
#define MORAINE_MAX_UNPACKED_GIB 256
#define MORAINE_MAX_UNPACKED ((guint64) MORAINE_MAX_UNPACKED_GIB << 30)
