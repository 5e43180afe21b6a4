#include "fuzz.h"

/* The first byte chooses the format, so that no input is wasted on the other readers. */
int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (size == 0)
    return 0;
  if (data[0] % 4 > 0)
    g_string_printf (text, "v 10400 %d\n", data[0] % 4);
  g_string_append (text, data[0] % 4 == 3 ? "s 1 a\ni 1 1\nt 1 0\n" : "s a\ni 1 1\nt 1 0\n");
  g_string_append_len (text, (const char *) data + 1, (gssize) size - 1);
  test_exercise (text->str, text->len, size % VIEWS_EVERY == 0);
  return 0;
}
