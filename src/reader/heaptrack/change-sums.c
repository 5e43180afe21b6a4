#include "reader/heaptrack/change-sums.h"

#include <string.h>

#define MOST_PACKED_SIZE 15 /* of one change */

void
moraine_change_sums_reserve (MoraineChangeSums *self, guint32 n_stacks)
{
  gsize n_words = n_stacks / 64 + 1;

  if (n_words <= self->n_words)
    return;
  self->sums = g_renew (gint64, self->sums, 64 * n_words);
  self->touched = g_renew (guint64, self->touched, n_words);
  memset (self->sums + 64 * self->n_words, 0, 64 * (n_words - self->n_words) * sizeof (gint64));
  memset (self->touched + self->n_words, 0, (n_words - self->n_words) * sizeof (guint64));
  self->n_words = n_words;
}

void
moraine_change_sums_clear (MoraineChangeSums *self)
{
  g_free (self->sums);
  g_free (self->touched);
}

void
moraine_change_sums_add_packed (MoraineChangeSums *self, GBytes *changes)
{
  for (MoraineChangeCursor at = moraine_change_cursor_start (changes);
       moraine_change_cursor_next (&at);)
    moraine_change_sums_add (self, at.stack, at.change);
}

static guint8 *
write_number (guint8 *out, guint64 number)
{
  for (; number >= 0x80; number >>= 7)
    *out++ = number | 0x80;
  *out++ = number;
  return out;
}

GBytes *
moraine_change_sums_pack (MoraineChangeSums *self, guint64 *total)
{
  g_autoptr (GByteArray) packed = g_byte_array_new ();
  guint64 *touched = self->touched;
  gsize n_words = self->n_words;
  gsize previous = 0;

  for (gsize word = 0; word < n_words; word++)
    {
      guint8 buffer[64 * MOST_PACKED_SIZE];
      guint8 *out = buffer;

      while (word + 1 < n_words && touched[word] == 0)
        word++;
      for (guint64 *bits = &touched[word]; *bits != 0; *bits &= *bits - 1)
        {
          gsize stack = 64 * word + __builtin_ctzll (*bits);
          gint64 change = self->sums[stack];

          if (change == 0)
            continue;
          out = write_number (out, stack - previous);
          out = write_number (out, (guint64) change << 1 ^ -(guint64) (change < 0));
          previous = stack;
          *total += change;
          self->sums[stack] = 0;
        }
      if (out > buffer)
        g_byte_array_append (packed, buffer, out - buffer);
    }
  return g_bytes_new (packed->data, packed->len);
}
