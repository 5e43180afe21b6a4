#include "model/frame.h"

#include <string.h>

#include "model/symbol.h"

#define HEX_DIGITS "0123456789ABCDEFabcdef"

/* People blank addresses in what they post, or take them out. */
static const char *
skip_address (const char *label)
{
  static const char *const blanks[] = { ": ",          "...: ",  "…: ",     "<addr>: ",
                                        "<address>: ", "ADDR: ", "[addr] ", "... " };
  const char *p;

  if (label[0] == '0' && label[1] == 'x')
    {
      p = label + 2 + strspn (label + 2, HEX_DIGITS ".xX*?#_");
      return *p == ':' || (*p == ' ' && p > label + 6) ? p + 1 + strspn (p + 1, " ") : label;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (blanks); i++)
    if (g_str_has_prefix (label, blanks[i]))
      return label + strlen (blanks[i]);
  return label;
}

static gboolean
is_threshold_row (const char *label)
{
  return g_str_has_prefix (label, "in ") && g_ascii_isdigit (label[3]) &&
         (strstr (label, " below ") != NULL || g_str_equal (label, MORAINE_MISSING_LABEL));
}

/* The bracket that opens the last pair of @text. With unpaired brackets in a path, the last one
 * that follows a space. */
static const char *
find_last_group (const char *text, const char *end)
{
  const char *spaced = g_strrstr (text, " (");
  int depth = 0;

  for (const char *p = end - 1; p >= text; p--)
    {
      depth += (*p == ')') - (*p == '(');
      if (depth == 0 && (p == text || p[-1] == ' '))
        return p;
      if (depth == 0 && strchr (p, ':') == NULL)
        return NULL;
      if (depth == 0)
        break;
    }
  return spaced != NULL && g_ascii_isdigit (end[-2]) ? spaced + 1 : NULL;
}

/* The bracket that opens the location, or NULL. */
static const char *
find_location (const char *text)
{
  const char *end = text + strlen (text);
  const char *open;

  if (end - text < 3 || end[-1] != ')')
    return NULL;
  if (g_str_has_prefix (text, "(within ") || g_str_has_prefix (text, "(in /"))
    return text;
  if ((open = strstr (text, " (in /")) != NULL)
    return open + 1;

  open = find_last_group (text, end);
  if (open == text || open == end - 2 || (open != NULL && g_str_has_prefix (open, "(lambda at ")))
    return NULL;
  return open;
}

/* The bracket that opens a location that a chopped line has left unclosed, or NULL. */
static const char *
find_cut_location (const char *text)
{
  const char *open = strrchr (text, '(');
  int depth = 0;

  if (open == NULL || open == text || open[-1] != ' ' || strchr (open, ')') != NULL)
    return NULL;
  if (g_str_has_prefix (open, "(in "))
    return open;
  for (const char *p = text; p < open; p++)
    depth += (*p == '(' || *p == '<') - (*p == ')' || *p == '>');
  return depth == 0 && strpbrk (open, " ,*<") == NULL ? open : NULL;
}

static void
set_location (MoraineFrame *frame, const char *text)
{
  gsize prefix = g_str_has_prefix (text, "in ") ? 3 : g_str_has_prefix (text, "within ") ? 7 : 0;
  const char *colon;

  frame->location = g_strndup (text + prefix, strlen (text + prefix) - 1);
  colon = strrchr (frame->location, ':');
  frame->in_library = prefix > 0 || colon == NULL || !g_ascii_isdigit (colon[1]) ||
                      colon[1 + strspn (colon + 1, "0123456789")] != '\0';
  frame->file = frame->in_library ? g_strdup (frame->location)
                                  : g_strndup (frame->location, colon - frame->location);
}

void
moraine_frame_parse (MoraineFrame *frame, const char *label)
{
  const char *text = skip_address (label);
  const char *open;

  *frame = (MoraineFrame){ .below_threshold = is_threshold_row (label) };
  if (*label == '0' && text != label && label[2 + strspn (label + 2, HEX_DIGITS)] == ':')
    frame->address = g_ascii_strtoull (label, NULL, 16);
  open = frame->below_threshold ? NULL : find_location (text);
  if (open != NULL)
    {
      frame->function = g_strchomp (g_strndup (text, open - text));
      set_location (frame, open + 1);
    }
  else if (!frame->below_threshold && (open = find_cut_location (text)) != NULL)
    {
      frame->function = g_strchomp (g_strndup (text, open - text));
      frame->has_cut_location = TRUE;
      frame->in_library = g_str_has_prefix (open, "(in /");
      frame->location = g_strdup (frame->in_library ? open + strlen ("(in ") : "");
      frame->file = g_strdup (frame->location);
    }
  else
    {
      frame->function = g_strdup (text);
      frame->location = g_strdup ("");
      frame->file = g_strdup ("");
    }

  if (*frame->function == '\0')
    {
      g_free (frame->function);
      frame->function = g_strdup (MORAINE_NO_SYMBOL);
    }
}

void
moraine_frame_clear (MoraineFrame *frame)
{
  g_clear_pointer (&frame->function, g_free);
  g_clear_pointer (&frame->location, g_free);
  g_clear_pointer (&frame->file, g_free);
}

gboolean
moraine_frame_has_symbol (const MoraineFrame *frame)
{
  return strcmp (frame->function, MORAINE_NO_SYMBOL) != 0;
}

gboolean
moraine_frame_has_name (const MoraineFrame *frame)
{
  return moraine_frame_has_symbol (frame) && strcmp (frame->function, "UnknownInlinedFun") != 0;
}

guint
moraine_frame_get_line (const MoraineFrame *frame)
{
  if (frame->in_library || *frame->location == '\0')
    return 0;
  return MIN (g_ascii_strtoull (frame->location + strlen (frame->file) + 1, NULL, 10), G_MAXINT);
}

gboolean
moraine_frame_is_in_shared_object (const MoraineFrame *frame)
{
  const char *name = moraine_frame_short_file (frame);

  return frame->in_library && (g_str_has_suffix (name, ".so") || strstr (name, ".so.") != NULL ||
                               g_str_has_suffix (name, ".dylib"));
}

static const char *
without_folders (const char *path)
{
  return *path == '/' ? strrchr (path, '/') + 1 : path;
}

const char *
moraine_frame_short_file (const MoraineFrame *frame)
{
  return without_folders (frame->file);
}

const char *
moraine_frame_short_location (const MoraineFrame *frame)
{
  return without_folders (frame->location);
}

static gboolean
contains (const char *text, const char *needle)
{
  g_autofree char *folded =
      g_str_is_ascii (text) ? g_ascii_strdown (text, -1) : g_utf8_casefold (text, -1);

  return strstr (folded, needle) != NULL;
}

gboolean
moraine_frame_mentions (const MoraineFrame *frame, const char *needle)
{
  g_autofree char *fortran = moraine_symbol_read_fortran (frame->function);

  return !frame->below_threshold &&
         (contains (frame->function, needle) || contains (frame->location, needle) ||
          (fortran != NULL && contains (fortran, needle)));
}
