/* Sums under small keys, which can be listed and reset without looking at those that are 0. */
#pragma once

#include <glib.h>

typedef struct
{
  GArray *sums; /* guint64, by key */
  GArray *keys; /* guint32: those whose sums are not 0, in the order in which they came */
} MoraineTally;

static inline MoraineTally
moraine_tally_make (void)
{
  return (MoraineTally){ g_array_new (FALSE, TRUE, sizeof (guint64)),
                         g_array_new (FALSE, FALSE, sizeof (guint32)) };
}

static inline void
moraine_tally_clear (MoraineTally *self)
{
  g_array_unref (self->sums);
  g_array_unref (self->keys);
}

static inline guint64
moraine_tally_get (const MoraineTally *self, guint32 key)
{
  return key < self->sums->len ? g_array_index (self->sums, guint64, key) : 0;
}

static inline void
moraine_tally_add (MoraineTally *self, guint32 key, guint64 amount)
{
  if (G_UNLIKELY (key >= self->sums->len))
    g_array_set_size (self->sums, key + 1);
  if (amount > 0 && g_array_index (self->sums, guint64, key) == 0)
    g_array_append_val (self->keys, key);
  g_array_index (self->sums, guint64, key) += amount;
}

static inline void
moraine_tally_reset (MoraineTally *self)
{
  for (guint i = 0; i < self->keys->len; i++)
    g_array_index (self->sums, guint64, g_array_index (self->keys, guint32, i)) = 0;
  g_array_set_size (self->keys, 0);
}
