/* libFuzzer's entry point. */
#pragma once

#include <stdint.h>

#include "../unit/support.h"

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);
