#include "report/markup.h"

#include "model/text.h"

static void
add_text (GString *html, const char *text)
{
  g_autofree char *shown = moraine_text_hide_home (text);
  g_autofree char *clipped = moraine_text_clip (shown, MORAINE_MOST_SHOWN);
  g_autofree char *escaped = g_markup_escape_text (clipped, -1);

  g_string_append (html, escaped);
}

void
moraine_markup_add (GString *html, const char *markup, ...)
{
  va_list texts;

  va_start (texts, markup);
  for (const char *gap; (gap = strstr (markup, "%s")) != NULL; markup = gap + 2)
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it has just been started */
    add_text (g_string_append_len (html, markup, gap - markup), va_arg (texts, const char *));
  va_end (texts);
  g_string_append (html, markup);
}

void
moraine_markup_take (GString *html, const char *markup, char *text)
{
  const char *gap = strstr (markup, "%s");

  if (text != NULL && *text != '\0')
    {
      add_text (g_string_append_len (html, markup, gap - markup), text);
      g_string_append (html, gap + 2);
    }
  g_free (text);
}
