/* libFuzzer's entry point. */
#pragma once

#include <stdint.h>

#include "../unit/support.h"

/* The parsers get most of the time. */
#define VIEWS_EVERY 16

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);
