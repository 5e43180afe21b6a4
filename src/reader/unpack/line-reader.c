#include "reader/unpack/line-reader.h"

#include <string.h>

#include "model/limits.h"
#include "reader/damage.h"

#define START_SIZE (64 << 10)

/* Enough for all that stands above a report's first row, however it was pasted. */
#define MOST_REMEMBERED 256
#define MOST_REMEMBERED_BYTES (2 * MORAINE_MAX_LINE)

struct _MoraineLineReader
{
  MoraineUnpacker *unpacker;
  GError *failure; /* held back until the lines before it are used */
  gboolean ended;
  guint64 size;
  guint64 n_lines;
  GString *start;

  const char *next; /* the rest of the block that the unpacker has lent */
  const char *end;
  GString *joined; /* a line that spans blocks */

  GQueue remembered; /* each a MoraineLine, followed by its text */
  gsize n_remembered_bytes;
  GList *again; /* the one of those that comes next; or NULL */
};

MoraineLineReader *
moraine_line_reader_new (MoraineUnpacker *unpacker)
{
  MoraineLineReader *self = g_new0 (MoraineLineReader, 1);

  self->unpacker = unpacker;
  self->next = self->end = "";
  self->joined = g_string_new (NULL);
  self->start = g_string_new (NULL);
  return self;
}

void
moraine_line_reader_free (MoraineLineReader *self)
{
  g_clear_error (&self->failure);
  g_string_free (self->joined, TRUE);
  g_string_free (self->start, TRUE);
  g_queue_clear_full (&self->remembered, g_free);
  g_free (self);
}

static gboolean
fetch_block (MoraineLineReader *self)
{
  const char *block;
  gssize size = moraine_unpacker_read (self->unpacker, &block, &self->failure);

  self->ended = size <= 0;
  if (self->ended)
    return FALSE;
  g_string_append_len (self->start, block, MIN (size, START_SIZE - (gssize) self->start->len));
  self->size += size;
  self->next = block;
  self->end = block + size;
  return TRUE;
}

/* Gathers a line that the block at hand does not finish. Returns whether it has a line end. */
static gboolean
join_line (MoraineLineReader *self)
{
  g_string_truncate (self->joined, 0);
  do
    {
      const char *line_end = memchr (self->next, '\n', self->end - self->next);

      g_string_append_len (self->joined, self->next,
                           (line_end != NULL ? line_end : self->end) - self->next);
      self->next = line_end != NULL ? line_end + 1 : self->end;
      if (self->joined->len > MORAINE_MAX_LINE)
        {
          /* After a crash a file may end in any number of NULs. That is a cut, not a long line. */
          if (self->joined->str[self->joined->len - 1] != '\0')
            moraine_damage_set_error (MORAINE_DAMAGE_LONG_LINE, 0, &self->failure);
          g_string_truncate (self->joined, self->failure == NULL ? strlen (self->joined->str) : 0);
          self->next = self->end;
          self->ended = TRUE;
        }
      else if (line_end != NULL)
        {
          return TRUE;
        }
    }
  while (!self->ended && fetch_block (self));
  return FALSE;
}

gboolean
moraine_line_reader_next (MoraineLineReader *self, MoraineLine *line, GError **error)
{
  const char *line_end;
  gboolean terminated;

  if (G_UNLIKELY (self->again != NULL))
    {
      *line = *(MoraineLine *) self->again->data;
      self->again = self->again->next;
      return TRUE;
    }
  if (G_LIKELY ((line_end = memchr (self->next, '\n', self->end - self->next)) != NULL))
    {
      *line = (MoraineLine){ self->next, line_end, ++self->n_lines, TRUE };
      self->next = line_end + 1;
      return TRUE;
    }

  terminated = join_line (self);
  if (terminated || self->joined->len > 0)
    {
      *line = (MoraineLine){ self->joined->str, self->joined->str + self->joined->len,
                             ++self->n_lines, terminated };
      return TRUE;
    }
  if (self->failure != NULL && error != NULL)
    g_propagate_error (error, g_error_copy (self->failure));
  return FALSE;
}

gboolean
moraine_line_reader_next_many (MoraineLineReader *self, MoraineLine *lines, GError **error)
{
  const char *last_end =
      self->again == NULL ? memrchr (self->next, '\n', self->end - self->next) : NULL;

  if (last_end == NULL)
    return moraine_line_reader_next (self, lines, error);
  *lines = (MoraineLine){ self->next, last_end, .terminated = TRUE };
  self->next = last_end + 1;
  return TRUE;
}

const GString *
moraine_line_reader_peek (MoraineLineReader *self)
{
  MoraineLine first;

  if (moraine_line_reader_next (self, &first, NULL))
    {
      moraine_line_reader_remember (self, &first);
      moraine_line_reader_go_back (self, first.number);
    }
  return self->start;
}

void
moraine_line_reader_remember (MoraineLineReader *self, const MoraineLine *line)
{
  const MoraineLine *last = g_queue_peek_tail (&self->remembered);
  gsize length = line->end - line->text;
  MoraineLine *copy;

  if (last != NULL && last->number >= line->number)
    return;
  while (self->remembered.length == MOST_REMEMBERED ||
         self->n_remembered_bytes > MOST_REMEMBERED_BYTES)
    {
      g_autofree MoraineLine *oldest = g_queue_pop_head (&self->remembered);

      self->n_remembered_bytes -= oldest->end - oldest->text;
    }
  copy = g_malloc (sizeof *copy + length);
  *copy = *line;
  copy->text = memcpy (copy + 1, line->text, length);
  copy->end = copy->text + length;
  self->n_remembered_bytes += length;
  g_queue_push_tail (&self->remembered, copy);
}

void
moraine_line_reader_go_back (MoraineLineReader *self, guint64 number)
{
  for (GList *link = self->remembered.tail;
       link != NULL && ((MoraineLine *) link->data)->number >= number; link = link->prev)
    self->again = link;
}

guint64
moraine_line_reader_get_size (const MoraineLineReader *self)
{
  return self->size;
}

const GString *
moraine_line_reader_get_start (const MoraineLineReader *self)
{
  return self->start;
}
