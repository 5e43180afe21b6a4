#include "reader/heaptrack/rust-name.h"

#include <setjmp.h>
#include <string.h>

/* A symbol can quote parts of itself, so a short one can stand for a name without end. */
#define MAX_GROWTH 200
#define HASH_DIGITS 16

/* Systems disagree on where libiberty's demangle.h lies. */
int rust_demangle_callback (const char *mangled, int options,
                            void (*append) (const char *, size_t, void *), void *data);

typedef struct
{
  GString *name;
  gsize room;
  jmp_buf too_long;
} Output;

static void
append (const char *text, size_t length, void *data)
{
  Output *output = data;

  if (output->name->len + length > output->room)
    longjmp (output->too_long, 1);
  g_string_append_len (output->name, text, (gssize) length);
}

static char *
demangle (const char *symbol)
{
  Output output = { g_string_new (NULL), MAX_GROWTH * strlen (symbol) };

  if (setjmp (output.too_long) != 0)
    return g_string_free (output.name, TRUE);
  return g_string_free (output.name, !rust_demangle_callback (symbol, 0, append, &output));
}

/* Rust's older symbols pass for those of C++, and have come out as "a::_$LT$b$GT$::hHASH". */
static char *
mangle_again (const char *symbol)
{
  const char *hash = g_strrstr (symbol, "::h");
  g_autofree char *path = NULL;
  g_auto (GStrv) parts = NULL;
  GString *mangled;

  if (hash == NULL || strspn (hash + 3, "0123456789abcdef") != HASH_DIGITS)
    return NULL;
  path = g_strndup (symbol, hash + 3 + HASH_DIGITS - symbol);
  parts = g_strsplit (path, "::", 0);
  mangled = g_string_new ("_ZN");
  for (char **part = parts; *part != NULL; part++)
    g_string_append_printf (mangled, "%zu%s", strlen (*part), *part);
  return g_string_free (g_string_append_c (mangled, 'E'), FALSE);
}

char *
moraine_rust_name_demangle (const char *symbol)
{
  g_autofree char *mangled = NULL;

  /* libiberty counts through as many lifetimes as a binder claims, even where it prints none. */
  if (g_str_has_prefix (symbol, "_R") &&
      g_regex_match_simple ("[FD]G[0-9A-Za-z]{3,}_", symbol, G_REGEX_RAW, 0))
    return NULL;
  if (g_str_has_prefix (symbol, "_R") || g_str_has_prefix (symbol, "_ZN"))
    return demangle (symbol);
  mangled = mangle_again (symbol);
  return mangled != NULL ? demangle (mangled) : NULL;
}
