#include "reader/heaptrack/replay.h"

#include <string.h>

#include "model/snapshot.h"
#include "model/text.h"
#include "reader/warnings.h"

#define NEWEST_FORMAT 3
#define FORMAT_WITH_LENGTHS 3
#define LEAST_POOL 65536
#define USUAL_PAGE_SIZE 4096
#define STRINGS_COMMENT "# strings:"
#define MOST_SUPPRESSIONS 1000
#define MOST_DIGITS 16
#define ONES G_GUINT64_CONSTANT (0x0101010101010101)

MoraineReplay *
moraine_replay_new (gboolean has_system_line)
{
  MoraineReplay *self = g_new (MoraineReplay, 1);

  *self = (MoraineReplay){
    .known_leaks = g_ptr_array_new_null_terminated (1, g_free, TRUE),
    .command = g_string_new (NULL),
    .warnings = moraine_warnings_new (),
    .has_system_line = has_system_line,
    .page_size = USUAL_PAGE_SIZE,
    .pool = MORAINE_NONE,
    .fields = g_array_new (FALSE, FALSE, sizeof (guint64)),
    .sites = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .blocks = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
  };
  moraine_frames_init (&self->frames);
  self->sampler = moraine_sampler_new (self->frames.table);
  g_array_set_size (self->fields, 3 * MORAINE_MAX_DEPTH + 2);
  return self;
}

void
moraine_replay_free (MoraineReplay *self)
{
  moraine_frames_clear (&self->frames);
  moraine_sampler_free (self->sampler);
  g_string_free (self->command, TRUE);
  g_array_unref (self->warnings);
  g_ptr_array_unref (self->known_leaks);
  g_array_unref (self->fields);
  g_hash_table_unref (self->sites);
  g_hash_table_unref (self->blocks);
  g_free (self);
}

/* Reads a space and a number, and returns what follows; or NULL. */
static const char *
read_long_number (const char *text, guint64 *number)
{
  static const guint8 values[256] = { ['0'] = 1, 2,  3,          4,  5,  6,  7,  8,
                                      9,         10, ['a'] = 11, 12, 13, 14, 15, 16 };
  const char *p = text + 1;
  guint64 sum = 0;

  if (*text != ' ')
    return NULL;
  for (; values[(guchar) *p] != 0; p++)
    sum = sum << 4 | (guint) (values[(guchar) *p] - 1);
  *number = sum;
  return p > text + 1 && p <= text + 1 + MOST_DIGITS ? p : NULL;
}

/* The same without a branch for each digit, whose count the processor cannot guess. */
static inline const char *
read_number (const char *text, guint64 *number)
{
  guint64 word;
  guint64 ends;
  guint64 digits;
  guint n_bits;

  memcpy (&word, text + 1, sizeof word);
  word = GUINT64_FROM_LE (word);
  ends = ~(word >> 4 | word >> 6) & ONES; /* the bytes that are neither figures nor letters */
  if (*text != ' ' || ends == 0 || (ends & 1) != 0)
    return read_long_number (text, number);

  n_bits = __builtin_ctzll (ends);
  word <<= 64 - n_bits;
  digits = ((word & 0xF * ONES) + 9 * (word >> 6 & ONES)) & 0xF * ONES;
  if (digits + ('0' * ONES << (64 - n_bits)) +
          ('a' - '9' - 1) * ((digits + 6 * ONES) >> 4 & ONES) !=
      word)
    return NULL;
  digits = (digits << 4 | digits >> 8) & G_GUINT64_CONSTANT (0x00FF00FF00FF00FF);
  digits = (digits << 8 | digits >> 16) & G_GUINT64_CONSTANT (0x0000FFFF0000FFFF);
  *number = (guint32) (digits << 16 | digits >> 32);
  return text + 1 + n_bits / 8;
}

/* Reads the numbers after a line's letter, and moves @text past the line. Returns how many there
 * are; 0 if the line has anything else. */
static inline guint
read_fields (MoraineReplay *self, const char **text)
{
  const char *p = *text + 1;
  guint n = 0;

  for (const char *next;
       n < self->fields->len &&
       (next = read_number (p, &g_array_index (self->fields, guint64, n))) != NULL;
       n++)
    p = next;
  while (*p == ' ' || *p == '\r')
    p++;
  *text = (const char *) (*p == '\n' ? p : rawmemchr (p, '\n')) + 1;
  return *p == '\n' ? n : 0;
}

static inline MoraineDamage
allocate (MoraineReplay *self, guint32 site, guint64 block)
{
  self->newest = block + 1;
  self->event_line = self->line;
  self->has_events = TRUE;
  return moraine_sampler_allocate (self->sampler, site) ? MORAINE_DAMAGE_NONE
                                                        : MORAINE_DAMAGE_TOO_MANY_BYTES;
}

static inline MoraineDamage
release (MoraineReplay *self, guint32 site, guint64 block)
{
  gboolean is_temporary = self->newest == block + 1;

  self->newest = 0;
  self->event_line = self->line;
  if (site == self->pool)
    {
      self->pool = MORAINE_NONE;
      self->pool_line = self->line;
    }
  return moraine_sampler_release (self->sampler, site, is_temporary) ? MORAINE_DAMAGE_NONE
                                                                     : MORAINE_DAMAGE_STRAY_FREE;
}

static MoraineDamage
add_site (MoraineReplay *self, guint64 size, guint64 node)
{
  guint32 stack = moraine_frames_find_stack (&self->frames, node);
  guint32 site;

  if (stack == MORAINE_NONE)
    return MORAINE_DAMAGE_UNDEFINED;
  site = moraine_pages_add (&self->frames.table->sites, &(MoraineStackSite){ size, stack },
                            sizeof (MoraineStackSite));
  /* The pool comes first, but for libraries with a copy of libstdc++, which heaptrack leaves. */
  if (!self->has_seen_pool && (site == 0 || size >= LEAST_POOL) && self->format > 0 &&
      !self->is_attached && moraine_frames_is_of_cpp_runtime (&self->frames, stack))
    {
      self->pool = site;
      self->has_seen_pool = TRUE;
    }
  return site < MORAINE_MAX_ENTRIES ? MORAINE_DAMAGE_NONE : MORAINE_DAMAGE_TOO_MANY_ENTRIES;
}

static MoraineDamage
allocate_at_pointer (MoraineReplay *self, guint64 size, guint64 node, guint64 pointer)
{
  char *key = g_strdup_printf ("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT, size, node);
  guint known = GPOINTER_TO_UINT (g_hash_table_lookup (self->sites, key));
  MoraineDamage damage = known == 0 ? add_site (self, size, node) : MORAINE_DAMAGE_NONE;

  if (known == 0 && damage == MORAINE_DAMAGE_NONE)
    known = self->frames.table->sites.n;
  g_hash_table_insert (self->sites, key, GUINT_TO_POINTER (known));
  if (damage != MORAINE_DAMAGE_NONE)
    return damage;
  g_hash_table_insert (self->blocks, g_memdup2 (&pointer, sizeof pointer),
                       GUINT_TO_POINTER (known));
  return allocate (self, known - 1, pointer);
}

/* Format 0 has pointers, and an unknown one is no fault there. */
static MoraineDamage
read_old_event (MoraineReplay *self, char letter, const guint64 *fields, guint n)
{
  guint known;

  if (n != (letter == '+' ? 3 : 1))
    return MORAINE_DAMAGE_BAD_LINE;
  if (letter == '+')
    return allocate_at_pointer (self, fields[0], fields[1], fields[2]);
  known = GPOINTER_TO_UINT (g_hash_table_lookup (self->blocks, fields));
  return g_hash_table_remove (self->blocks, fields) ? release (self, known - 1, fields[0])
                                                    : MORAINE_DAMAGE_NONE;
}

static inline MoraineDamage
read_event (MoraineReplay *self, char letter, const guint64 *fields, guint n)
{
  if (n != 1)
    return MORAINE_DAMAGE_BAD_LINE;
  if (*fields >= self->frames.table->sites.n)
    return MORAINE_DAMAGE_UNDEFINED;
  return letter == '+' ? allocate (self, *fields, *fields) : release (self, *fields, *fields);
}

static MoraineDamage
read_clock (MoraineReplay *self, char letter, guint64 figure)
{
  if (figure > G_MAXINT64 / self->page_size)
    return MORAINE_DAMAGE_BAD_LINE;
  if (letter == 'c')
    moraine_sampler_set_time (self->sampler, figure);
  else
    moraine_sampler_set_resident (self->sampler, figure * self->page_size);
  self->clock_line = self->line;
  return MORAINE_DAMAGE_NONE;
}

static MoraineDamage
read_string (MoraineReplay *self, const char *text, const char *end)
{
  guint64 length;

  text = self->format >= FORMAT_WITH_LENGTHS ? read_number (text + 1, &length) : text + 1;
  if (text == NULL || (text < end && *text != ' '))
    return MORAINE_DAMAGE_BAD_LINE;
  text += text < end;
  return moraine_frames_add_string (&self->frames, text, end - text);
}

static MoraineDamage
read_comment (MoraineReplay *self, const char *text, const char *end)
{
  g_autofree char *comment = g_strndup (text, end - text);

  self->is_closing |= g_str_has_prefix (comment, STRINGS_COMMENT);
  self->is_closed |= g_str_has_prefix (comment, "# ips:");
  if (g_str_has_prefix (comment, MORAINE_BLIND_SPOTS_COMMENT))
    {
      self->blind_spots = moraine_blind_spots_take_marks (comment);
      self->was_recorded = TRUE;
    }
  return g_str_has_prefix (comment, STRINGS_COMMENT) &&
                 g_ascii_strtoull (comment + strlen (STRINGS_COMMENT), NULL, 10) !=
                     self->frames.strings->len - 1
             ? MORAINE_DAMAGE_LOST_STRINGS
             : MORAINE_DAMAGE_NONE;
}

static void
read_suppression (MoraineReplay *self, const char *text, const char *end)
{
  g_autofree char *line = moraine_text_clean (text, end - text);
  g_auto (GStrv) parts = g_regex_split_simple ("^S +(?:[0-9a-f]+ +)?leak: *(?=.)", line, 0, 0);

  if (g_strv_length (parts) == 2 && self->known_leaks->len < MOST_SUPPRESSIONS)
    g_ptr_array_add (self->known_leaks, g_strdup (parts[1]));
}

/* The lines that are not numbers alone. */
static MoraineDamage
read_text (MoraineReplay *self, const char *text, const char *end)
{
  while (end > text && end[-1] == ' ')
    end--;
  switch (text < end ? *text : '#')
    {
    case 's':
      return read_string (self, text, end);
    case 'X':
      text = MIN (text + 2, end);
      g_string_append_len (g_string_truncate (self->command, 0), text, end - text);
      self->is_in_command = self->has_system_line;
      return MORAINE_DAMAGE_NONE;
    case 'A':
      self->is_attached = TRUE;
      return MORAINE_DAMAGE_NONE;
    case 'x':
    case 'm':
      return self->has_events ? MORAINE_DAMAGE_BAD_LINE : MORAINE_DAMAGE_NOT_INTERPRETED;
    case '#':
      return read_comment (self, text, end);
    case 'S':
      read_suppression (self, text, end);
      return MORAINE_DAMAGE_NONE;
    default:
      return MORAINE_DAMAGE_BAD_LINE;
    }
}

static inline gboolean
is_system_line (char letter, const guint64 *fields, guint n)
{
  return letter == 'I' && n == 2 && *fields >= 1024 && (*fields & (*fields - 1)) == 0;
}

static MoraineDamage
read_line (MoraineReplay *self, const char **next)
{
  const char *text = *next;
  const guint64 *fields = (const guint64 *) self->fields->data;
  char letter = *text;
  guint n = letter != '\n' ? read_fields (self, next) : (++*next, 0);
  const char *end = *next - 1 - (*next - text > 1 && (*next)[-2] == '\r');

  if (G_UNLIKELY (self->is_in_command) && !is_system_line (letter, fields, n))
    {
      g_string_append_len (g_string_append_c (self->command, '\n'), text, end - text);
      return self->command->len > MORAINE_MAX_LINE ? MORAINE_DAMAGE_LONG_LINE : MORAINE_DAMAGE_NONE;
    }
  if (letter == '+' || letter == '-')
    return (self->format > 0 ? read_event : read_old_event) (self, letter, fields, n);
  if (letter == 't' && n == 2)
    return moraine_frames_add_node (&self->frames, fields[0], fields[1]);
  if (letter == 'a' && n == 2)
    return add_site (self, fields[0], fields[1]);
  if (letter == 'i')
    return moraine_frames_add_address (&self->frames, fields, n);
  if ((letter == 'c' || letter == 'R') && n == 1)
    return read_clock (self, letter, fields[0]);
  if (is_system_line (letter, fields, n))
    {
      self->page_size = fields[0];
      self->is_in_command = self->has_system_line = FALSE;
      return MORAINE_DAMAGE_NONE;
    }
  if (letter != 'v' || n == 0)
    return read_text (self, text, end);
  if (self->format > 0 || self->has_events)
    return MORAINE_DAMAGE_SECOND_RUN;
  self->format = n > 1 ? CLAMP (fields[1], 1, NEWEST_FORMAT + 1) : 1;
  return self->format > NEWEST_FORMAT ? MORAINE_DAMAGE_NEW_FORMAT : MORAINE_DAMAGE_NONE;
}

/* Definitions are known by their places, so nothing can be trusted after a lost one. */
void
moraine_replay_read (MoraineReplay *self, const char *text, const char *end)
{
  while (text < end && self->damage == MORAINE_DAMAGE_NONE)
    {
      char letter = *text;
      const char *next = NULL;
      guint64 site;
      MoraineDamage damage;

      self->line++;
      if ((letter == '+' || letter == '-') && self->format > 0 && !self->is_in_command)
        next = read_number (text + 1, &site);
      if (G_LIKELY (next != NULL && *next == '\n'))
        {
          text = next + 1;
          damage = read_event (self, letter, &site, 1);
        }
      else
        {
          damage = read_line (self, &text);
        }
      if (G_LIKELY (damage == MORAINE_DAMAGE_NONE))
        continue;
      if (moraine_damage_is_limit (damage) || damage == MORAINE_DAMAGE_SECOND_RUN ||
          (letter != '\0' && strchr ("sita", letter) != NULL))
        self->damage = damage;
      else
        moraine_warnings_add_damage (self->warnings, self->line, damage, 0);
    }
}

/* At a normal exit heaptrack frees the pool, and then reads the clock once more. The last
 * destructors may still free after that. */
MoraineRunEnd
moraine_replay_judge_end (const MoraineReplay *self)
{
  guint64 last_line = self->has_seen_pool ? self->pool_line : self->event_line;

  if (!self->is_closed || self->damage != MORAINE_DAMAGE_NONE)
    return MORAINE_END_UNSEEN;
  if ((self->blind_spots & (MORAINE_BLIND_END_MISSING | MORAINE_BLIND_KILLED)) != 0)
    return MORAINE_END_KILLED;
  return self->pool == MORAINE_NONE && self->clock_line > last_line ? MORAINE_END_EXIT
                                                                    : MORAINE_END_KILLED;
}
