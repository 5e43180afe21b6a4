/* Reads the layout of a profile's code from a sample of its lines: all of a small file, and a few
 * stretches of a large one. */
#pragma once

#include "reader/massif/body.h"

/* In bytes, for all stretches together. */
#define MORAINE_LAYOUT_SAMPLE_SIZE (4 << 20)

MoraineLayout *moraine_layout_sample_read (const MoraineProfile *profile,
                                           GCancellable *cancellable);
