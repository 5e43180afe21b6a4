#include "reader/text/line.h"

#include <string.h>

#include "reader/text/html.h"

#define ESCAPE '\033'
#define NO_BREAK_SPACE "\302\240"

/* The length of the terminal control sequence at @p, or 0. */
static gsize
measure_colour_code (const char *p, const char *end)
{
  const char *q = p + 2;

  if (end - p < 3 || p[0] != ESCAPE || (p[1] != '[' && p[1] != '('))
    return 0;
  while (q < end && (g_ascii_isdigit (*q) || *q == ';'))
    q++;
  return q < end && g_ascii_isalpha (*q) ? q + 1 - p : 0;
}

static void
rewrite (MoraineLine *line, gboolean is_html, GString *scratch)
{
  g_string_truncate (scratch, 0);
  for (const char *p = line->text; p < line->end;)
    {
      gsize code = is_html && (*p == '&' || *p == '<') ? moraine_html_read (p, line->end, scratch)
                                                       : measure_colour_code (p, line->end);
      gboolean no_break = line->end - p >= 2 && memcmp (p, NO_BREAK_SPACE, 2) == 0;

      if (code == 0)
        g_string_append_c (scratch, no_break || *p == '\t' ? ' ' : *p);
      p += code > 0 ? code : no_break ? 2 : 1;
    }
  line->text = scratch->str;
  line->end = scratch->str + scratch->len;
}

void
moraine_line_tidy (MoraineLine *line, gboolean is_html, GString *scratch)
{
  gsize length = line->end - line->text;
  gboolean unusual = is_html;

  for (gsize i = 0; i < length; i++)
    unusual |=
        line->text[i] == ESCAPE || line->text[i] == '\t' || line->text[i] == NO_BREAK_SPACE[0];
  if (unusual)
    rewrite (line, is_html, scratch);
  for (; line->end > line->text && (line->end[-1] == ' ' || line->end[-1] == '\r'); line->end--)
    line->n_trimmed += line->end[-1] == ' ';
  line->touched = unusual || (gsize) (line->end - line->text) != length;
}

const char *
moraine_line_find (const MoraineLine *line, const char *key)
{
  gsize length = strlen (key);

  for (const char *p = line->text; (p = memmem (p, line->end - p, key, length)) != NULL; p++)
    if (moraine_line_is_word_start (line, p))
      return moraine_line_skip_spaces (line, p + length);
  return NULL;
}

gsize
moraine_line_count_before (const MoraineLine *line, const char *position, const char *set)
{
  const char *p = position;

  while (p > line->text && p[-1] != '\0' && strchr (set, p[-1]) != NULL)
    p--;
  return position - p;
}

gboolean
moraine_line_has_words (const MoraineLine *line)
{
  for (const char *p = line->text; p < line->end; p++)
    if (g_ascii_isalpha (*p) || *p == '.' || (guchar) *p > 127)
      return TRUE;
  return FALSE;
}
