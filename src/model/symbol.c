#include "model/symbol.h"

#include <string.h>

#include "model/text.h"

/* Brackets that hold no more than this, such as <char> or (int), stay in the short forms. */
#define BRIEF_GROUP 8

/* In bytes. A longer name loses its middle before it is shortened, which is done for each frame. */
#define LONGEST_READ (64 << 10)

typedef struct
{
  MoraineSymbolForm form;
  GString *out;
  gboolean has_parameters;
} Reader;

static gboolean
is_word (char c)
{
  return g_ascii_isalnum (c) || c == '_';
}

/* The end of the name of the operator at @p, or @p if there is none. */
static const char *
skip_operator (const char *start, const char *p)
{
  static const char *const signs[] = { "<=>", "<<=", ">>=", "->*", "<<", ">>", "<=",
                                       ">=",  "->",  "()",  "[]",  "<",  ">" };

  if (*p != 'o' || (p > start && is_word (p[-1])) || !g_str_has_prefix (p, "operator") ||
      is_word (p[strlen ("operator")]))
    return p;

  p += strlen ("operator");
  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (g_str_has_prefix (p, signs[i]))
      return p + strlen (signs[i]);
  /* new, delete and conversions are words; the rest are signs that no bracket is among. */
  return p + (*p == ' ' ? strcspn (p, "(<") : strspn (p, "+-*/%^&|~!=,"));
}

/* The end of the bracketed group that opens at @open. Inside round brackets, < and > may be
 * comparisons, and are not counted. */
static const char *
skip_group (const char *open)
{
  int angles = 0;
  int others = 0;
  const char *p = open;

  do
    {
      const char *after = skip_operator (open, p);

      if (after != p)
        {
          p = after;
          continue;
        }
      if (*p == '(' || *p == '[' || *p == '{')
        others++;
      else if (*p == ')' || *p == ']' || *p == '}')
        others--;
      else if (others == 0 && *p == '<')
        angles++;
      else if (others == 0 && *p == '>' && p[-1] != '-')
        angles--;
      p++;
    }
  while (*p != '\0' && (angles > 0 || others > 0));
  return p;
}

static gboolean
at_component_start (const GString *out)
{
  return out->len == 0 || out->str[out->len - 1] == ':' || out->str[out->len - 1] == '.';
}

static void
append_group (GString *out, const char *open, const char *end, gboolean whole)
{
  if (whole || end - open <= BRIEF_GROUP + 2)
    g_string_append_len (out, open, end - open);
  else
    g_string_append (out, *open == '<' ? "<…>" : "(…)");
}

static const char *
read_template (Reader *reader, const char *open)
{
  const char *end = skip_group (open);

  /* Rust writes "f::<T>" and "slice::<impl [T]>::f". */
  if (reader->out->len >= 2 && g_str_equal (reader->out->str + reader->out->len - 2, "::"))
    g_string_truncate (reader->out, reader->out->len - 2);
  if (reader->form != MORAINE_SYMBOL_QUALIFIED)
    append_group (reader->out, open, end, reader->form == MORAINE_SYMBOL_WITH_TEMPLATES);
  return end;
}

/* Rust's "<Type as Trait>::f" belongs to the type; if that is a mere T or u64, to the trait. */
static const char *
read_rust_scope (Reader *reader, const char *open)
{
  const char *end = skip_group (open);
  const char *type = open + 1 + strspn (open + 1, "&*");
  const char *p;

  if (g_str_has_prefix (type, "mut "))
    type += strlen ("mut ");
  for (p = type; p < end && !g_str_has_prefix (p, " as ");)
    p = strchr ("<([", *p) != NULL ? skip_group (p) : p + 1;
  if (p < end && (!is_word (*type) || type[strcspn (type, ":<> ")] != ':'))
    type = p + strlen (" as ");

  g_string_append_len (reader->out, type, (gssize) strcspn (type, "<> "));
  return end;
}

/* Returns where the name goes on, as in "f(int)::{lambda()#1}", or NULL if it ends here. */
static const char *
read_parameters (Reader *reader, const char *open)
{
  const char *end = skip_group (open);
  const char *rest = end + strspn (end, " &constvlaie"); /* const, volatile, & */
  gboolean goes_on = g_str_has_prefix (rest, "::") || *end == '.';

  reader->has_parameters = TRUE;
  if (reader->form >= MORAINE_SYMBOL_SHORT)
    append_group (reader->out, open, end, reader->form == MORAINE_SYMBOL_SHORT && !goes_on);
  return !goes_on ? NULL : *end == '.' ? end : rest;
}

static const char *
read_space (Reader *reader, const char *space)
{
  if (space[1] == '[' || space[1] == '\0')
    return NULL;
  if (space[1] == '<' && reader->out->len > 0 && reader->out->str[reader->out->len - 1] == '<')
    return space + 1;

  /* What came before was the return type. "void (*f(int))(int)" wraps the name in it. */
  g_string_truncate (reader->out, 0);
  if (g_str_has_prefix (space, " (*") || g_str_has_prefix (space, " (&"))
    return space + 3;
  if (space[1] == '(' && *skip_group (space + 1) == ' ')
    return skip_group (space + 1);
  return space + 1;
}

static const char *
read_piece (Reader *reader, const char *start, const char *p)
{
  const char *end = skip_operator (start, p);

  if (end == p)
    switch (*p)
      {
      case ' ':
        return read_space (reader, p);
      case '@':
        return NULL;
      case '[':
        return skip_group (p);
      case '<':
        return reader->out->len == 0 ? read_rust_scope (reader, p) : read_template (reader, p);
      case '(':
        if (!at_component_start (reader->out))
          return read_parameters (reader, p);
        G_GNUC_FALLTHROUGH;
      case '{':
        end = skip_group (p);
        break;
      default:
        /* Nothing begins inside a word, or inside "::". */
        for (end = p + 1; *p == ':' ? *end == ':' : is_word (*p) && is_word (*end);)
          end++;
      }

  g_string_append_len (reader->out, p, end - p);
  return end;
}

/* Where a compiler's suffix starts, such as ".part.0" or Zig's "__anon_24048"; or NULL. */
static const char *
find_clone_suffix (const char *name)
{
  static const char *const marks[] = { ".part.",     ".isra.", ".constprop.",
                                       ".lto_priv.", ".llvm.", "__anon_" };
  const char *first =
      g_str_has_suffix (name, ".cold") ? name + strlen (name) - strlen (".cold") : NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      const char *mark = strstr (name, marks[i]);

      if (mark != NULL && g_ascii_isdigit (mark[strlen (marks[i])]) &&
          (first == NULL || mark < first))
        first = mark;
    }
  return first != name ? first : NULL;
}

static void
cut_at (GString *text, const char *position)
{
  if (position != NULL)
    g_string_truncate (text, position - text->str);
}

static char *
read_symbol (Reader *reader, const char *function)
{
  reader->out = g_string_new (NULL);
  for (const char *p = function; p != NULL && *p != '\0';)
    p = read_piece (reader, function, p);

  cut_at (reader->out, find_clone_suffix (reader->out->str));
  if (reader->out->len == 0)
    g_string_assign (reader->out, function);
  return g_string_free (reader->out, FALSE);
}

char *
moraine_symbol_format (const char *function, MoraineSymbolForm form)
{
  return read_symbol (&(Reader){ .form = form }, function);
}

char *
moraine_symbol_read_fortran (const char *function)
{
  const char *mark = g_str_has_prefix (function, "__") ? strstr (function + 2, "_MOD_") : NULL;

  if (mark == NULL || !g_ascii_islower (function[2]) || g_ascii_isupper (mark[strlen ("_MOD_")]))
    return NULL;
  return g_strdup_printf ("%.*s::%s", (int) (mark - function - 2), function + 2,
                          mark + strlen ("_MOD_"));
}

char *
moraine_symbol_shorten (const char *function, guint room)
{
  g_autofree char *fortran = moraine_symbol_read_fortran (function);
  g_autoptr (GString) plain = g_string_new (fortran != NULL ? fortran : function);
  g_autofree char *clipped = NULL;
  g_autofree char *name = NULL;

  /* What the compiler has added to a function's name is for those who ask for all of it. */
  if (room <= LONGEST_READ)
    {
      cut_at (plain, strstr (plain->str, " [clone "));
      if (plain->len <= LONGEST_READ)
        g_string_replace (plain, "[abi:cxx11]", "", 0);
    }
  if (plain->len <= room)
    return g_strdup (plain->str);

  clipped = moraine_text_clip (plain->str, LONGEST_READ);
  name = g_strdup (clipped);
  for (MoraineSymbolForm form = MORAINE_SYMBOL_SHORT;
       form <= MORAINE_SYMBOL_SHORTEST && g_utf8_strlen (name, -1) > (glong) room; form++)
    {
      g_free (name);
      name = moraine_symbol_format (clipped, form);
    }
  return moraine_text_clip (name, MAX (room, MORAINE_MOST_SHOWN));
}

const char *
moraine_symbol_skip_scope (const char *function)
{
  const char *p = function + strspn (function, ":");

  while (*p != '\0' && !g_str_has_prefix (p, "::") && skip_operator (function, p) == p)
    p = strchr ("<([{", *p) != NULL ? skip_group (p) : p + 1;
  return *p == ':' ? p : NULL;
}

gboolean
moraine_symbol_is_bare (const char *function)
{
  Reader reader = { .form = MORAINE_SYMBOL_QUALIFIED };
  g_autofree char *name = read_symbol (&reader, function);

  return !reader.has_parameters && strstr (name, "::") == NULL;
}

char *
moraine_symbol_identity (const char *function)
{
  GString *name = g_string_new (NULL);

  for (const char *p = function; *p != '\0';)
    if (*p == '(' && g_str_has_prefix (p, "(lambda at "))
      {
        g_string_append (name, "(lambda)");
        p = skip_group (p);
      }
    else
      {
        g_string_append_c (name, *p++);
      }
  cut_at (name, strstr (name->str, " [clone "));
  cut_at (name, find_clone_suffix (name->str));
  return g_string_free (name, FALSE);
}
