#include "reader/text/raw-line.h"

#include <string.h>

const char *
moraine_raw_line_find_node (const MoraineLine *line, MoraineNodeInfo *node)
{
  for (const char *p = line->text; (p = memchr (p, 'n', line->end - p)) != NULL; p++)
    if (moraine_line_is_word_start (line, p) && moraine_syntax_read_node (p, line->end, node))
      return p;
  return NULL;
}

gboolean
moraine_raw_line_resembles_node (const MoraineLine *line)
{
  const char *p = moraine_line_find (line, "0x");
  guint32 count;

  while (p != NULL && p < line->end && g_ascii_isxdigit (*p))
    p++;
  if (p != NULL && p < line->end && *p == ':')
    return TRUE;
  for (p = line->text; p < line->end; p++)
    if (moraine_line_is_word_start (line, p) &&
        moraine_syntax_read_count (p, line->end, &count) != NULL)
      return TRUE;
  return FALSE;
}

/* A field is the last word of its line; a log may put a "time=" of its own before it. */
const char *
moraine_raw_line_find_field (const MoraineLine *line, MoraineField *field)
{
  const char *sign = memrchr (line->text, '=', line->end - line->text);
  const char *key = sign;

  if (sign == NULL || memchr (sign, ' ', line->end - sign) != NULL)
    return NULL;
  while (key > line->text && (g_ascii_isalpha (key[-1]) || key[-1] == '_'))
    key--;
  for (*field = 0; *field < MORAINE_N_FIELDS; ++*field)
    if (moraine_syntax_match_field (key, line->end, *field) != NULL)
      return sign + 1;
  return NULL;
}

/* Docker's build log starts each line with "#12". */
gboolean
moraine_raw_line_is_comment (const MoraineLine *line)
{
  return line->text < line->end && *line->text == '#' &&
         !(line->end - line->text > 1 && g_ascii_isdigit (line->text[1]));
}

gboolean
moraine_raw_line_is_rule (const MoraineLine *line)
{
  return line->end - line->text <= 2 ? !line->terminated : memcmp (line->text, "#--", 3) == 0;
}

gboolean
moraine_raw_line_find_unit (const MoraineLine *line, MoraineTimeUnit *unit)
{
  const char *value = moraine_line_find (line, "time_unit:");

  return value != NULL && moraine_time_unit_parse (value, line->end - value, unit);
}
