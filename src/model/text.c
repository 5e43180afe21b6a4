#include "model/text.h"

#include <string.h>

#define REPLACEMENT_CHARACTER 0xFFFD

/* Besides control characters: those that break a line, reorder the text around them, or are not
 * allowed in XML. */
static gboolean
is_harmful (gunichar c)
{
  return g_unichar_iscntrl (c) || c == 0x061C || c == 0x200E || c == 0x200F ||
         (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) || (c & 0xFFFE) == 0xFFFE;
}

gboolean
moraine_text_is_clean (const char *text, gsize length)
{
  guchar unusual = 0;

  /* Nearly every label is printable ASCII, and a loop without an exit can be vectorised. */
  for (gsize i = 0; i < length; i++)
    unusual |= (guchar) (text[i] - ' ') > '~' - ' ';
  if (!unusual)
    return TRUE;

  if (!g_utf8_validate_len (text, length, NULL))
    return FALSE;
  for (const char *p = text; p < text + length; p = g_utf8_next_char (p))
    if (is_harmful (g_utf8_get_char (p)))
      return FALSE;
  return TRUE;
}

static char *
clean (const char *text, gsize length, gboolean keep_line_ends)
{
  g_autofree char *valid = g_utf8_make_valid (text, (gssize) length);
  GString *result = g_string_sized_new (length);

  for (const char *p = valid; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      gboolean harmless = !is_harmful (c) || (keep_line_ends && c == '\n');

      g_string_append_unichar (result, harmless ? c : REPLACEMENT_CHARACTER);
    }
  return g_string_free (result, FALSE);
}

char *
moraine_text_clean (const char *text, gsize length)
{
  return clean (text, length, FALSE);
}

char *
moraine_text_clean_lines (const char *text, gsize length)
{
  return clean (text, length, TRUE);
}

char *
moraine_text_clip (const char *text, gsize most)
{
  gsize length = strlen (text);
  const char *head_end;

  if (length <= most)
    return g_strdup (text);

  head_end = g_utf8_prev_char (text + most / 2 + 1);
  return g_strdup_printf ("%.*s…%s", (int) (head_end - text), text,
                          g_utf8_find_next_char (text + length - most / 2, NULL));
}

char *
moraine_text_one_line (const char *text)
{
  return g_strdelimit (g_strdup (text), "\n", ' ');
}

/* The user's own is hidden wherever it stands, and the usual ones where a path starts. */
static gpointer
compile_homes (gpointer unused)
{
  g_autofree char *home = g_canonicalize_filename (g_get_home_dir (), "/");
  g_autofree char *own = home[1] != '\0' && !g_str_equal (home, "/root")
                             ? g_regex_escape_string (home, -1)
                             : g_strdup ("(?!)");
  g_autofree char *pattern = g_strdup_printf ("(%s|(?:(?<![\\w.~]\\w|[.~])|(?<=\\.\\.))(/root|(/"
                                              "var|/usr)?/(home|Users)/[\\w.@-]+))(?![\\w.@-])",
                                              own);

  return g_regex_new (pattern, G_REGEX_OPTIMIZE, 0, NULL);
}

char *
moraine_text_hide_home (const char *text)
{
  static GOnce homes = G_ONCE_INIT;

  return g_regex_replace_literal (g_once (&homes, compile_homes, NULL), text, -1, 0, "~", 0, NULL);
}

/* A profile has the command without its quotes, so a secret is taken to last until the next option.
 */
char *
moraine_text_hide_private (const char *command)
{
  g_autoptr (GRegex) variable = g_regex_new (
      "(?|(?<=')(\\w+)=[^']*|(?<=\")(\\w+)=[^\"]*|(?<![\\w-])(\\w+)=(?:'[^']*'|\"[^\"]*\"|\\S+))",
      0, 0, NULL);
  g_autofree char *plain = g_regex_replace (variable, command, -1, 0, "\\1=…", 0, NULL);
  g_autoptr (GRegex) secret =
      g_regex_new ("(?|(-[\\w-]*(?:passw|secret|token|key|auth|credential)["
                   "\\w-]*[= ])(?!-)\\S+(?: +[^-\\s]\\S*)*|(://)[^\\s/]+(?=@))",
                   G_REGEX_CASELESS, 0, NULL);
  g_autofree char *safe = g_regex_replace (secret, plain, -1, 0, "\\1…", 0, NULL);

  return moraine_text_hide_home (safe);
}

char *
moraine_text_bind_units (const char *text)
{
  g_autoptr (GRegex) gap =
      g_regex_new ("(?<=\\d) (?=([KMGTPE]i)?B\\b|m?s\\b|[kMGT]\\b)", 0, 0, NULL);

  return g_regex_replace_literal (gap, text, -1, 0, "\u00A0", 0, NULL);
}
