/* By how many blocks each allocation site changed from one snapshot to the next, packed. For each
 * site in order, one number has its distance from the last and a code for its change. A survey
 * keeps the changes of its keys in the same way. */
#pragma once

#include <glib.h>

enum
{
  MORAINE_CHANGE_ONE_MORE,
  MORAINE_CHANGE_ONE_LESS,
  MORAINE_CHANGE_FOLLOWS,
  MORAINE_CHANGE_REPEATS, /* in place of a distance: so many of the next sites have the same */
  MORAINE_N_CHANGE_CODES
};

/* Adds up changes until they are packed. It starts as zeros. */
typedef struct
{
  gint64 *sums;     /* by site */
  guint64 *touched; /* a bit for each */
  gsize n_words;
} MoraineChangeSums;

void moraine_change_sums_reserve (MoraineChangeSums *self, guint32 n_sites);
void moraine_change_sums_clear (MoraineChangeSums *self);

static inline void
moraine_change_sums_add (MoraineChangeSums *self, guint32 site, gint64 change)
{
  self->sums[site] += change;
  self->touched[site / 64] |= G_GUINT64_CONSTANT (1) << site % 64;
}

void moraine_change_sums_add_packed (MoraineChangeSums *self, GBytes *changes);

/* Leaves all sums at 0. */
GBytes *moraine_change_sums_pack (MoraineChangeSums *self);

typedef struct
{
  const guint8 *next;
  const guint8 *end;
  guint32 site;
  guint32 n_repeats;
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
  if (self->n_repeats == 0)
    {
      guint64 number;

      if (self->next == self->end)
        return FALSE;
      number = moraine_change_cursor_read (self);
      if (number % MORAINE_N_CHANGE_CODES != MORAINE_CHANGE_REPEATS)
        {
          guint code = number % MORAINE_N_CHANGE_CODES;
          guint64 folded =
              code == MORAINE_CHANGE_FOLLOWS ? moraine_change_cursor_read (self) : 2 - code;

          self->site += number / MORAINE_N_CHANGE_CODES;
          self->change = (gint64) (folded >> 1 ^ -(folded & 1));
          return TRUE;
        }
      self->n_repeats = number / MORAINE_N_CHANGE_CODES;
    }
  self->n_repeats--;
  self->site++;
  return TRUE;
}

#define MORAINE_CHANGES_FOREACH(at, changes)                                                       \
  for (MoraineChangeCursor at = moraine_change_cursor_start (changes);                             \
       moraine_change_cursor_next (&(at));)

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (MoraineChangeSums, moraine_change_sums_clear)
