#include "reader/text/line-joiner.h"

#include <string.h>

#include "model/frame.h"
#include "model/limits.h"
#include "model/text.h"
#include "reader/text/raw-line.h"
#include "reader/text/report-line.h"

/* A long word may have left a line as short as the first. Nothing is chopped below the second. */
#define LEAST_WRAPPED 16
#define LEAST_WIDTH 60

#define MOST_PARTS 200

void
moraine_line_joiner_init (MoraineLineJoiner *self)
{
  *self = (MoraineLineJoiner){ .joined = g_string_new (NULL), .scratch = g_string_new (NULL) };
}

void
moraine_line_joiner_clear (MoraineLineJoiner *self)
{
  g_string_free (self->joined, TRUE);
  g_string_free (self->scratch, TRUE);
}

static gboolean
names_object (const MoraineLine *line)
{
  const char *open = memrchr (line->text, '(', line->end - line->text);

  return open != NULL && line->end - open > 5 && memcmp (open, "(in /", 5) == 0;
}

gboolean
moraine_line_joiner_can_skip (MoraineLineJoiner *self, const MoraineLine *line)
{
  gsize length = line->end - line->text;

  self->width = MAX (self->width, length);
  return length < LEAST_WRAPPED || !line->terminated ||
         (line->end[-1] == ')' &&
          ((g_ascii_isdigit (line->end[-2]) && memchr (line->end - 8, ':', 8) != NULL) ||
           names_object (line)));
}

static gboolean
find_node (const MoraineLine *line, MoraineNodeInfo *node)
{
  return moraine_report_line_find_node (line, node) != NULL ||
         moraine_raw_line_find_node (line, node) != NULL;
}

/* Returns whether the text so far is a node, and sets @is_whole. */
static gboolean
examine (MoraineLineJoiner *self, gboolean is_html, MoraineNodeInfo *node, gboolean *is_whole)
{
  MoraineLine line = { self->joined->str, self->joined->str + self->joined->len };

  moraine_line_tidy (&line, is_html, self->scratch);
  if (!find_node (&line, node))
    return FALSE;
  *is_whole = moraine_syntax_label_is_whole (node->label, node->length);
  return TRUE;
}

static gboolean
can_continue (MoraineLineJoiner *self, MoraineLine line, gboolean is_html)
{
  MoraineField field;

  moraine_line_tidy (&line, is_html, self->scratch);
  return line.end > line.text + moraine_line_count_before (&line, line.end, " |") &&
         !find_node (&line, &(MoraineNodeInfo){ 0 }) &&
         memmem (line.text, line.end - line.text, "---", 3) == NULL &&
         moraine_raw_line_find_field (&line, &field) == NULL;
}

/* Appends @next to the text so far, whose last line had @length. Returns whether that is a guess.
 */
static gboolean
append (MoraineLineJoiner *self, gsize length, MoraineLine next, gboolean *keeps_words)
{
  GString *text = self->joined;
  gboolean is_full = length >= self->width;
  gboolean is_plain;

  if (text->str[text->len - 1] == '\r')
    g_string_truncate (text, text->len - 1);
  if (g_str_has_prefix (text->str, "> ") && next.end - next.text > 2 &&
      memcmp (next.text, "> ", 2) == 0)
    next.text += 2;
  is_plain = text->str[text->len - 1] == ' ' || *next.text == ' ';
  *keeps_words |= !is_plain && length + 1 < self->width;
  if (!is_plain &&
      (!is_full || (*keeps_words && *next.text == '(') || text->str[text->len - 1] == ','))
    g_string_append_c (text, ' ');
  g_string_append_len (text, next.text, next.end - next.text);
  return !is_plain && is_full;
}

static void
doubt (MoraineLineJoiner *self, guint64 line)
{
  if (self->doubtful_line == 0)
    self->doubtful_line = line;
}

/* Returns whether the lines that follow have made the node whole. */
static gboolean
join (MoraineLineJoiner *self, MoraineLineReader *input, gboolean is_html, guint64 number)
{
  gsize length = self->joined->len;
  gboolean keeps_words = self->keeps_words;
  gboolean has_guessed = FALSE;
  gboolean is_whole = FALSE;
  MoraineLine next;

  for (guint n = 0; n < MOST_PARTS && !is_whole && self->joined->len < MORAINE_MAX_LINE; n++)
    {
      if (!moraine_line_reader_next (input, &next, NULL))
        return FALSE;
      moraine_line_reader_remember (input, &next);
      if (!can_continue (self, next, is_html))
        return FALSE;
      has_guessed |= append (self, length, next, &keeps_words);
      length = next.end - next.text;
      examine (self, is_html, &(MoraineNodeInfo){ 0 }, &is_whole);
    }
  if (!is_whole)
    return FALSE;

  self->keeps_words = keeps_words;
  if (has_guessed && self->guess_line == 0)
    self->guess_line = number;
  if (keeps_words)
    doubt (self, self->guess_line);
  return TRUE;
}

/* Massif gives a place to every frame that has a name. */
static gboolean
lacks_place (const MoraineNodeInfo *node)
{
  g_autofree char *label = g_strndup (node->label, node->length);
  g_auto (MoraineFrame) frame = { 0 };

  moraine_frame_parse (&frame, label);
  return g_str_has_prefix (label, "0x") && !frame.has_cut_location && *frame.location == '\0';
}

void
moraine_line_joiner_mend (MoraineLineJoiner *self, MoraineLineReader *input, gboolean is_html,
                          MoraineLine *line)
{
  gsize length = line->end - line->text;
  gboolean is_whole = TRUE;
  gboolean seems_chopped;
  guint64 end;
  MoraineNodeInfo node;

  g_string_append_len (g_string_truncate (self->joined, 0), line->text, (gssize) length);
  if (!examine (self, is_html, &node, &is_whole) || is_whole)
    return;

  seems_chopped = length >= LEAST_WIDTH && length + 1 >= self->width &&
                  self->width < MORAINE_MOST_SHOWN && lacks_place (&node);
  memcpy (&end, line->end - sizeof end, sizeof end);
  if (!join (self, input, is_html, line->number))
    {
      if (seems_chopped && self->chopped_end != 0 && self->chopped_end != end)
        doubt (self, line->number);
      if (seems_chopped)
        self->chopped_end = end;
      moraine_line_reader_go_back (input, line->number);
      moraine_line_reader_next (input, line, NULL);
      return;
    }
  line->text = self->joined->str;
  line->end = line->text + self->joined->len;
}
