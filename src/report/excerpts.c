#include "report/excerpts.h"

#include "analysis/owners/name.h"
#include "analysis/source-finder.h"
#include "model/text.h"
#include "report/markup.h"

#define MAX_EXCERPTS 8
#define MAX_TRIED 40
#define CONTEXT 3     /* lines on either side */
#define LINE_ROOM 200 /* bytes */

/* A profile may come from a stranger, and name a file of keys as its source. */
#define SOURCE_NAMES                                                                               \
  "\\.(c|cc|cp|cpp|cxx|c\\+\\+|h|hh|hpp|hxx|inl|inc|ipp|tcc|cu|m|mm|rs|go|d|zig|nim|vala|swift|"   \
  "f|f[0-9]{2}|for|pas|ad[bs]|pyx|[ly])$"

static GStrv
read_lines (MoraineSourceFinder *finder, const char *file)
{
  g_auto (GStrv) paths = g_regex_match_simple (SOURCE_NAMES, file, G_REGEX_CASELESS, 0)
                             ? moraine_source_finder_find (finder, file, NULL)
                             : g_new0 (char *, 1);
  g_autofree char *text =
      g_strv_length (paths) == 1 ? moraine_source_finder_read (*paths, NULL, NULL) : NULL;

  return g_strsplit (text != NULL ? text : "", "\n", -1);
}

static void
add_lines (GString *html, GStrv lines, guint marked)
{
  for (guint number = MAX (marked, CONTEXT + 1) - CONTEXT;
       number <= marked + CONTEXT && lines[number - 1] != NULL; number++)
    {
      g_autoptr (GString) line = g_string_new (g_strchomp (lines[number - 1]));
      g_autofree char *clean = NULL;

      g_string_replace (line, "\t", "    ", 0);
      clean = moraine_text_clean (line->str, line->len);
      g_string_append_printf (html, "<code%s><i>%u</i>", number == marked ? " class=marked" : "",
                              number);
      moraine_markup_take (html, "%s", moraine_text_clip (clean, LINE_ROOM));
      g_string_append (html, "</code>");
    }
}

gboolean
moraine_excerpts_add (GString *html, const MoraineLineTable *table, MoraineMeasure measure,
                      MoraineSources sources)
{
  g_autoptr (MoraineSourceFinder) finder = moraine_source_finder_new (sources.folders);
  guint n = 0;

  for (guint i = 0; i < MIN (table->lines->len, MAX_TRIED) && n < MAX_EXCERPTS; i++)
    {
      const MoraineSourceLine *line = moraine_line_table_get (table, i);
      const char *file = moraine_strings_get (table->strings, line->file);
      g_auto (MoraineCaption) caption = { 0 };
      g_auto (GStrv) lines = NULL;

      if (line->is_foreign || line->line == 0 || line->own[MORAINE_NOW] == 0)
        continue;
      lines = read_lines (finder, file + (sources.is_confined ? strspn (file, "/") : 0));
      if (line->line > g_strv_length (lines))
        continue;
      if (n++ == 0)
        moraine_markup_add (html, "<h2>%s</h2>", _ ("The lines"));
      moraine_caption_init_for_label (&caption, moraine_strings_get (table->strings, line->label),
                                      MORAINE_LONG_NAME - 1);
      moraine_markup_add (html, "<h3>%s <small>%s</small>", caption.function, caption.location);
      moraine_markup_take (html, " · %s</h3><pre>",
                           moraine_format_amount (measure, line->own[MORAINE_NOW]));
      add_lines (html, lines, line->line);
      g_string_append (html, "</pre>");
    }
  return n > 0;
}
