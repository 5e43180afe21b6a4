#include "model/strings.h"

#include <string.h>

#include "model/maths.h"
#include "model/text.h"

#define FIRST_SLOTS 256
#define CHUNK_SIZE 16384

/* Not a GHashTable: labels are looked up in the read buffer, where they have a length but no
 * terminator, tens of millions of times for one file. */
typedef struct
{
  const char *text;
  guint32 length;
  guint32 hash;
  guint32 follower; /* what came next the last time, in a sequence */
} Entry;

struct _MoraineStrings
{
  GStringChunk *chunk;
  GArray *entries;
  guint32 *slots; /* id + 1, or 0 if free */
  guint32 mask;
  gsize text_size;
};

static inline guint64
mix (guint64 state, const char *eight_bytes)
{
  guint64 word;

  memcpy (&word, eight_bytes, sizeof word);
  state = moraine_maths_scatter (state ^ word);
  return state ^ (state >> 29);
}

static inline guint32
hash_text (const char *text, gsize length)
{
  char padded[16] = { 0 };
  const char *last = padded;
  guint64 even = length;
  guint64 odd = ~even;

  if (length >= sizeof padded)
    last = text + length - sizeof padded;
  else
    memcpy (padded, text, length);

  for (gsize i = 0; i + sizeof padded < length; i += sizeof padded)
    {
      even = mix (even, text + i);
      odd = mix (odd, text + i + 8);
    }
  odd = mix (odd, last + 8);
  even = mix (mix (even, last), (const char *) &odd);
  return (guint32) (even ^ (even >> 32));
}

static inline guint32 *
find_slot (const MoraineStrings *self, const char *text, gsize length, guint32 hash)
{
  for (guint32 i = hash & self->mask;; i = (i + 1) & self->mask)
    {
      const Entry *entry;

      if (self->slots[i] == 0)
        return &self->slots[i];
      entry = &g_array_index (self->entries, Entry, self->slots[i] - 1);
      if (entry->hash == hash && entry->length == length && memcmp (entry->text, text, length) == 0)
        return &self->slots[i];
    }
}

static void
resize (MoraineStrings *self, guint32 n_slots)
{
  g_free (self->slots);
  self->slots = g_new0 (guint32, n_slots);
  self->mask = n_slots - 1;
  for (guint32 id = 0; id < self->entries->len; id++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, id);

      *find_slot (self, entry->text, entry->length, entry->hash) = id + 1;
    }
}

static guint32
intern_clean (MoraineStrings *self, const char *text, gsize length)
{
  Entry entry = { .length = length, .hash = hash_text (text, length) };
  guint32 *slot = find_slot (self, text, length, entry.hash);

  if (*slot != 0)
    return *slot - 1;

  entry.text = g_string_chunk_insert_len (self->chunk, text, (gssize) length);
  g_array_append_val (self->entries, entry);
  self->text_size += length + 1;
  *slot = self->entries->len;
  if (self->entries->len > self->mask / 2)
    resize (self, (self->mask + 1) * 2);
  return self->entries->len - 1;
}

MoraineStrings *
moraine_strings_new (void)
{
  MoraineStrings *self = g_atomic_rc_box_new0 (MoraineStrings);

  self->chunk = g_string_chunk_new (CHUNK_SIZE);
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  resize (self, FIRST_SLOTS);
  return self;
}

static void
clear (gpointer data)
{
  MoraineStrings *self = data;

  g_string_chunk_free (self->chunk);
  g_array_unref (self->entries);
  g_free (self->slots);
}

MORAINE_DEFINE_REFERENCES (MoraineStrings, moraine_strings, clear)

guint32
moraine_strings_intern_len (MoraineStrings *self, const char *text, gsize length)
{
  guint32 slot = *find_slot (self, text, length, hash_text (text, length));

  if (G_LIKELY (slot != 0))
    return slot - 1;
  if (moraine_text_is_clean (text, length))
    return intern_clean (self, text, length);

  g_autofree char *cleaned = moraine_text_clean (text, length);
  return intern_clean (self, cleaned, strlen (cleaned));
}

guint32
moraine_strings_intern_after (MoraineStrings *self, guint32 previous, const char *text,
                              gsize length)
{
  guint32 id = g_array_index (self->entries, Entry, previous).follower;
  const Entry *guess = &g_array_index (self->entries, Entry, id);

  if (guess->length == length && memcmp (guess->text, text, length) == 0)
    return id;
  id = moraine_strings_intern_len (self, text, length);
  g_array_index (self->entries, Entry, previous).follower = id;
  return id;
}

guint32
moraine_strings_intern (MoraineStrings *self, const char *text)
{
  return moraine_strings_intern_len (self, text, strlen (text));
}

guint32
moraine_strings_lookup (const MoraineStrings *self, const char *text)
{
  gsize length = strlen (text);
  guint32 slot = *find_slot (self, text, length, hash_text (text, length));

  return slot != 0 ? slot - 1 : MORAINE_NONE;
}

const char *
moraine_strings_get (const MoraineStrings *self, guint32 id)
{
  return g_array_index (self->entries, Entry, id).text;
}

guint32
moraine_strings_count (const MoraineStrings *self)
{
  return self->entries->len;
}

gsize
moraine_strings_footprint (const MoraineStrings *self)
{
  return self->text_size + self->entries->len * sizeof (Entry) + self->mask * sizeof *self->slots;
}
