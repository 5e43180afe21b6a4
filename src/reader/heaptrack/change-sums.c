#include "reader/heaptrack/change-sums.h"

#include <string.h>

#define MOST_PACKED_SIZE 20 /* of one change */

void
moraine_change_sums_reserve (MoraineChangeSums *self, guint32 n_sites)
{
  gsize n_words = n_sites / 64 + 1;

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
  MORAINE_CHANGES_FOREACH (at, changes)
    moraine_change_sums_add (self, at.site, at.change);
}

static guint8 *
write_number (guint8 *out, guint64 number)
{
  for (; number >= 0x80; number >>= 7)
    *out++ = number | 0x80;
  *out++ = number;
  return out;
}

static guint8 *
write_repeats (guint8 *out, MoraineChangeCursor *last)
{
  if (last->n_repeats > 0)
    out = write_number (out, (guint64) last->n_repeats * MORAINE_N_CHANGE_CODES +
                                 MORAINE_CHANGE_REPEATS);
  last->n_repeats = 0;
  return out;
}

static inline guint8 *
write_change (guint8 *out, MoraineChangeCursor *last, guint32 site, gint64 change)
{
  guint64 distance = site - last->site;
  guint code = change == 1    ? MORAINE_CHANGE_ONE_MORE
               : change == -1 ? MORAINE_CHANGE_ONE_LESS
                              : MORAINE_CHANGE_FOLLOWS;

  last->site = site;
  if (distance == 1 && change == last->change)
    {
      last->n_repeats++;
      return out;
    }
  last->change = change;
  out = write_number (write_repeats (out, last), distance * MORAINE_N_CHANGE_CODES + code);
  return code == MORAINE_CHANGE_FOLLOWS
             ? write_number (out, (guint64) change << 1 ^ -(guint64) (change < 0))
             : out;
}

GBytes *
moraine_change_sums_pack (MoraineChangeSums *self)
{
  g_autoptr (GByteArray) packed = g_byte_array_new ();
  guint8 buffer[64 * MOST_PACKED_SIZE];
  guint64 *touched = self->touched;
  gsize n_words = self->n_words;
  MoraineChangeCursor last = { 0 };

  for (gsize word = 0; word < n_words; word++)
    {
      guint8 *out = buffer;

      while (word + 1 < n_words && touched[word] == 0)
        word++;
      for (guint64 *bits = &touched[word]; *bits != 0; *bits &= *bits - 1)
        {
          guint32 site = 64 * word + __builtin_ctzll (*bits);

          if (self->sums[site] != 0)
            out = write_change (out, &last, site, self->sums[site]);
          self->sums[site] = 0;
        }
      if (out > buffer)
        g_byte_array_append (packed, buffer, out - buffer);
    }
  g_byte_array_append (packed, buffer, write_repeats (buffer, &last) - buffer);
  return g_bytes_new (packed->data, packed->len);
}
