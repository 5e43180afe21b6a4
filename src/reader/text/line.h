/* Tidies a line of imported text, and looks for a record in it, whatever stands before. */
#pragma once

#include "reader/unpack/line-reader.h"

/* Takes out colour codes and trailing blanks, and makes tabs and no-break spaces plain ones. With
 * @is_html, it takes out markup too. The result may lie in @scratch. */
void moraine_line_tidy (MoraineLine *line, gboolean is_html, GString *scratch);

/* Finds the first @key that is not the tail of a longer word, and returns what follows it and
 * any spaces; or NULL. */
const char *moraine_line_find (const MoraineLine *line, const char *key);

/* How many of the characters right before @position are among @set. */
gsize moraine_line_count_before (const MoraineLine *line, const char *position, const char *set);

/* Whether it has a letter or a dot, and so is more than a rule, a number or a blank. */
gboolean moraine_line_has_words (const MoraineLine *line);

/* Whether a word can start at @position. */
static inline gboolean
moraine_line_is_word_start (const MoraineLine *line, const char *position)
{
  return position == line->text || !(g_ascii_isalnum (position[-1]) || position[-1] == '_');
}

static inline const char *
moraine_line_skip_spaces (const MoraineLine *line, const char *position)
{
  while (position < line->end && *position == ' ')
    position++;
  return position;
}
