#include "reader/massif/syntax.h"

#include <math.h>
#include <string.h>

#include "model/frame.h"

const char *
moraine_field_get_key (MoraineField field)
{
  static const char *const keys[] = { "snapshot=",         "time=",         "mem_heap_B=",
                                      "mem_heap_extra_B=", "mem_stacks_B=", "heap_tree=" };

  return keys[field];
}

const char *
moraine_heap_tree_get_word (MoraineHeapTree kind)
{
  static const char *const words[] = { "empty", "detailed", "peak" };

  return words[kind];
}

static const char *
skip_prefix (const char *text, const char *end, const char *prefix)
{
  gsize length = strlen (prefix);

  return (gsize) (end - text) >= length && memcmp (text, prefix, length) == 0 ? text + length
                                                                              : NULL;
}

const char *
moraine_syntax_match_field (const char *text, const char *end, MoraineField field)
{
  return skip_prefix (text, end, moraine_field_get_key (field));
}

static gboolean
read_seconds (const char *text, const char *end, guint64 *ticks)
{
  g_autofree char *figure = g_strndup (text, end - text);
  double seconds;

  if (strlen (figure) != (gsize) (end - text) || !moraine_format_parse_number (figure, &seconds))
    return FALSE;
  seconds = round (seconds * moraine_time_unit_get_ticks (MORAINE_TIME_SECONDS));
  if (seconds >= (double) G_MAXINT64)
    return FALSE;
  *ticks = (guint64) seconds;
  return TRUE;
}

static gboolean
read_heap_tree (const char *text, const char *end, guint64 *value)
{
  for (*value = 0; *value <= MORAINE_HEAP_TREE_PEAK; ++*value)
    if (skip_prefix (text, end, moraine_heap_tree_get_word (*value)) == end)
      return TRUE;
  return FALSE;
}

gboolean
moraine_syntax_read_value (const char *text, const char *end, MoraineField field,
                           MoraineTimeUnit unit, guint64 *value)
{
  if (field == MORAINE_FIELD_TREE)
    return read_heap_tree (text, end, value);
  if (field == MORAINE_FIELD_TIME && unit == MORAINE_TIME_SECONDS)
    return read_seconds (text, end, value);
  return moraine_syntax_read_number (text, end, value) == end;
}

static guint
count (const char *text, char c)
{
  guint n = 0;

  for (; *text != '\0'; text++)
    n += *text == c;
  return n;
}

gboolean
moraine_syntax_label_is_whole (const char *label, gsize length)
{
  g_autofree char *text = g_strndup (label, length);
  g_auto (MoraineFrame) frame = { 0 };

  if (g_str_has_suffix (text, ": " MORAINE_NO_SYMBOL) || g_str_has_suffix (text, ", etc."))
    return TRUE;
  moraine_frame_parse (&frame, text);
  if (frame.below_threshold || !g_str_has_suffix (text, ")"))
    return g_str_has_suffix (text, ")");
  /* "f(void (int)" is the start of a name, though it ends like a location. */
  return *frame.location != '\0' &&
         (!frame.in_library || strchr (frame.location, '/') != NULL ||
          (count (text, '(') == count (text, ')') && count (text, '<') <= count (text, '>')));
}

gboolean
moraine_syntax_is_whole (const char *text, const char *end)
{
  const char *value = moraine_syntax_match_field (text, end, MORAINE_FIELD_TREE);
  MoraineNodeInfo node;
  guint64 word;

  if (value != NULL)
    return read_heap_tree (value, end, &word);
  return moraine_syntax_read_node (text, end, &node) &&
         moraine_syntax_label_is_whole (node.label, node.length);
}
