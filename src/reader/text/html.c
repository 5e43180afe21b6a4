#include "reader/text/html.h"

#include <string.h>

#define MAX_ENTITY 10
#define MAX_TAG 400

static gboolean
has (const char *text, gsize size, const char *part)
{
  return memmem (text, size, part, strlen (part)) != NULL;
}

/* Tags in a profile's command say nothing. A label may spell an entity itself, but then the profile
 * has bare brackets too. */
gboolean
moraine_html_is_in (const char *text, gsize size)
{
  static const char *const tags[] = { "<pre", "<html", "<!doctype", "<div", "<p>", "<br" };
  g_autofree char *first = g_ascii_strdown (text, (gssize) MIN (size, 1024));
  char *command =
      strstr (first, "cmd: ") != NULL ? strstr (first, "cmd: ") : strstr (first, "command: ");

  if (command != NULL)
    *command = '\0';
  for (gsize i = 0; i < G_N_ELEMENTS (tags); i++)
    if (strstr (first, tags[i]) != NULL)
      return TRUE;
  return has (text, size, "-&gt;") ||
         ((has (text, size, "&lt;") || has (text, size, "&amp;")) && !has (text, size, "<"));
}

static gsize
read_entity (const char *text, const char *end, GString *plain)
{
  static const char *const names[] = { "lt;<", "gt;>", "amp;&", "quot;\"", "apos;'", "nbsp; " };
  const char *close = memchr (text, ';', MIN (end - text, MAX_ENTITY));
  gsize length = close != NULL ? close - text : 0;
  guint64 code;

  for (gsize i = 0; length > 0 && i < G_N_ELEMENTS (names); i++)
    if (strlen (names[i]) == length + 1 && memcmp (names[i], text + 1, length) == 0)
      {
        g_string_append_c (plain, names[i][length]);
        return length + 1;
      }
  if (length < 3 || text[1] != '#')
    return 0;
  code = text[2] == 'x' ? g_ascii_strtoull (text + 3, NULL, 16)
                        : g_ascii_strtoull (text + 2, NULL, 10);
  if (code < ' ' || !g_unichar_validate (code))
    return 0;
  g_string_append_unichar (plain, code == 0xA0 ? ' ' : code);
  return length + 1;
}

/* Some trackers put <pre> around text that they leave as it is, so a tag is only what no template
 * could be. */
gsize
moraine_html_read (const char *text, const char *end, GString *plain)
{
  const char *close;
  gsize length;

  if (*text == '&')
    return read_entity (text, end, plain);
  close = memchr (text, '>', MIN (end - text, MAX_TAG));
  length = close != NULL ? close + 1 - text : 0;
  return length > 2 && (text[1] == '/' || close[-1] == '/' || has (text, length, "=\"") ||
                        has (text, length, "<br>") || has (text, length, "<span>"))
             ? length
             : 0;
}
