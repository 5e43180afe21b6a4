#include "fuzz.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  test_exercise_label ((const char *) data, size);
  return 0;
}
