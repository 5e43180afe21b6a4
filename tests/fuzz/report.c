#include "fuzz.h"

/* With the head of a table first, the input can only be taken for a report. */
int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GString) text =
      g_string_new ("n time(i) total(B) useful-heap(B) extra-heap(B) stacks(B)\n");

  g_string_append_len (text, (const char *) data, (gssize) size);
  test_exercise (text->str, text->len, size % VIEWS_EVERY == 0);
  return 0;
}
