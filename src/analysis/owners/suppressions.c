#include "analysis/owners/suppressions.h"

#include <glib/gi18n.h>

#include "model/error.h"
#include "model/text.h"

#define PREFIX "leak:"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

gboolean
moraine_suppressions_read (const char *path, GStrvBuilder *patterns, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  if (!g_file_get_contents (path, &text, NULL, error))
    return FALSE;
  lines = g_strsplit (
      text + (g_str_has_prefix (text, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0), "\n", -1);
  for (guint i = 0; lines[i] != NULL; i++)
    {
      char *line = g_strstrip (lines[i]);

      if (*line == '\0' || *line == '#')
        continue;
      if (!g_str_has_prefix (line, PREFIX) || *g_strchug (line += strlen (PREFIX)) == '\0' ||
          !moraine_text_is_clean (line, strlen (line)))
        {
          g_set_error_literal (error, MORAINE_ERROR, MORAINE_ERROR_USAGE,
                               _ ("a suppression is a line like “leak:FcConfig*”"));
          moraine_error_locate (error, name, i + 1);
          return FALSE;
        }
      g_strv_builder_add (patterns, line);
    }
  return TRUE;
}

/* Each piece between two stars is taken where it first comes; the last one at the end, if it must
 * be there. */
static gboolean
matches (const char *pattern, const char *text)
{
  gboolean is_fixed = *pattern == '^';

  if (text == NULL || *text == '\0')
    return FALSE;
  for (pattern += is_fixed;; is_fixed = FALSE)
    {
      gsize length = strcspn (pattern, "*$");
      gsize left = strlen (text);
      const char *found = pattern[length] == '$' && left >= length
                              ? text + left - length
                              : memmem (text, left, pattern, length);

      if (found == NULL || memcmp (found, pattern, length) != 0 || (is_fixed && found != text))
        return FALSE;
      if (pattern[length] != '*')
        return TRUE;
      text = found + length;
      pattern += length + 1;
    }
}

guint32
moraine_suppressions_match (const GPtrArray *patterns, const MoraineFrame *frame,
                            const char *object)
{
  for (guint i = 0; i < patterns->len; i++)
    if ((moraine_frame_has_symbol (frame) && matches (patterns->pdata[i], frame->function)) ||
        matches (patterns->pdata[i], frame->file) || matches (patterns->pdata[i], object))
      return i;
  return G_MAXUINT32;
}
