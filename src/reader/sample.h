/* Reads the layout of a profile's code from a sample of its lines: all of a small file, and a few
 * stretches of a large one. */
#pragma once

#include "reader/index.h"

MoraineLayout *moraine_sample_layout (const MoraineBody *body, GCancellable *cancellable);
