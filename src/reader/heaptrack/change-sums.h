/* By how much each stack's weight changed from one snapshot to the next, packed: for each stack in
 * order, its distance from the last and its change, in as few bytes as they need. */
#pragma once

#include <glib.h>

/* Adds up changes until they are packed. It starts as zeros. */
typedef struct
{
  gint64 *sums;     /* by stack */
  guint64 *touched; /* a bit for each */
  gsize n_words;
} MoraineChangeSums;

void moraine_change_sums_reserve (MoraineChangeSums *self, guint32 n_stacks);
void moraine_change_sums_clear (MoraineChangeSums *self);

static inline void
moraine_change_sums_add (MoraineChangeSums *self, guint32 stack, gint64 change)
{
  self->sums[stack] += change;
  self->touched[stack / 64] |= G_GUINT64_CONSTANT (1) << stack % 64;
}

void moraine_change_sums_add_packed (MoraineChangeSums *self, GBytes *changes);

/* Leaves all sums at 0, and adds them to @total. */
GBytes *moraine_change_sums_pack (MoraineChangeSums *self, guint64 *total);

typedef struct
{
  const guint8 *next;
  const guint8 *end;
  guint32 stack;
  gint64 change;
} MoraineChangeCursor;

static inline MoraineChangeCursor
moraine_change_cursor_start (GBytes *changes)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (changes, &size);

  return (MoraineChangeCursor){ data, size > 0 ? data + size : data };
}

static inline guint64
moraine_change_cursor_read (MoraineChangeCursor *self)
{
  guint64 number = 0;
  guint shift = 0;

  for (; *self->next >= 0x80; shift += 7)
    number |= (guint64) (*self->next++ & 0x7F) << shift;
  return number | (guint64) *self->next++ << shift;
}

static inline gboolean
moraine_change_cursor_next (MoraineChangeCursor *self)
{
  guint64 folded;

  if (self->next == self->end)
    return FALSE;
  self->stack += moraine_change_cursor_read (self);
  folded = moraine_change_cursor_read (self);
  self->change = (gint64) (folded >> 1 ^ -(folded & 1));
  return TRUE;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineChangeSums, moraine_change_sums_clear)
