#include "fuzz.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  test_exercise ((const char *) data, size, size % VIEWS_EVERY == 0);
  return 0;
}
